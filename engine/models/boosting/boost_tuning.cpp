#include "engine/models/boosting/boost_tuning.h"

#include "engine/models/boosting/boost_facts.h"
#include "engine/models/boosting/boost_trials.h"
#include "engine/models/shared_facts.h"
#include "engine/models/trees/error_points.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace claimlens {
namespace {

/// Enough to stop, calibrate and choose a threshold on.
constexpr std::size_t boostHeldOutRows = 20'000;
constexpr std::array triedLeaves{3U, 6U, 12U, 24U, 48U, 96U};
/// Predictors that matter only together need room, so trials without the discount for chance start here.
constexpr std::size_t firstUndiscountedSize = 2;
constexpr double trialRate = 0.15;
/// The final fit has more rows than a fold, which bear a few more rounds.
constexpr double finalRoundsPerTrialRound = 1.1;

/// Smaller steps, and more of them, average out the draws. Where rows are few that helps most and costs
/// least.
double finalStepsPerTrialStep(const TrainingSet& training) {
    constexpr std::size_t manyRows = 30'000;
    return training.rowCount() < manyRows ? 5 : 2;
}

/// Runs trials, and keeps the best.
struct BoostSearch {
    std::span<const TrialFold> folds;
    std::vector<BoostGround> grounds;
    bool stopsEarly;
    const JobControl& job;
    BoostOptions bestOptions{};
    StoppedTrial best{.loss = std::numeric_limits<double>::infinity()};
    std::map<std::uint32_t, double> leastLossByLeaves{};
    double done = 0;

    /// Returns whether it is the best so far.
    bool run(const BoostOptions& options) {
        // How many trials there will be is not known, so each stands for a share of what is left.
        constexpr double shareOfTheRest = 0.35;
        BoostTrial trial(folds, grounds, options);
        if (!stopsEarly)
            trial.growTo(options.rounds, job);
        StoppedTrial stopped = stopsEarly ? stopEarly(trial, options.rate, job)
                                          : StoppedTrial{trial.rounds(), trial.loss(), trial.scores()};
        done = std::lerp(done, 1.0, shareOfTheRest);
        job.advanceTo(done);
        double& least = leastLossByLeaves.try_emplace(options.leaves, stopped.loss).first->second;
        least = std::min(least, stopped.loss);
        if (stopped.loss >= best.loss)
            return false;
        best = std::move(stopped);
        bestOptions = options;
        return true;
    }

    /// Tries ever larger trees while each is the best so far.
    void climb(BoostOptions options, std::span<const std::uint32_t> sizes) {
        for (const std::uint32_t leaves : sizes) {
            options.leaves = leaves;
            if (!run(options))
                return;
        }
    }

    TuningCurve curve() const {
        TuningCurve found{noteOf(TunedBoostLeaves{}),
                          noteOf(TuningMeasure{TuningMeasure::Kind::FoldLogLoss})};
        for (const auto& [leaves, loss] : leastLossByLeaves) {
            found.chosen += leaves < bestOptions.leaves ? 1 : 0;
            found.candidates.push_back(leaves);
            found.results.push_back(loss);
        }
        return found;
    }
};

} // namespace

std::size_t boostBinsFor(const TrainingSet& training) {
    constexpr std::size_t rowsPerBin = 1024;
    constexpr std::size_t fewestBins = 128;
    return std::clamp<std::size_t>(training.rowCount() / rowsPerBin, fewestBins, maxBins);
}

BoostTuning tuneBooster(const TrainingSet& training, const BoostOptions& given, OpenBoostOptions open,
                        const JobControl& job) {
    const std::vector<TrialFold> folds =
        trialFoldsOf(training, boostHeldOutRows, boostBinsFor(training), job);
    if (folds.empty())
        return {given};
    BoostSearch search{folds, groundsOf(folds, given), open.rounds, job};
    BoostOptions options = given;
    if (open.rate && open.rounds)
        options.rate = trialRate;
    if (open.leaves) {
        search.climb(options, triedLeaves);
        const std::size_t bestSize =
            std::ranges::find(triedLeaves, search.bestOptions.leaves) - triedLeaves.begin();
        options.discountsChance = false;
        search.climb(options, std::span(triedLeaves).subspan(std::max(bestSize, firstUndiscountedSize)));
    } else {
        search.run(options);
    }

    BoostTuning tuning{search.bestOptions, pooledScores(training, folds, search.best.scores),
                       open.leaves ? std::optional(search.curve()) : std::nullopt,
                       search.best.ranOutOfRounds};
    if (open.rounds) {
        const double steps = open.rate ? finalStepsPerTrialStep(training) : 1;
        tuning.options.rounds =
            static_cast<std::uint32_t>(search.best.rounds * steps * finalRoundsPerTrialRound);
        tuning.options.rate /= steps;
    }
    return tuning;
}

ErrorByTrees boostErrorByTrees(const BoostOptions& options, const TrainingSet& training,
                               const JobControl& job) {
    const std::vector<TrialFold> folds =
        trialFoldsOf(training, boostHeldOutRows, boostBinsFor(training), job);
    ErrorByTrees curve{.rows = {JudgedRows::Kind::BoostedInFolds, 0, training.rowCount(), options.rounds}};
    if (folds.empty())
        return curve;
    const std::vector<BoostGround> grounds = groundsOf(folds, options);
    BoostTrial trial(folds, grounds, options);
    for (const std::uint32_t rounds : ensembleSizesUpTo(options.rounds)) {
        trial.growTo(rounds, job);
        HeldOutScores heldOut = pooledScores(training, folds, trial.scores());
        for (std::size_t row = 0; row < heldOut.rows.size(); ++row)
            correctPrior(heldOut.scores.row(row), training.whole().priorFactors);
        curve.points.push_back(errorPointOf(rounds, heldOut.scores, gather(training.labels(), heldOut.rows)));
        curve.rows.judged = heldOut.rows.size();
        job.advanceTo(static_cast<double>(rounds) / options.rounds);
    }
    return curve;
}

} // namespace claimlens
