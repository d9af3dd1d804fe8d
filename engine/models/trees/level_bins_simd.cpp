#include "engine/models/trees/level_bins_simd.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/trees/level_bins_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void lookUp(std::span<const Bin> binOfLevel, const Bin* levels, Bin* bins, std::size_t tiles,
            std::size_t tileBytes) {
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t first = 0; first < tiles * tileBytes; first += tileBytes)
        for (std::size_t place = first; place < first + rowsPerTile; ++place)
            bins[place] = binOfLevel[levels[place]];
#else
    // One instruction looks in a slice of so many levels.
    constexpr std::uint8_t slice = 16;
    alignas(slice) std::array<Bin, maxBins> table{};
    std::ranges::copy(binOfLevel, table.begin());
    const hn::CappedTag<Bin, rowsPerTile> bytes;
    for (std::size_t first = 0; first < tiles * tileBytes; first += tileBytes) {
        for (std::size_t place = first; place < first + rowsPerTile; place += hn::Lanes(bytes)) {
            const auto level = hn::LoadU(bytes, levels + place);
            const auto inSlice = hn::And(level, hn::Set(bytes, slice - 1));
            const auto sliceStart = hn::Sub(level, inSlice);
            auto found = hn::TableLookupBytes(hn::LoadDup128(bytes, table.data()), inSlice);
            for (std::size_t start = slice; start < binOfLevel.size(); start += slice)
                found = hn::IfThenElse(hn::Eq(sliceStart, hn::Set(bytes, static_cast<Bin>(start))),
                                       hn::TableLookupBytes(hn::LoadDup128(bytes, &table[start]), inSlice),
                                       found);
            hn::StoreU(found, bytes, bins + place);
        }
    }
#endif
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(lookUp);

void lookUpLevels(std::span<const Bin> binOfLevel, const Bin* levels, Bin* bins, std::size_t tiles,
                  std::size_t tileBytes) {
    HWY_DYNAMIC_DISPATCH(lookUp)(binOfLevel, levels, bins, tiles, tileBytes);
}

} // namespace claimlens
#endif
