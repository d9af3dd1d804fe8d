#include "engine/study/later_check.h"

#include <algorithm>

namespace claimlens {
namespace {

constexpr std::size_t fewestToJudgeLater = 10;

/// With several classes, the mean of theirs, which is at least that of their mean.
double aucVarianceOf(const ScoredClaims& scored) {
    double sum = 0;
    for (std::size_t positive = 0; positive < scored.classCount(); ++positive)
        sum += scored.auc(positive).value_or(AucEstimate()).variance.value_or(1);
    return sum / static_cast<double>(scored.classCount());
}

/// By more than chance, and by enough to matter.
bool ranksWorse(const ScoredClaims& before, const ScoredClaims& after) {
    constexpr double smallestDrop = 0.02;
    const double drop = before.overallAuc().value_or(0) - after.overallAuc().value_or(1);
    return drop > std::max(smallestDrop, z95 * std::sqrt(aucVarianceOf(before) + aucVarianceOf(after)));
}

/// The model's own level was measured on only so many claims, and that doubt counts too.
bool isMiscalibrated(const Performance& found, const Performance& promised) {
    constexpr double smallestShare = 0.2;
    constexpr double standardErrors = 3;
    const double expected = found.expectedPositives();
    const double variance = expected + expected * expected / std::max(1.0, promised.expectedPositives());
    return std::abs(static_cast<double>(found.positives()) - expected) >
           std::max(smallestShare * expected, standardErrors * std::sqrt(variance));
}

} // namespace

double Performance::expectedPositives() const {
    double sum = 0;
    for (std::size_t claim = 0; claim < scored.size(); ++claim)
        sum += scored.scores().row(claim)[1];
    return sum;
}

std::size_t Performance::positives() const {
    return std::ranges::count(scored.labels(), 1);
}

bool LaterCheck::knowsOnlyReviewed() const {
    if (!isBinary() || found.flagged == 0 || found.flagged == found.claims)
        return false;
    const auto shareOf = [](std::size_t part, std::size_t whole) {
        return static_cast<double>(part) / static_cast<double>(whole);
    };
    const std::size_t knownPassed = found.scored.size() - found.assessment.flagged();
    const std::size_t passed = found.claims - found.flagged;
    if (passed >= fewestToJudgeLater &&
        2 * shareOf(knownPassed, passed) < shareOf(found.assessment.flagged(), found.flagged))
        return true;
    // Claims that nobody looked at are often recorded as negatives, so that no miss is ever found.
    const ConfusionMatrix& before = promised.assessment.confusion;
    const std::size_t passedBefore = before.at(0, 0) + before.at(1, 0);
    const double missesExpected =
        passedBefore == 0 ? 0 : shareOf(before.at(1, 0), passedBefore) * static_cast<double>(knownPassed);
    return found.assessment.confusion.at(1, 0) == 0 && found.positives() > 0 &&
           missesExpected >= fewestToJudgeLater;
}

Advice LaterCheck::advice() const {
    if (knowsOnlyReviewed())
        return Advice::OnlyReviewedAreKnown;
    if (std::ranges::min(found.scored.independentCounts()) < fewestToJudgeLater)
        return Advice::TooFew;
    if (ranksWorse(promised.scored, found.scored))
        return Advice::RetrainForRanking;
    if (isBinary() && model->givesProbabilities && isMiscalibrated(found, promised))
        return Advice::RetrainForCalibration;
    return std::ranges::any_of(predictors, &PredictorCheck::hasDrifted) ? Advice::Watch : Advice::Keep;
}

} // namespace claimlens
