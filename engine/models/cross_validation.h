#pragma once

#include "engine/models/scores.h"
#include "engine/prepare/training_set.h"

#include <limits>

namespace claimlens {

/// Fits on `fold.training` and gives raw scores of `fold.heldOut`, one set for each candidate setting.
/// Several folds may be scored at once.
using FoldScorer = std::function<std::vector<Scores>(const Fold& fold, std::size_t index, const JobControl&)>;

struct CrossValidationOptions {
    /// The number of sets of scores that the scorer gives.
    std::size_t candidates = 1;
    /// About how many rows to score. Only as many folds are fitted as this needs, the last ones first.
    std::size_t rowLimit = std::numeric_limits<std::size_t>::max();
};

/// Out-of-fold scores for each candidate, all of the same rows, in ascending order. A fold with no rows on
/// one of its sides is passed over. The scores are raw as the final model's are: the prior factors of
/// `training.whole()` correct them.
std::vector<HeldOutScores> crossValidate(const TrainingSet& training, const FoldScorer& scoreFold,
                                         const CrossValidationOptions& options, const JobControl& job);

// The steps of crossValidate, for a learner that keeps its folds between trials.

struct ScoredFold {
    Rows rows;
    std::vector<Scores> candidates;
};

/// How many prepared folds memory allows at one time.
std::size_t foldsAtOnce(const TrainingSet& training);
/// Each fold is resampled by its own class counts, but one correction is later applied to all rows.
void moveToWholePrior(std::vector<Scores>& candidates, const std::vector<double>& foldFactors,
                      const Sample& whole);
std::vector<HeldOutScores> inRowOrder(const std::vector<ScoredFold>& folds, std::size_t candidates,
                                      const TrainingSet& training);

} // namespace claimlens
