#include "engine/models/neighbours/neighbour_trials.h"

#include "engine/core/random.h"
#include "engine/models/cross_validation.h"
#include "engine/models/neighbours/neighbours_learner.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Keep these samples apart from other uses of the seed.
constexpr std::uint64_t searchedRowsStream = 0x4B4E4E;
constexpr std::uint64_t tuningRowsStream = 0x4C4F4F;

std::size_t tuningRowLimit(const TrainingSet& training) {
    constexpr std::size_t wantedOutsideCommonestClass = 1000;
    constexpr std::size_t mostTuningRows = 40'000;
    const std::size_t others =
        training.rowCount() - std::ranges::max(countClasses(training.labels(), training.classCount()));
    return std::clamp(wantedOutsideCommonestClass * training.rowCount() / (others + 1), fewestTuningRows,
                      mostTuningRows);
}

Rows tuningRows(const TrainingSet& training, const Electorate& whole) {
    return gather(whole.rows, sampleRows(whole.rows.size(), tuningRowLimit(training),
                                         Random::derive(training.seed(), tuningRowsStream)));
}

/// Where several classes are the most probable, a row is as wrong as a choice among them by lot would be.
double errorRate(Scores scores, const Labels& labels, const Sample& whole,
                 std::span<const double> rowWeights) {
    double wrong = 0;
    double total = 0;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const std::span<double> row = scores.row(index);
        correctPrior(row, whole.priorFactors);
        const double highest = std::ranges::max(row);
        const double right = row[labels[index]] == highest ? 1.0 / std::ranges::count(row, highest) : 0;
        wrong += rowWeights[labels[index]] * (1 - right);
        total += rowWeights[labels[index]];
    }
    return wrong / total;
}

} // namespace

std::size_t searchedRowLimit(const Settings& settings) {
    return static_cast<std::size_t>(settings.integer(neighbourRowLimitSetting));
}

Electorate::Electorate(const Sample& sample, const Settings& settings, std::uint64_t seed,
                       const JobControl& job)
    : rows(sampleRows(sample.rowCount(), searchedRowLimit(settings),
                      Random::derive(seed, searchedRowsStream))),
      votes(std::make_shared<NeighbourVotes>(
          ReferenceRows::of(sample, rows, job), sample.features.schema,
          VotingRule{settings.choice<NeighbourWeights>(neighbourWeightsSetting), sample.classWeights},
          settings.fixedInteger(neighbourCountSetting).value_or(triedKs.back()), job)) {}

std::vector<std::size_t> ksToTry(std::size_t rows) {
    return {triedKs.begin(), std::ranges::upper_bound(triedKs, std::max<std::size_t>(1, rows / 2))};
}

std::vector<HeldOutScores> heldOutVotes(const FitRequest& request, const Electorate& whole,
                                        std::span<const std::size_t> ks) {
    const TrainingSet& training = request.training;
    if (!training.allowsLeaveOneOut()) {
        const auto scoreFold = [&](const Fold& fold, std::size_t, const JobControl& job) {
            return Electorate(fold.training, request.settings, training.seed(), job)
                .votes->score({fold.heldOut, allRows(fold.heldOut.rowCount)}, ks, job);
        };
        return crossValidate(training, scoreFold, {ks.size(), tuningRowLimit(training)}, request.job);
    }
    const Rows rows = tuningRows(training, whole);
    std::vector<HeldOutScores> heldOut;
    for (Scores& scores :
         whole.votes->score({training.whole().features, rows, &training.labels()}, ks, request.job))
        heldOut.push_back({rows, std::move(scores)});
    return heldOut;
}

NeighbourErrors NeighboursModel::errorsByK(const NeighbourErrorsRequest& request) const {
    constexpr double third = 1.0 / 3;
    const TrainingSet& training = request.training;
    const JobControl& job = request.job;
    const Sample& sample = training.whole();
    const Electorate whole(sample, request.settings, training.seed(), job);
    NeighbourErrors errors{ksToTry(whole.rows.size())};
    if (!std::ranges::binary_search(errors.ks, k_))
        errors.ks.insert(std::ranges::lower_bound(errors.ks, k_), k_);

    // Resampled rows are weighted back to the training rows' class shares.
    std::vector<double> rowWeights(sample.classCount());
    std::ranges::transform(sample.priorFactors, sample.classWeights, rowWeights.begin(), std::multiplies());
    const Rows rows = tuningRows(training, whole);
    for (Scores& scores : whole.votes->score({sample.features, rows}, errors.ks, job.part(0, third)))
        errors.training.push_back(
            errorRate(std::move(scores), gather(sample.labels, rows), sample, rowWeights));

    std::ranges::fill(rowWeights, 1);
    const FitRequest refit{training, request.settings, true, job.part(third, 2 * third)};
    for (HeldOutScores& heldOut : heldOutVotes(refit, whole, errors.ks))
        if (!heldOut.rows.empty())
            errors.heldOut.push_back(errorRate(std::move(heldOut.scores),
                                               gather(training.labels(), heldOut.rows), sample, rowWeights));

    const Rows validation = allRows(request.validation.rowCount);
    if (!validation.empty())
        for (Scores& scores :
             votes_->score({request.validation, validation}, errors.ks, job.part(2 * third, 1)))
            errors.validation.push_back(
                errorRate(std::move(scores), request.validationLabels, sample, rowWeights));
    return errors;
}

} // namespace claimlens
