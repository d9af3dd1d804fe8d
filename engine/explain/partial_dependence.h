#pragma once

#include "engine/core/job_control.h"
#include "engine/models/scores.h"
#include "engine/prepare/features.h"

namespace claimlens {

/// Any model's scores, raw or calibrated as the caller wishes them shown.
using Predict = std::function<Scores(const Features&, const JobControl&)>;

struct DependenceOptions {
    /// The most values or levels to try.
    std::size_t points = 20;
    /// The most rows to average over.
    std::size_t rows = 1000;
    std::uint64_t seed = 1;
};

/// The mean score of some rows when all are given the same value of one feature.
struct PartialDependence {
    /// For a number, ascending values that occur: all of them, or evenly spaced quantiles.
    std::vector<double> values{};
    /// For a category, its most frequent levels.
    QStringList levels{};
    /// A row for each value or level.
    Scores means{};
    std::size_t rowsAveraged = 0;
};

/// `feature` is a place in the schema of `rows`. A number's was-missing indicator stays as it is in each row.
PartialDependence partialDependence(const Predict& predict, const Features& rows, std::size_t feature,
                                    const DependenceOptions& options = {}, const JobControl& job = {});

} // namespace claimlens
