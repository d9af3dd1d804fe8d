#pragma once

#include "engine/study/baselines.h"

namespace claimlens {

/// Which model costs least on the validation claims, and by how much. With intervals, also how sure that is.
QString verdictOf(const Comparison& comparison, std::span<const SavingIntervals> intervals = {});

/// Such as "1,200 validation claims".
QString countedJudged(const Comparison& comparison);

/// Where calibration has put a threshold out of reach, and what to do about it. Usually empty.
QString describeReach(const Comparison& comparison);

/// How the intervals on savings are found, in a sentence.
QString describeResampling(const Comparison& comparison);

/// What savings are measured against, such as "reviewing nothing".
QString referenceName(const Comparison& comparison);

/// Where the threshold comes from, such as "from the costs".
QString describeOrigin(const Comparison& comparison);
QString describeOrigin(const DecisionSettings& settings, const LossMatrix& steering);

/// The same as a sentence.
QString describeThreshold(const Comparison& comparison);
/// Whether that would say no more than that the threshold comes from the costs.
bool isPlainlyFromCosts(const Comparison& comparison);

/// Such as "At most 50 reviews, the best first." Empty where no capacity is in force.
QString describeCapacity(const Comparison& comparison);

/// A model's threshold for display, or "by claim", or "none".
QString thresholdText(const Standing& standing, const Wording& wording = {});
QString thresholdText(const DecisionRule& rule, const Wording& wording = {});

/// Why a model has no rule. Empty if it has one.
QString whyUndecided(const Standing& standing, const Wording& wording);

/// Such as "£1,200 to £3,400".
QString moneyRange(const Interval& interval, const Wording& wording);

/// Such as "0.812 (0.790 to 0.834)".
QString formatAuc(std::optional<double> auc, const std::optional<Interval>& interval = {});
/// With its interval, if there are two classes.
QString formatAuc(const ScoredClaims& claims);
QString formatPValue(double pValue);

} // namespace claimlens
