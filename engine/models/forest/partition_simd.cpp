#include "engine/models/forest/partition_simd.h"

#include <array>
#include <climits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/forest/partition_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// For each set of up to eight lanes, as bits, the lanes in it.
constexpr auto lanesOfSet = [] {
    std::array<std::array<std::uint8_t, CHAR_BIT>, 1U << CHAR_BIT> lists{};
    for (std::size_t set = 0; set < lists.size(); ++set)
        for (std::uint8_t lane = 0, size = 0; lane < CHAR_BIT; ++lane)
            if ((set >> lane & 1U) != 0)
                lists[set][size++] = lane;
    return lists;
}();

/// As hn::Compress. Where that is not one instruction, Highway 1.0 copies a table in each call under GCC.
template <class Tag, class Vector, class Mask>
HWY_INLINE Vector chosenFirst(Tag words, Vector values, Mask isChosen) {
    if constexpr (hn::MaxLanes(Tag()) > CHAR_BIT) {
        return hn::Compress(values, isChosen);
    } else {
        std::array<std::uint8_t, sizeof(std::uint64_t)> set{};
        hn::StoreMaskBits(words, isChosen, set.data());
        const auto lanes =
            hn::PromoteTo(words, hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), lanesOfSet[set[0]].data()));
        return hn::TableLookupLanes(values, hn::IndicesFromVec(words, lanes));
    }
}

std::size_t partition(std::span<std::uint32_t> items, std::uint32_t* keys, std::size_t byte,
                      std::uint8_t lastLeft) {
    const hn::CappedTag<std::uint32_t, partitionPadding> words;
    const hn::RebindToSigned<decltype(words)> ints;
    const std::size_t lanes = hn::Lanes(words);
    const auto shift = static_cast<int>(byte * CHAR_BIT);
    const auto firstRight = hn::Set(ints, lastLeft + 1);
    std::uint32_t* const first = items.data();
    const auto beyond = hn::LoadU(words, first + items.size());

    // Each side is written over what has been read: the left over the items, and the right over the keys.
    std::size_t left = 0;
    for (std::size_t place = 0; place < items.size(); place += lanes) {
        const auto some = hn::LoadU(words, first + place);
        const auto bytes =
            hn::And(hn::ShiftRightSame(hn::LoadU(words, keys + place), shift), hn::Set(words, UINT8_MAX));
        const auto isLeft = hn::And(hn::RebindMask(words, hn::Lt(hn::BitCast(ints, bytes), firstRight)),
                                    hn::FirstN(words, HWY_MIN(lanes, items.size() - place)));
        hn::StoreU(chosenFirst(words, some, isLeft), words, first + left);
        hn::StoreU(chosenFirst(words, some, hn::Not(isLeft)), words, keys + place - left);
        left += hn::CountTrue(words, isLeft);
    }
    for (std::size_t place = left; place < items.size(); place += lanes)
        hn::StoreU(hn::LoadU(words, keys + place - left), words, first + place);
    hn::StoreU(beyond, words, first + items.size());
    return left;
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(partition);

std::size_t partitionByByte(std::span<std::uint32_t> items, std::uint32_t* keys, std::size_t byte,
                            std::uint8_t lastLeft) {
    return HWY_DYNAMIC_DISPATCH(partition)(items, keys, byte, lastLeft);
}

} // namespace claimlens
#endif
