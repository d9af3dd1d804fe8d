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

FigureRow judgedRow(const QString& name, const RarityExperiment::Judged& judged, const QString& origin) {
    const auto claims = static_cast<double>(ConfusionMatrix(judged.counts).total());
    const auto meanOf = [&](const QString& what, double mean, const QString& text) {
        return Figure{text, QString("%1 / claims = %2 / %3 = %4")
                                .arg(what, formatFixed(mean * claims, 1), formatNumber(claims), text)};
    };
    return {{{name, origin},
             rateFigure(Metric::Accuracy, judged.counts),
             rateFigure(Metric::Sensitivity, judged.counts),
             meanOf("Mean probability = the sum of the probabilities", judged.meanProbability,
                    formatPercent(judged.meanProbability)),
             meanOf("Brier score = the sum of (probability − outcome)²", judged.brier,
                    formatFixed(judged.brier, 4))}};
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

LessonFindings RarityExperiment::findings() const {
    return {{"At a threshold of 0.5",
             {"At a threshold of 0.5", "Accuracy", "Sensitivity", "Mean probability", "Brier score"},
             {judgedRow("Flagging nothing", flaggingNothing, "Every claim gets a probability of 0."),
              judgedRow("Model, uncorrected", uncorrected, "The scores of the model of resampled claims."),
              judgedRow("Model, corrected", corrected,
                        "Corrected odds = uncorrected odds × " + formatNumber(oddsFactor))}},
            QString("%1 of claims are positive. Uncorrected, the model expects %2. Corrected, it expects %3.")
                .arg(formatPercent(positiveShare), formatPercent(uncorrected.meanProbability),
                     formatPercent(corrected.meanProbability))};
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
