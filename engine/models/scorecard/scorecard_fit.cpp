#include "engine/models/scorecard/scorecard_fit.h"

#include "engine/core/parallel.h"
#include "engine/models/boosting/trial_folds.h"
#include "engine/models/scorecard/points_writing.h"

#include <algorithm>

namespace claimlens {
namespace {

/// As many as boosting's, so that a blend has the same rows from both.
constexpr std::size_t scorecardHeldOutRows = 20'000;
constexpr std::size_t scorecardBins = 128;

std::vector<int> trendsByFeature(const RequiredTrends& trends, const Schema& schema) {
    std::vector<int> signs;
    for (const Feature& feature : schema)
        signs.push_back(int{trends.rising.contains(feature.name)} -
                        int{trends.falling.contains(feature.name)});
    return signs;
}

/// A booster in each fold, all kept in step.
class ScorecardTrial {
public:
    ScorecardTrial(const TrainingSet& training, const ScorecardOptions& options, const JobControl& job)
        : folds_(trialFoldsOf(training, scorecardHeldOutRows, scorecardBins, job)) {
        boosters_.reserve(folds_.size());
        for (const TrialFold& fold : folds_)
            boosters_.emplace_back(fold.rows, trendsByFeature(options.trends, fold.schema), training.seed());
    }

    bool isEmpty() const { return folds_.empty(); }

    void inEachFold(const std::function<void(AdditiveBooster&, std::size_t fold)>& work) {
        parallelFor(folds_.size(), [&](std::size_t fold) { work(boosters_[fold], fold); });
    }

    /// Goes on while the loss falls, and then goes back to where it was least. Returns the rounds that stand,
    /// and adds those that were tried to the curve in `fit`.
    std::uint32_t boostWhileItHelps(ScorecardFit& fit, const JobControl& job) {
        constexpr std::uint32_t stride = 8;
        constexpr double usualRounds = 100;
        constexpr std::uint32_t mostScorecardRounds = 1000;
        constexpr std::uint32_t patience = 32;
        // A smaller fall in the loss, as a share of it, is not worth the rounds.
        constexpr double leastFall = 5e-5;
        if (fit.losses.empty()) {
            fit.rounds = {0};
            fit.losses = {loss()};
        }
        fit.rounds.resize(fit.chosen + 1);
        fit.losses.resize(fit.chosen + 1);
        const double before = fit.rounds.back();
        std::vector<std::vector<TermValues>> best = valuesByFold();
        std::uint32_t bestRounds = 0;
        for (std::uint32_t done = stride; done <= std::min(mostScorecardRounds, bestRounds + patience);
             done += stride) {
            job.advanceTo(done / (done + usualRounds));
            inEachFold(
                [&](AdditiveBooster& booster, std::size_t) { booster.boost(stride, job.withoutProgress()); });
            fit.rounds.push_back(before + done);
            fit.losses.push_back(loss());
            if (fit.losses.back() < fit.losses[fit.chosen] * (1 - leastFall)) {
                fit.chosen = static_cast<std::uint32_t>(fit.losses.size() - 1);
                best = valuesByFold();
                bestRounds = done;
            }
        }
        inEachFold([&](AdditiveBooster& booster, std::size_t fold) { booster.setValues(best[fold]); });
        return bestRounds;
    }

    /// Of each fold's scorecard once it is shortened, as the final one will be.
    HeldOutScores shortenedScores(const TrainingSet& training, std::size_t mostLines, const JobControl& job) {
        std::vector<Scores> scores(folds_.size());
        inEachFold([&](AdditiveBooster& booster, std::size_t fold) {
            std::vector<TermValues> values;
            for (const BandedTerm& term : shortenTerms(booster, mostLines, job))
                values.push_back(term.valuesByCell());
            booster.setValues(values);
            scores[fold] = booster.margins().judgedScores();
        });
        return pooledScores(training, folds_, scores);
    }

private:
    double loss() const {
        double sum = 0;
        std::size_t rows = 0;
        for (std::size_t fold = 0; fold < folds_.size(); ++fold) {
            sum += folds_[fold].lossOf(boosters_[fold].margins().judgedScores());
            rows += folds_[fold].heldOutRows.size();
        }
        return sum / static_cast<double>(rows);
    }

    std::vector<std::vector<TermValues>> valuesByFold() const {
        std::vector<std::vector<TermValues>> values;
        values.reserve(boosters_.size());
        for (const AdditiveBooster& booster : boosters_)
            values.push_back(booster.values());
        return values;
    }

    std::vector<TrialFold> folds_;
    std::vector<AdditiveBooster> boosters_;
};

struct ScorecardRounds {
    /// As they stand where there are no folds to try them in.
    std::uint32_t ofCurves = 24;
    std::uint32_t withPairs = 0;
};

ScorecardRounds tuneScorecard(ScorecardFit& fit, const TrainingSet& training, const ScorecardOptions& options,
                              const JobControl& job) {
    ScorecardRounds rounds;
    ScorecardTrial trial(training, options, job.withoutProgress());
    if (trial.isEmpty())
        return rounds;
    rounds.ofCurves = trial.boostWhileItHelps(fit, job.part(0, 0.5));
    if (options.mostPairs > 0) {
        trial.inEachFold(
            [&](AdditiveBooster& booster, std::size_t) { booster.addPairs(options.mostPairs, job); });
        rounds.withPairs = trial.boostWhileItHelps(fit, job.part(0.5, 1));
    }
    fit.heldOut = trial.shortenedScores(training, options.mostLines, job);
    return rounds;
}

} // namespace

ScorecardFit fitScorecard(const TrainingSet& training, const ScorecardOptions& options,
                          const JobControl& job) {
    ScorecardFit fit;
    const ScorecardRounds rounds = tuneScorecard(fit, training, options, job.part(0, 0.8));
    const CellRows rows = wholeCellRows(training, scorecardBins, job.withoutProgress());
    AdditiveBooster booster(rows, trendsByFeature(options.trends, training.whole().features.schema),
                            training.seed());
    booster.boost(rounds.ofCurves, job.part(0.8, 0.9));
    if (rounds.withPairs > 0) {
        booster.addPairs(options.mostPairs, job);
        booster.boost(rounds.withPairs, job.part(0.9, 0.95));
    }
    job.advanceTo(0.95);
    fit.table = writePoints(booster, shortenTerms(booster, options.mostLines, job), rows.map, training, job);
    job.advanceTo(1);
    return fit;
}

} // namespace claimlens
