#pragma once

#include <array>
#include <cstdint>
#include <span>

// A slot is a byte that says which leaf of a tree a row is in. All rows start in slot 0. At a split, those
// that go left keep their slot and those that go right move to a new one, so no row is ever reordered.

namespace claimlens {

using Slot = std::uint8_t;
inline constexpr std::size_t maxSlots = 256;

/// A bit for each of 256 cells, laid out for lookup by the halves of a byte.
struct CellSet {
    std::array<std::uint8_t, 32> bits{};

    void insert(std::size_t cell) { bits[byteOf(cell)] |= bitOf(cell); }
    bool contains(std::size_t cell) const { return (bits[byteOf(cell)] & bitOf(cell)) != 0; }

private:
    static std::size_t byteOf(std::size_t cell) { return cell / 128 * 16 + cell % 16; }
    static std::uint8_t bitOf(std::size_t cell) { return static_cast<std::uint8_t>(1U << (cell / 16 % 8)); }
};

struct SlotMove {
    CellSet goesRight{};
    Slot from = 0;
    Slot to = 0;
};

/// Returns how many rows moved. `cells` is as long as `rowSlots`.
std::size_t moveRows(const SlotMove& move, const std::uint8_t* cells, std::span<Slot> rowSlots);

/// listDrawnRows may write this far past its last row.
inline constexpr std::size_t rowListPadding = 8;

/// Lists the places of the drawn rows in `wanted`, counted from `firstRow`. Returns how many they are.
std::size_t listDrawnRows(std::span<const Slot> rowSlots, const std::uint8_t* isDrawn, Slot wanted,
                          std::uint32_t firstRow, std::uint32_t* rows);

} // namespace claimlens
