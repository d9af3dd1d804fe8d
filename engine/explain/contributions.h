#pragma once

#include "engine/study/results.h"

namespace claimlens {

struct Contribution {
    QString predictor;
    /// The claim's value, rounded for reading. Empty where it is missing.
    QString value;
    double amount = 0;
};

/// One claim's raw score for a class, taken apart by predictor.
struct Contributions {
    /// Where the parts are log-odds, the class that they are against. Otherwise they are probabilities.
    std::optional<ClassIndex> logOddsAgainst{};
    double baseline = 0;
    /// The largest in size first. A number and its was-missing indicator are one.
    std::vector<Contribution> parts{};

    double sumOfParts() const;
    double total() const { return baseline + sumOfParts(); }
};

struct ClassContrast {
    ClassIndex label = 1;
    /// The class that any log-odds are against.
    ClassIndex rival = 0;
};

/// For any model. `predictors` is a predictorTable of one row.
Contributions contributionsOf(const StudyPlan& plan, const Model& model, const Table& predictors,
                              ClassContrast classes, const JobControl& job = {});

} // namespace claimlens
