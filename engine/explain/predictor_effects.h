#pragma once

#include "engine/explain/partial_dependence.h"
#include "engine/study/results.h"

#include <array>

namespace claimlens {

/// The predictors that the models use, in the table's order, as places in the schema.
struct UsedPredictors {
    QStringList names;
    std::vector<std::size_t> features;
    /// Places in `names`: first those that say most about the outcome alone.
    std::vector<std::size_t> byStrength;

    static UsedPredictors of(const StudyPlan& plan);
};

inline constexpr std::size_t rowsForTypicalValues = 50'000;

/// A sample of the training rows, prepared but never resampled.
Features sampledTrainingFeatures(const StudyPlan& plan, std::size_t mostRows, const JobControl& job = {});

/// Of a fitted model's final probabilities, over a sample of training rows.
PartialDependence dependenceOf(const StudyPlan& plan, const ModelResult& model, std::size_t feature,
                               const JobControl& job = {});

/// The two predictors to draw a fitted model's decisions over, as places in UsedPredictors::names: those that
/// move its probabilities most, with a leaning to numbers of many values. The plan has at least two.
std::array<std::size_t, 2> suggestedAxes(const StudyPlan& plan, const ModelResult& model,
                                         const JobControl& job = {});

} // namespace claimlens
