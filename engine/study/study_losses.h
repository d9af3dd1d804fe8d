#pragma once

#include "engine/decide/decision_settings.h"
#include "engine/study/study_plan.h"

#include <functional>

namespace claimlens {

/// A cost column's mean within each class, over the rows that the study learns from. Throws DataError if the
/// column is no use.
std::vector<double> classMeansOf(const StudyPlan& plan, const QString& column);

/// One loss matrix in the three forms that a study needs.
struct StudyLosses {
    /// What really happened to a claim.
    LossMatrix incurred;
    /// What may guide a decision: a column known only afterwards is replaced by its training mean within the
    /// cell's actual class.
    LossMatrix steering;
    /// Every column replaced in that way: the losses of an average claim.
    LossMatrix typical;

    /// Throws an Error if the losses are impossible, or a cost column is no use.
    static StudyLosses of(const StudyPlan& plan, const LossMatrix& losses);
    /// With means that are already worked out, by the column's name.
    static StudyLosses of(const StudyPlan& plan, const LossMatrix& losses,
                          const std::function<std::vector<double>(const QString&)>& meansOf);

    /// A typical missed claim's regret over a false alarm's, if both are positive.
    std::optional<double> costRatio() const;
    /// The losses with the missed claim's share, or else its amount, moved to give this ratio.
    StudyLosses withCostRatio(double ratio) const;
};

/// The column that orders "largest claims first", if there is one. Throws DataError if the user's choice is
/// no number or is known only afterwards.
std::optional<std::size_t> sizeColumnOf(const StudyPlan& plan, const DecisionSettings& settings);

struct CostNeedsTrainingMean {
    QString column;
};
QString inWords(const CostNeedsTrainingMean& fact, const Wording& wording);

struct UnusableSizeColumn {
    QString name;
};
QString inWords(const UnusableSizeColumn& fact, const Wording& wording);

} // namespace claimlens
