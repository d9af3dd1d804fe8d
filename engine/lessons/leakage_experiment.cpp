#include "engine/lessons/leakage_experiment.h"

#include "engine/core/random.h"
#include "engine/lessons/lesson_model.h"
#include "engine/models/forest/forest_learner.h"

#include <cmath>

namespace claimlens {
namespace {

Rows withPositivesCopied(const Rows& rows, const Labels& labels, std::size_t copies) {
    Rows copied;
    for (const RowIndex row : rows)
        copied.insert(copied.end(), labels[row] == 1 ? copies : 1, row);
    return copied;
}

/// Two thirds to train on, and a third to validate.
std::pair<Rows, Rows> dealt(const Rows& rows, const Labels& labels) {
    const Folds folds = Folds::stratified(gather(labels, rows), 3, 1);
    return {gather(rows, folds.fitted(0)), gather(rows, folds.heldOut(0))};
}

LeakageExperiment::Copying tryCopying(const LessonClaims& claims, std::size_t copies, const JobControl& job) {
    const auto aucOf = [&](const Rows& training, const Rows& validation) {
        return LessonModel(claims.select(training), "forest",
                           Settings().set(forestTreesSetting, "60").set(forestMinLeafSetting, "1"), {}, job)
            .aucOn(claims.select(validation));
    };
    const Rows all = allRows(claims.labels.size());
    const auto [training, validation] = dealt(all, claims.labels);
    const auto [leakyTraining, leakyValidation] =
        dealt(withPositivesCopied(all, claims.labels, copies), claims.labels);
    LeakageExperiment::Copying copying{
        aucOf(leakyTraining, leakyValidation),
        aucOf(withPositivesCopied(training, claims.labels, copies), validation)};
    for (const RowIndex row : leakyValidation) {
        copying.positives += claims.labels[row];
        copying.twinned += std::ranges::binary_search(leakyTraining, row) ? 1 : 0;
    }
    return copying;
}

} // namespace

LeakageExperiment::Pool LeakageExperiment::noiseModels(const JobControl& job) {
    constexpr std::size_t poolSize = 600;
    Pool pool;
    for (std::size_t candidate = 0; candidate < poolSize; ++candidate) {
        const auto noise = [&](std::size_t count, std::uint64_t part) {
            return LessonClaims::drawn(count, 0.2, std::array{0.0, 0.0}, Random::derive(part, candidate));
        };
        const LessonModel model(noise(200, 1), "logistic", {}, {}, job);
        pool.push_back({model.aucOn(noise(80, 2)), model.aucOn(noise(2000, 3))});
    }
    std::ranges::sort(pool, {}, &Candidate::onValidation);
    return pool;
}

std::vector<double> LeakageExperiment::chancesOfWinning(std::size_t poolSize, std::size_t candidates) {
    const auto chanceThatAllAreBelow = [&](std::size_t place) {
        return std::pow(static_cast<double>(place) / static_cast<double>(poolSize), candidates);
    };
    std::vector<double> chances(poolSize);
    for (std::size_t place = 0; place < poolSize; ++place)
        chances[place] = chanceThatAllAreBelow(place + 1) - chanceThatAllAreBelow(place);
    return chances;
}

LeakageExperiment::Candidate LeakageExperiment::meanWinnerOf(const Pool& pool, std::size_t candidates) {
    const std::vector<double> chances = chancesOfWinning(pool.size(), candidates);
    Candidate mean;
    for (std::size_t place = 0; place < pool.size(); ++place) {
        mean.onValidation += chances[place] * pool[place].onValidation;
        mean.onFreshClaims += chances[place] * pool[place].onFreshClaims;
    }
    return mean;
}

LeakageExperiment LeakageExperiment::run(const JobControl& job) {
    const LessonClaims claims = LessonClaims::drawn(1500, 0.1, std::array{0.7, 0.5, 0.4, 0.0, 0.0}, 1);
    LeakageExperiment experiment{.pool = noiseModels(job)};
    for (std::size_t copies = 1; copies <= mostCopies; ++copies)
        experiment.copyings.push_back(tryCopying(claims, copies, job));
    return experiment;
}

} // namespace claimlens
