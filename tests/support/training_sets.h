#pragma once

#include "engine/prepare/training_set.h"

namespace claimlens::testing {

/// A training set of all these rows, with ten stratified folds and as many classes as the labels need.
TrainingSet trainingSetOf(std::vector<Column> predictors, const Labels& labels,
                          const TrainingOptions& options = {});

struct LabelledTable {
    Table predictors;
    Labels labels;
    std::size_t classCount;

    TrainingSet trainingSet(const TrainingOptions& options = {}) const;
};

/// Seeded rows whose class depends on `signal`, `steps` (few values, with gaps) and `kind`, and not on
/// `noise` or `colour`.
LabelledTable randomTable(std::size_t rows, std::size_t classCount, std::uint64_t seed);

} // namespace claimlens::testing
