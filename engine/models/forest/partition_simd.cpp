#include "engine/models/forest/partition_simd.h"

#include <climits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/models/forest/partition_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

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
        hn::StoreU(hn::Compress(some, isLeft), words, first + left);
        hn::StoreU(hn::Compress(some, hn::Not(isLeft)), words, keys + place - left);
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
