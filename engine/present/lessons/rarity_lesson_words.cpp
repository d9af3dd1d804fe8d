#include "engine/core/text.h"
#include "engine/lessons/rarity_experiment.h"

namespace claimlens {
namespace {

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

} // namespace claimlens
