#include "engine/core/text.h"
#include "engine/decide/claim_losses.h"
#include "engine/lessons/threshold_experiment.h"
#include "engine/present/decision_words.h"

#include <cmath>

namespace claimlens {

LessonFindings ThresholdExperiment::findings() const {
    const Regrets regrets = Regrets::of(losses);
    const QString threshold = formatFixed(regrets.threshold(), 4);
    LessonFindings found{
        {"Each action's expected cost",
         {"Probability", "Decision", "Expected cost of a review", "Expected cost of passing"}},
        thresholdWorking(losses)};
    for (const double probability : probabilities) {
        const QString chance =
            formatFixed(probability, std::round(100 * probability) / 100 == probability ? 2 : 4);
        const QString review = formatNumber(expectedCost(1, probability));
        const QString pass = formatNumber(expectedCost(0, probability));
        const Figure decision =
            regrets.favoursReview(probability)
                ? Figure{"Review", QString("%1 is at or above the threshold of %2.").arg(chance, threshold)}
                : Figure{"Pass", QString("%1 is below the threshold of %2.").arg(chance, threshold)};
        found.table.rows.push_back({{{chance},
                                     decision,
                                     {review, QString("Review = (1 − p) × false alarm = (1 − %1) × %2 = %3")
                                                  .arg(chance, formatNumber(regrets.falseAlarm), review)},
                                     {pass, QString("Pass = p × missed claim = %1 × %2 = %3")
                                                .arg(chance, formatNumber(regrets.missedClaim), pass)}}});
    }
    return found;
}

LessonFindings ThresholdExperiment::findingsAfter(const BinaryCounts& counts) const {
    LessonFindings found = findings();
    found.sentence = QString("In %1, %2 of the %3 flagged are positive, and so are %4 of the other %5. Those "
                             "shares are the probabilities.")
                         .arg(counted(ConfusionMatrix(counts).total(), "claim"), formatCount(counts.tp),
                              formatCount(counts.tp + counts.fp), formatCount(counts.fn),
                              formatCount(counts.fn + counts.tn));
    return found;
}

Answer ThresholdExperiment::answer() {
    const LossMatrix asked = LossMatrix::ofErrors(150, 450);
    const Regrets regrets = Regrets::of(asked);
    return {regrets.threshold(), 0.004, regrets.falseAlarm / regrets.missedClaim,
            thresholdWorking(asked).section(" = ", 2), true};
}

} // namespace claimlens
