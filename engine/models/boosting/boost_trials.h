#pragma once

#include "engine/models/boosting/tree_grower.h"
#include "engine/models/boosting/trial_folds.h"

namespace claimlens {

/// A booster of one size in each of some folds. They grow in step, so that one stopping round serves them
/// all.
class BoostTrial {
public:
    /// `grounds` has one for each fold.
    BoostTrial(std::span<const TrialFold> folds, std::span<const BoostGround> grounds, BoostOptions options);

    std::uint32_t rounds() const { return rounds_; }
    /// The mean log loss of the held-out rows.
    double loss() const { return loss_; }
    /// By fold, the raw scores of its held-out rows.
    const std::vector<Scores>& scores() const { return scores_; }

    void growTo(std::uint32_t rounds, const JobControl& job);

private:
    std::span<const TrialFold> folds_;
    std::span<const BoostGround> grounds_;
    BoostOptions options_;
    std::vector<Margins> margins_;
    std::vector<Scores> scores_;
    std::uint32_t rounds_ = 0;
    double loss_ = 0;
};

std::vector<BoostGround> groundsOf(std::span<const TrialFold> folds, const BoostOptions& options);

/// A trial at its best round.
struct StoppedTrial {
    std::uint32_t rounds = 0;
    double loss = 0;
    std::vector<Scores> scores{};
    /// The loss was still falling at the most rounds that are tried.
    bool ranOutOfRounds = false;
};

/// Grows the trial until its loss has not fallen for a while.
StoppedTrial stopEarly(BoostTrial& trial, double rate, const JobControl& job);

} // namespace claimlens
