#include "engine/lessons/rarity_experiment.h"

#include "engine/core/text.h"
#include "engine/lessons/lesson_model.h"
#include "engine/models/calibration/reliability.h"

namespace claimlens {
namespace {

constexpr std::array riskShift{1.3};

RarityExperiment::Judged judge(const Scores& scores, const Labels& labels) {
    const std::vector<double> positive = scores.ofClass(1);
    return {countsOfLikelier(scores, labels),
            std::reduce(positive.begin(), positive.end()) / static_cast<double>(positive.size()),
            brierScore(scores, labels).value_or(missingNumber), reliabilityCurve(positive, labels)};
}

} // namespace

RarityExperiment RarityExperiment::run(double positiveShare, Resampling resampling, const JobControl& job) {
    const LessonClaims validation = LessonClaims::drawn(8000, positiveShare, riskShift, 2);
    const LessonModel model(LessonClaims::drawn(6000, positiveShare, riskShift, 1), "logistic", {},
                            {.resampling = resampling}, job);
    const Scores raw = model.scores(validation.predictors);
    Scores restored = raw;
    Scores never = Scores::zeros(raw.rowCount(), 2);
    for (std::size_t row = 0; row < raw.rowCount(); ++row) {
        correctPrior(restored.row(row), model.priorFactors());
        never.row(row)[0] = 1;
    }
    return {positiveShare, model.priorFactors()[1] / model.priorFactors()[0], judge(never, validation.labels),
            judge(raw, validation.labels), judge(restored, validation.labels)};
}

Answer RarityExperiment::answer() {
    constexpr double score = 0.8;
    const LessonModel model(LessonClaims::drawn(1100, 1.0 / 11, riskShift, 1), "logistic", {},
                            {.resampling = Resampling::Undersample});
    const double factor = model.priorFactors()[1] / model.priorFactors()[0];
    const double odds = score / (1 - score);
    std::array probabilities{1 - score, score};
    correctPrior(probabilities, model.priorFactors());
    return {probabilities[1], 0.006, score * factor,
            QString("Odds of %1 × %2 = %3, and %3 / (1 + %3) = %4")
                .arg(formatNumber(odds), formatNumber(factor), formatNumber(odds * factor),
                     formatFixed(probabilities[1], 4)),
            true};
}

} // namespace claimlens
