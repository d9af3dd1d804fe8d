#pragma once

#include "engine/models/boosting/cells.h"
#include "engine/models/scores.h"
#include "engine/prepare/training_set.h"

namespace claimlens {

/// A fold as a booster sees it, prepared and binned from its own training rows. Its held-out rows are judged.
struct TrialFold {
    CellRows rows{};
    Schema schema{};
    std::vector<double> priorFactors{};
    Labels heldOutLabels{};
    /// As indexes into the training set.
    Rows heldOutRows{};

    /// The sum of the log losses of raw scores of the held-out rows, once corrected for resampling.
    double lossOf(Scores scores) const;
};

/// The rows of the final fit.
CellRows wholeCellRows(const TrainingSet& training, std::size_t mostBins, const JobControl& job);

/// As many folds as hold out `wantedRows`, the last ones first. They are small enough to keep all at once, so
/// that their boosters can go on in step and stop together. A fold with an empty side is passed over.
std::vector<TrialFold> trialFoldsOf(const TrainingSet& training, std::size_t wantedRows, std::size_t mostBins,
                                    const JobControl& job);

/// Each fold's raw scores as one set, in the order of the rows, and raw as the final model's are.
HeldOutScores pooledScores(const TrainingSet& training, std::span<const TrialFold> folds,
                           std::span<const Scores> scores);

} // namespace claimlens
