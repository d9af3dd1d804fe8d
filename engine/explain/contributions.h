#pragma once

#include "engine/study/results.h"

namespace claimlens {

struct Contribution {
    QString predictor;
    QString value;
    double amount = 0;
};

/// One claim's raw score for a class, taken apart by predictor.
struct Contributions {
    /// For the regression, the class that the log-odds are against. The forest's parts are probabilities.
    std::optional<ClassIndex> logOddsAgainst{};
    double baseline = 0;
    /// The largest in size first. A number and its was-missing indicator are one.
    std::vector<Contribution> parts{};

    double sumOfParts() const;
    double total() const { return baseline + sumOfParts(); }
    /// The baseline, then each part.
    Table table() const;
};

/// `predictors` is a predictorTable of one row. Empty unless the model is a forest or a regression, whose
/// log-odds are then against `rival`.
std::optional<Contributions> contributionsOf(const StudyPlan& plan, const ModelResult& model,
                                             const Table& predictors, ClassIndex label, ClassIndex rival);

} // namespace claimlens
