#pragma once

#include "engine/study/baselines.h"
#include "engine/study/team_curve.h"

namespace claimlens {

/// All four cells of two classes' costs, in a sentence.
QString describeCells(const LossMatrix& losses, const Wording& wording);

/// A count in a period, to no more digits than it deserves.
QString formatPaceAmount(double amount);
/// To three digits, as suits an estimate.
QString roughMoney(double amount, const Wording& wording);
/// With no currency. In full below 100,000, and from there to four digits: 120.8k, 1.316m or 12.50bn.
QString shortAmount(double amount);
/// Such as "£12,000 to £34,000", for a year. The comparison has a volume.
QString yearlyRange(const Interval& interval, const Comparison& comparison);
QString yearlyMoney(double total, const Comparison& comparison);

/// The period that workloads are stated in: the capacity's, or else the volume's.
CalendarUnit workingPeriodOf(const Comparison& comparison);

/// Such as "117 claims a week".
QString volumeText(const Volume& volume, const Wording& wording);
/// Such as "1 January 2015 to 1 March 2015".
QString spanText(const DateSpan& span);
/// The volume and where it comes from, or how to give one.
QString describeVolume(const Comparison& comparison);

/// What a model's saving comes to in a year. Empty without a volume.
QString describeYearlySaving(const Comparison& comparison, std::size_t model,
                             const std::optional<Interval>& interval);

/// Such as "1.5 reviewers".
QString countedReviewers(double reviewers, const Wording& wording);
/// What one more reviewer is worth. Empty without a volume.
QString describeOneMore(const TeamCurve& team, const Comparison& comparison);

} // namespace claimlens
