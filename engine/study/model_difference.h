#pragma once

#include "engine/study/comparison.h"
#include "engine/study/runs.h"

namespace claimlens {

/// One model against another, claim by claim.
struct ModelDifference {
    QString title;
    QString againstTitle;
    /// What the first costs less than the second. Empty unless both can decide.
    std::optional<double> saving{};
    std::optional<Interval> savingInterval{};
    /// The first's less the second's. Empty with more than two classes, or where they rank the claims alike.
    std::optional<PairedAucTest> auc{};
    /// Beyond noise, in either direction, allowing for every pair among the models tried.
    bool isSavingClear = false;
    bool isAucClear = false;
    std::size_t modelsTried = 2;
    bool isTooFewToJudge = false;
};
QString inWords(const ModelDifference& difference, const Wording& wording);

/// Slow: it resamples the claims.
ModelDifference differenceBetween(const Comparison& comparison, std::size_t model, std::size_t against,
                                  const JobControl& job = {});

/// The cheapest model of the run in use against the cheapest of another, which must be paired with it. Empty
/// if either has no model that can decide.
std::optional<ModelDifference> differenceBetweenRuns(RunHistory history, RunNumber other,
                                                     const DecisionSettings& decision,
                                                     const JobControl& job = {});

} // namespace claimlens
