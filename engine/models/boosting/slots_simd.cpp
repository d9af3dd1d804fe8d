#include "engine/models/boosting/slots_simd.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/boosting/slots_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

std::size_t moveSlots(const SlotMove& move, const std::uint8_t* cells, std::span<Slot> rowSlots) {
    std::size_t moved = 0;
    std::size_t row = 0;
#if HWY_TARGET != HWY_SCALAR
    const hn::ScalableTag<std::uint8_t> bytes;
    alignas(16) static constexpr std::array<std::uint8_t, 16> bitOfUpperHalf{1, 2, 4, 8, 16, 32, 64, 128,
                                                                             1, 2, 4, 8, 16, 32, 64, 128};
    const auto bitTable = hn::LoadDup128(bytes, bitOfUpperHalf.data());
    const auto lowCells = hn::LoadDup128(bytes, move.goesRight.bits.data());
    const auto highCells = hn::LoadDup128(bytes, move.goesRight.bits.data() + 16);
    const auto from = hn::Set(bytes, move.from);
    const auto to = hn::Set(bytes, move.to);
    for (; row + hn::Lanes(bytes) <= rowSlots.size(); row += hn::Lanes(bytes)) {
        const auto cell = hn::LoadU(bytes, cells + row);
        const auto lowerHalf = hn::And(cell, hn::Set(bytes, 15));
        const auto bits =
            hn::IfThenElse(hn::TestBit(cell, hn::Set(bytes, 128)), hn::TableLookupBytes(highCells, lowerHalf),
                           hn::TableLookupBytes(lowCells, lowerHalf));
        const auto slot = hn::LoadU(bytes, &rowSlots[row]);
        const auto moves = hn::And(hn::TestBit(bits, hn::TableLookupBytes(bitTable, hn::ShiftRight<4>(cell))),
                                   hn::Eq(slot, from));
        hn::StoreU(hn::IfThenElse(moves, to, slot), bytes, &rowSlots[row]);
        moved += hn::CountTrue(bytes, moves);
    }
#endif
    for (; row < rowSlots.size(); ++row) {
        const bool moves = rowSlots[row] == move.from && move.goesRight.contains(cells[row]);
        rowSlots[row] = moves ? move.to : rowSlots[row];
        moved += moves ? 1 : 0;
    }
    return moved;
}

std::size_t listRows(std::span<const Slot> rowSlots, const std::uint8_t* isDrawn, Slot wanted,
                     std::uint32_t firstRow, std::uint32_t* rows) {
    constexpr std::size_t rowsInWord = 64;
    const hn::CappedTag<std::uint8_t, rowsInWord> bytes;
    std::size_t count = 0;
    std::size_t row = 0;
    for (; row + rowsInWord <= rowSlots.size(); row += rowsInWord) {
        std::uint64_t word = 0;
        for (std::size_t lane = 0; lane < rowsInWord; lane += hn::Lanes(bytes)) {
            const auto isListed =
                hn::And(hn::Eq(hn::LoadU(bytes, &rowSlots[row + lane]), hn::Set(bytes, wanted)),
                        hn::Eq(hn::LoadU(bytes, isDrawn + row + lane), hn::Set(bytes, 1)));
            std::uint64_t bits = 0;
            hn::StoreMaskBits(bytes, isListed, reinterpret_cast<std::uint8_t*>(&bits));
            word |= bits << lane;
        }
        // Writing a fixed number, wanted or not, saves a mispredicted branch for each word.
        std::uint32_t* next = rows + count;
        count += std::popcount(word);
        do {
            for (std::size_t place = 0; place < rowListPadding; ++place) {
                *next++ = static_cast<std::uint32_t>(firstRow + row + std::countr_zero(word));
                word &= word - 1;
            }
        } while (word != 0);
    }
    for (; row < rowSlots.size(); ++row) {
        rows[count] = static_cast<std::uint32_t>(firstRow + row);
        count += rowSlots[row] == wanted ? isDrawn[row] : 0;
    }
    return count;
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(moveSlots);
HWY_EXPORT(listRows);

std::size_t moveRows(const SlotMove& move, const std::uint8_t* cells, std::span<Slot> rowSlots) {
    return HWY_DYNAMIC_DISPATCH(moveSlots)(move, cells, rowSlots);
}

std::size_t listDrawnRows(std::span<const Slot> rowSlots, const std::uint8_t* isDrawn, Slot wanted,
                          std::uint32_t firstRow, std::uint32_t* rows) {
    return HWY_DYNAMIC_DISPATCH(listRows)(rowSlots, isDrawn, wanted, firstRow, rows);
}

} // namespace claimlens
#endif
