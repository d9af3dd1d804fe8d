#include "engine/decide/savings_simd.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/decide/savings_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace claimlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
/// With at most eight lanes, a mask's bits fit one byte.
using SavingTag = hn::CappedTag<double, 8>;

HWY_INLINE hn::Vec<SavingTag> lossesFrom(const ClaimLosses::Cell& cell, std::size_t claim) {
    const SavingTag tag;
    if (cell.stride == 0)
        return hn::Set(tag, cell.fixed);
    return hn::Add(hn::Set(tag, cell.fixed),
                   hn::Mul(hn::Set(tag, cell.share), hn::LoadU(tag, cell.amounts + claim)));
}

HWY_INLINE std::uint64_t bitsOfMask(hn::Mask<SavingTag> mask) {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(SavingTag(), mask, bytes);
    return bytes[0];
}

/// Step for step as Regrets::expectedSaving, so that both round alike.
void markWholeWords(const double* scorePairs, const ClaimLosses::Cell* cells, const SavingLimits& limits,
                    std::size_t claim, std::span<SavingMarks> marks) {
    const SavingTag tag;
    for (SavingMarks& word : marks) {
        std::uint64_t aboveHigh = 0;
        std::uint64_t passedOver = 0;
        for (std::size_t bit = 0; bit < claimsAWord; bit += hn::Lanes(tag), claim += hn::Lanes(tag)) {
            auto unused = hn::Zero(tag);
            auto score = hn::Zero(tag);
            hn::LoadInterleaved2(tag, scorePairs + 2 * claim, unused, score);
            const auto falseAlarm = hn::Sub(lossesFrom(cells[1], claim), lossesFrom(cells[0], claim));
            const auto missed = hn::Sub(lossesFrom(cells[2], claim), lossesFrom(cells[3], claim));
            const auto saving =
                hn::Sub(hn::Mul(score, missed), hn::Mul(hn::Sub(hn::Set(tag, 1), score), falseAlarm));
            aboveHigh |= bitsOfMask(hn::Gt(saving, hn::Set(tag, limits.high))) << bit;
            passedOver |= bitsOfMask(hn::Or(hn::Lt(saving, hn::Set(tag, limits.low)),
                                            hn::Lt(score, hn::Set(tag, limits.threshold))))
                          << bit;
        }
        word = {aboveHigh & ~passedOver, ~(aboveHigh | passedOver)};
    }
}

} // namespace
} // namespace claimlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens {

HWY_EXPORT(markWholeWords);

void markSavings(const Scores& scores, const ClaimLosses& losses, const SavingLimits& limits,
                 std::size_t firstWord, std::span<SavingMarks> marks) {
    const std::size_t wholeWords = std::min(marks.size(), scores.rowCount() / claimsAWord - firstWord);
    HWY_DYNAMIC_DISPATCH(markWholeWords)
    (scores.values.data(), losses.cells().data(), limits, firstWord * claimsAWord, marks.first(wholeWords));
    if (wholeWords < marks.size())
        marks[wholeWords] = {.withinLimits = (std::uint64_t{1} << (scores.rowCount() % claimsAWord)) - 1};
}

} // namespace claimlens
#endif
