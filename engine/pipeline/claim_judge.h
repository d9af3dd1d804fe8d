#pragma once

#include "engine/study/comparison.h"
#include "engine/table/read/batch_reader.h"

namespace claimlens {

struct JudgedClaims {
    Scores scores;
    /// Before any capacity.
    Labels decided;
    /// What a capacity ranks them by.
    std::vector<double> worth;
};

/// One model with its decision rule, for new claims. Each is judged without regard to the others.
class ClaimJudge {
public:
    /// Throws DataError if the model has no rule.
    ClaimJudge(const Comparison& comparison, std::size_t model);

    const StudyPlan& plan() const { return *plan_; }
    const ModelResult& model() const { return *model_; }

    /// The columns that the model reads, and those of the costs that steer each claim.
    std::vector<RequiredColumn> requiredColumns() const;

    /// Throws DataError, naming the line, for a claim that lacks an amount which nothing can stand in for.
    JudgedClaims judge(const RowBatch& batch, const JobControl& job) const;

private:
    QStringList gaplessColumns() const;

    StudyPlanPointer plan_;
    ModelResultPointer model_;
    DecisionRule rule_;
    LossMatrix steering_;
};

} // namespace claimlens
