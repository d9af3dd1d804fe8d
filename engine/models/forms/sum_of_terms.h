#pragma once

#include "engine/models/attribution.h"
#include "engine/models/forms/coefficient_table.h"
#include "engine/models/scores.h"

namespace claimlens {

/// No part of the log-odds goes beyond this, so that their sum stays finite however wild a value is.
inline constexpr double largestEffect = 1e100;

/// What one feature adds to the log-odds: a slope about the mean, or an amount for each level. Over the
/// training rows it averages 0.
struct FeatureEffect {
    double mean = 0;
    double slope = 0;
    std::vector<double> ofLevel{};

    double at(const FeatureColumn& column, std::size_t row) const;

    static void fields(auto& self, auto& archive) {
        archive("mean", self.mean);
        archive("slope", self.slope);
        archive("ofLevel", self.ofLevel);
    }
};

/// The log-odds of one class against the reference class.
struct LogOddsEquation {
    ClassIndex outcome = 0;
    /// The mean log-odds of the training rows.
    double baseline = 0;
    /// In the order of the schema.
    std::vector<FeatureEffect> effects{};

    static void fields(auto& self, auto& archive) {
        archive("outcome", self.outcome);
        archive("baseline", self.baseline);
        archive("effects", self.effects);
    }
};

/// Log-odds that are a baseline plus an effect of each feature.
struct SumOfTerms {
    std::size_t classCount = 2;
    ClassIndex referenceClass = 0;
    /// A class with no equation, other than the reference, had no training rows and scores 0.
    std::vector<LogOddsEquation> equations{};
    /// Where the terms are coefficients that can be tested.
    std::optional<CoefficientTable> table{};

    Scores predict(const Features& features, const JobControl& job) const;
    /// All parts are 0 for a class with no equation.
    Attribution attribution(const Features& features, RowIndex row, ClassIndex label) const;
    /// Whether it is safe to predict with, for rows of this schema.
    bool suits(const Schema& schema) const;
};

} // namespace claimlens
