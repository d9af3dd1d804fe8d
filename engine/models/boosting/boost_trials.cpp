#include "engine/models/boosting/boost_trials.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"

#include <algorithm>
#include <cmath>

namespace claimlens {

BoostTrial::BoostTrial(std::span<const TrialFold> folds, std::span<const BoostGround> grounds,
                       BoostOptions options)
    : folds_(folds), grounds_(grounds), options_(std::move(options)), scores_(folds.size()) {
    for (const TrialFold& fold : folds)
        margins_.emplace_back(fold.rows);
}

void BoostTrial::growTo(std::uint32_t rounds, const JobControl& job) {
    std::vector<double> losses(folds_.size());
    parallelFor(folds_.size(), [&](std::size_t fold) {
        BoostOptions options = options_;
        options.seed = Random::derive(options_.seed, fold);
        BoostedTreeGrower grower(grounds_[fold], options);
        for (std::size_t round = rounds_; round < rounds; ++round)
            grower.growRound(round, margins_[fold], job);
        scores_[fold] = margins_[fold].judgedScores();
        losses[fold] = folds_[fold].lossOf(scores_[fold]);
    });
    std::size_t rows = 0;
    for (const TrialFold& fold : folds_)
        rows += fold.heldOutRows.size();
    rounds_ = rounds;
    loss_ = std::accumulate(losses.begin(), losses.end(), 0.0) / static_cast<double>(rows);
}

std::vector<BoostGround> groundsOf(std::span<const TrialFold> folds, const BoostOptions& options) {
    std::vector<BoostGround> grounds;
    grounds.reserve(folds.size());
    for (const TrialFold& fold : folds)
        grounds.emplace_back(fold.rows, fold.schema, options);
    return grounds;
}

StoppedTrial stopEarly(BoostTrial& trial, double rate, const JobControl& job) {
    // The loss is read each time that the rates of the rounds add up to 1.
    const auto roundsPerLook = static_cast<std::uint32_t>(std::ceil(1 / rate));
    constexpr std::uint32_t mostLooks = 150;
    constexpr std::uint32_t fewestLooksWithoutGain = 3;
    constexpr std::uint32_t roundsPerRoundOfPatience = 5;
    // A fall of less than this share of the first loss is not worth the trees.
    constexpr double leastGainShare = 1e-4;

    const std::uint32_t mostRounds = std::min(mostLooks * roundsPerLook, mostBoostRounds);
    trial.growTo(roundsPerLook, job);
    StoppedTrial best{trial.rounds(), trial.loss(), trial.scores()};
    const double leastGain = leastGainShare * best.loss;
    const auto patience = [&] {
        return std::max(fewestLooksWithoutGain * roundsPerLook, best.rounds / roundsPerRoundOfPatience);
    };
    while (trial.rounds() < std::min(mostRounds, best.rounds + patience())) {
        trial.growTo(std::min(mostRounds, trial.rounds() + roundsPerLook), job);
        if (trial.loss() < best.loss - leastGain)
            best = {trial.rounds(), trial.loss(), trial.scores(), trial.rounds() == mostRounds};
    }
    return best;
}

} // namespace claimlens
