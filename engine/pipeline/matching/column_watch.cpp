#include "engine/pipeline/matching/column_watch.h"

#include "engine/core/text.h"
#include "engine/models/scorer.h"
#include "engine/pipeline/matching/units.h"

#include <algorithm>

namespace claimlens {
namespace {

// How many of the cells that would usually be fine must go wrong before a column counts as changed.
constexpr double gapMargin = 0.25;
constexpr double unreadableMargin = 0.1;
constexpr double unknownMargin = 0.5;
constexpr double renamedMargin = 0.1;
constexpr double scaleMargin = 0.5;
constexpr double otherSignMargin = 0.25;
constexpr double farMargin = 0.01;

/// Chernoff's bound on the chance of `count` or more in `total`, at this rate.
double chanceOfSoMany(std::uint64_t count, std::uint64_t total, double rate) {
    const double share = static_cast<double>(count) / static_cast<double>(total);
    if (share <= rate)
        return 1;
    const double rest = count == total ? 0 : (1 - share) * std::log((1 - share) / (1 - rate));
    return std::exp(-static_cast<double>(total) * (share * std::log(share / rate) + rest));
}

/// Whether `count` of `total` is above the usual share by `margin`, in a file long enough to show it.
bool isExcessive(std::uint64_t count, std::uint64_t total, double usual, double margin) {
    // Strict, since a file may have thousands of honest columns.
    constexpr double chanceIfAlike = 1e-5;
    // A file that is only a little worse than the study is no change either, and a short one may be just
    // that.
    constexpr double chanceIfALittleWorse = 1e-3;
    const double aLittleWorse = std::max(usual, margin / 5);
    return count > 0 &&
           static_cast<double>(count) >= (usual + margin * (1 - usual)) * static_cast<double>(total) &&
           chanceOfSoMany(count, total, usual) < chanceIfAlike &&
           chanceOfSoMany(count, total, aLittleWorse) < chanceIfALittleWorse;
}

bool isRunOfNines(double value) {
    static constexpr std::array runs{99.0,      999.0,       9999.0,       99'999.0,
                                     999'999.0, 9'999'999.0, 99'999'999.0, 999'999'999.0};
    return std::ranges::binary_search(runs, std::abs(value));
}

/// Such as 0.45, where the study had 18 to 80.
bool isFractionAmongPerCents(double value, const UsualNumbers& usual) {
    constexpr double hundred = 100;
    return usual.least > 1 && usual.most <= hundred && value < 1 && value * hundred >= usual.least;
}

/// Negative where the study had no such number, or zero where it had nothing near it.
bool hasOtherSign(double value, const UsualNumbers& usual) {
    constexpr double farFromZero = 10;
    return (value < 0 && usual.least >= 0) || (value == 0 && usual.least >= farFromZero);
}

void countNumber(CellTally& tally, double value, LineNumber line) {
    if (tally.count == 0)
        tally = {0, line, formatExact(value)};
    ++tally.count;
}

void addTally(CellTally& tally, const CellTally& later) {
    if (tally.count == 0)
        tally = later;
    else
        tally.count += later.count;
}

} // namespace

void ColumnWatch::add(const Column& batch, std::span<const LineNumber> lines) {
    rowCount_ += lines.size();
    const bool needsProbabilities = expected_.need == ExpectedColumn::Need::Probabilities;
    for (std::size_t row = 0; row < lines.size(); ++row) {
        if (batch.isMissing(row)) {
            addTally(gaps_, {1, lines[row]});
            continue;
        }
        if (expected_.numbers)
            addNumber(batch.numbers()[row], lines[row], *expected_.numbers);
        if (needsProbabilities && !isProbability(batch.numbers()[row]))
            countNumber(improbable_, batch.numbers()[row], lines[row]);
    }
    for (const QString& level : expected_.commonLevels)
        if (batch.levels().contains(level))
            commonLevelsSeen_.insert(level);
}

void ColumnWatch::addNumber(double value, LineNumber line, const UsualNumbers& usual) {
    // Nearer to the median than to a hundred times, or a hundredth of, the median.
    constexpr double nearFactor = 10;
    constexpr double farInRanges = 10;
    if (value != 0) {
        const double size = std::abs(value);
        ++nonZero_;
        fractions_ += size != std::floor(size) ? 1 : 0;
        nearMedian_ += size < usual.medianSize * nearFactor && size > usual.medianSize / nearFactor ? 1 : 0;
        if (size < usual.tinySize)
            countNumber(tiny_, value, line);
        else if (size > usual.hugeSize)
            countNumber(huge_, value, line);
    }
    const double distance = std::max(usual.least - value, value - usual.most);
    if (distance <= 0)
        return;
    ++beyondRange_;
    const bool isFar = distance > farInRanges * (usual.most - usual.least);
    if (isFar || usual.isFlag || isFractionAmongPerCents(value, usual))
        countNumber(farOutside_, value, line);
    if (hasOtherSign(value, usual))
        countNumber(otherSign_, value, line);
    if (isRunOfNines(value) && (isFar || (value < 0 && usual.least >= 0)))
        countNumber(missingCodes_, value, line);
}

void ColumnWatch::addUnreadable(const CellTally& cells) {
    addTally(unreadable_, cells);
}

void ColumnWatch::addUnknown(const CellTally& cells) {
    addTally(unknown_, cells);
}

double ColumnWatch::usualShare(std::size_t count) const {
    return static_cast<double>(count + 1) / static_cast<double>(expected_.rowCount + 2);
}

std::optional<ColumnChange::How> ColumnWatch::changeOfUnit(const ColumnConventions& study,
                                                           const ColumnConventions& file) const {
    if (const std::optional<OtherUnit> other = unitChangeBetween(study, file))
        return *other;
    if ((study.unit == "%") == (file.unit == "%") || nonZero_ == 0)
        return std::nullopt;
    // 50% is read as 0.5, so the side without the sign must hold fractions, and the two must be of one size.
    constexpr double mostBeyondRange = 0.1;
    const bool mayBeFractions = file.unit == "%" || fractions_ > 0;
    const bool isOfOneSize =
        2 * nearMedian_ > nonZero_ &&
        static_cast<double>(beyondRange_) <= mostBeyondRange * static_cast<double>(nonZero_);
    if (mayBeFractions && isOfOneSize)
        return std::nullopt;
    return OtherUnit{study.unit, file.unit};
}

std::optional<ColumnChange::How> ColumnWatch::changeOfGaps() const {
    const double usual = usualShare(expected_.gapCount);
    const bool hasNoValue = gaps_.count == rowCount_;
    // One stray word is no sign of another type in a column that had its gaps in the study too.
    const std::uint64_t tolerated = expected_.gapCount > 0 ? 1 : 0;
    const bool isOfAnotherType = hasNoValue && unreadable_.count > tolerated;
    if (isOfAnotherType ||
        (isExcessive(gaps_.count, rowCount_, usual, unreadableMargin) && 2 * unreadable_.count > gaps_.count))
        return UnreadableCells{unreadable_, expected_.type};
    if (expected_.need >= ExpectedColumn::Need::EveryValue && gaps_.count > 0)
        return NoAmounts{gaps_};
    if (isExcessive(gaps_.count, rowCount_, usual, gapMargin))
        return ManyGaps{gaps_.count,
                        static_cast<double>(expected_.gapCount) / static_cast<double>(expected_.rowCount)};
    return std::nullopt;
}

std::optional<ColumnChange::How> ColumnWatch::changeOfLevels() const {
    QStringList vanished = expected_.commonLevels;
    vanished.removeIf([&](const QString& level) { return commonLevelsSeen_.contains(level); });
    const double usual = static_cast<double>(expected_.rareCount + 1) /
                         static_cast<double>(expected_.rowCount - expected_.gapCount + 2);
    // In a short file any level may be absent, so that says nothing.
    constexpr std::uint64_t fewestToMissALevel = 40;
    const std::uint64_t present = rowCount_ - gaps_.count;
    if (present < fewestToMissALevel)
        vanished.clear();
    if (isExcessive(unknown_.count, present, usual, vanished.isEmpty() ? unknownMargin : renamedMargin))
        return UnknownLevels{unknown_, vanished};
    return std::nullopt;
}

std::optional<ColumnChange::How> ColumnWatch::changeOfNumbers() const {
    if (!expected_.numbers)
        return std::nullopt;
    const UsualNumbers& usual = *expected_.numbers;
    // A handful of claims may well have been picked for being large or small.
    constexpr std::uint64_t fewestToShowAScale = 8;
    const bool showsScale = nonZero_ >= fewestToShowAScale;
    if (showsScale && isExcessive(huge_.count, nonZero_, UsualNumbers::rareShare, scaleMargin))
        return OtherScale{huge_, true, usual.medianSize};
    if (showsScale && isExcessive(tiny_.count, nonZero_, UsualNumbers::rareShare, scaleMargin))
        return OtherScale{tiny_, false, usual.medianSize};
    if (missingCodes_.count > 0)
        return FarOutside{missingCodes_, usual.least, usual.most};
    const std::uint64_t present = rowCount_ - gaps_.count;
    const bool areAllFar = present > 0 && farOutside_.count == present;
    if (areAllFar || isExcessive(farOutside_.count, present, usualShare(0), farMargin))
        return FarOutside{farOutside_, usual.least, usual.most};
    if (isExcessive(otherSign_.count, present, usualShare(0), otherSignMargin))
        return FarOutside{otherSign_, usual.least, usual.most};
    return std::nullopt;
}

std::optional<ColumnChange> ColumnWatch::change(const ColumnConventions& study,
                                                const ColumnConventions& file) const {
    using How = std::optional<ColumnChange::How>;
    if (expected_.need == ExpectedColumn::Need::Nothing)
        return std::nullopt;
    const How improbable = improbable_.count > 0 ? How(NoProbabilities{improbable_}) : How();
    for (const How& how :
         {improbable, changeOfUnit(study, file), changeOfGaps(), changeOfLevels(), changeOfNumbers()})
        if (how)
            return ColumnChange{expected_.name, rowCount_, *how};
    return std::nullopt;
}

} // namespace claimlens
