#include "engine/core/text.h"
#include "engine/lessons/logistic_experiment.h"

#include <cmath>

namespace claimlens {

LessonFindings LogisticExperiment::findings(const LogOddsLine& line) const {
    const double reached = logLikelihood(line);
    const QString text = formatFixed(reached, 2);
    const QString oddsRatio = formatFixed(std::exp(line.slope), 2);
    const QString explained = formatFixed(1 - reached / nullLogLikelihood_, 3);
    QStringList terms;
    for (std::size_t claim = 0; claim < 3; ++claim) {
        const double positive = line.probabilityAt(weeks_[claim]);
        terms << "ln " + formatNumber(labels_[claim] == 1 ? positive : 1 - positive);
    }
    const FigureRow row{
        {{formatFixed(line.intercept, 3), "The log-odds of a claim that is reported at once."},
         {formatFixed(line.slope, 3), "What each week adds to the log-odds."},
         {oddsRatio,
          QString("Odds ratio = exp(slope) = exp(%1) = %2").arg(formatFixed(line.slope, 3), oddsRatio)},
         {text,
          QString("Log-likelihood = the sum over %1 of ln(the probability given to what happened)\n= %2 "
                  "+ … = %3")
              .arg(counted(weeks_.size(), "claim"), terms.join(" + "), text)},
         {explained,
          QString("McFadden's R² = 1 − log-likelihood / that of the best flat line = 1 − %1 / %2 = %3")
              .arg(text, formatFixed(nullLogLikelihood_, 2), explained)}}};
    const double gap = greatestLogLikelihood_ - reached;
    return {{"This curve", {"Intercept", "Slope", "Odds ratio", "Log-likelihood", "McFadden's R²"}, {row}},
            gap < 0.005 ? "This is the top of the hill: no other curve makes these outcomes more likely."
                        : QString("The log-likelihood is %1, which is %2 below the top of the hill.")
                              .arg(text, formatFixed(gap, 2))};
}

Answer LogisticExperiment::answer() {
    const double slope = LogisticExperiment().fitted().slope;
    return {std::exp(slope), 0.05, slope,
            QString("exp(%1) = %2").arg(formatFixed(slope, 3), formatFixed(std::exp(slope), 2))};
}

QString LogisticExperiment::describeStraightLine() const {
    const StraightLine line = straightLine();
    return QString("The straight line gives %1 at week 0 and %2 at week %3, but a probability lies between 0 "
                   "and 1.")
        .arg(formatFixed(line.at(0), 2), formatFixed(line.at(latestWeek), 2), formatNumber(latestWeek));
}

} // namespace claimlens
