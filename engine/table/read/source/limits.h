#pragma once

#include <cstddef>
#include <cstdint>

namespace claimlens::reading {

inline constexpr std::size_t maxRows = 100'000'000;
inline constexpr std::size_t maxColumns = 16'384;
inline constexpr std::size_t maxCellBytes = 1 << 20;
inline constexpr std::size_t maxRowBytes = 32 << 20;
inline constexpr std::uint64_t maxWorkbookBytes = std::uint64_t{2} << 30;
/// Of a table in a .gz or .zip file, which is unpacked into memory.
inline constexpr std::uint64_t maxUnpackedBytes = std::uint64_t{2} << 30;

/// Refuses a table that is past the limit on rows, or would not fit in this computer's memory.
void requireRoomFor(std::size_t rows, std::size_t bytesPerRow);

} // namespace claimlens::reading
