#include "engine/lessons/logistic_experiment.h"

#include "engine/core/random.h"
#include "engine/core/text.h"
#include "engine/lessons/lesson_model.h"
#include "engine/models/forms/sum_of_terms.h"

namespace claimlens {

double LogOddsLine::probabilityAt(double x) const {
    return 1 / (1 + std::exp(-intercept - slope * x));
}

LogisticExperiment::LogisticExperiment() {
    constexpr int claimCount = 50;
    constexpr LogOddsLine truth{-3.5, 0.7};
    Random random(5);
    for (int claim = 0; claim < claimCount; ++claim) {
        weeks_.push_back(latestWeek * (claim + 0.5) / claimCount);
        labels_.push_back(random.uniform() < truth.probabilityAt(weeks_.back()) ? 1 : 0);
    }
    const LessonModel model({Table({Column::ofNumbers("Weeks", weeks_)}), labels_}, "logistic", {});
    const CoefficientTable table = model.form<SumOfTerms>().table.value_or(CoefficientTable());
    fitted_ = {table.coefficients[0].estimate, table.coefficients[1].estimate};
    greatestLogLikelihood_ = table.logLikelihood;
    nullLogLikelihood_ = table.nullLogLikelihood;
}

double LogisticExperiment::logLikelihood(const LogOddsLine& line) const {
    double sum = 0;
    for (std::size_t claim = 0; claim < weeks_.size(); ++claim) {
        const double logOdds = line.intercept + line.slope * weeks_[claim];
        sum -= std::log1p(std::exp(labels_[claim] == 1 ? -logOdds : logOdds));
    }
    return sum;
}

std::vector<LogOddsLine> LogisticExperiment::contour(double drop) const {
    constexpr int rays = 90;
    std::vector<LogOddsLine> ring;
    for (int ray = 0; ray <= rays; ++ray) {
        // Lifting the line and turning it about the middle week, since in those terms the hill is round.
        const double angle = 2 * std::numbers::pi * ray / rays;
        const double turn = std::sin(angle) / 2;
        const auto along = [&](double distance) {
            return LogOddsLine{fitted_.intercept + distance * (std::cos(angle) - turn * latestWeek / 2),
                               fitted_.slope + distance * turn};
        };
        // The log-likelihood is concave, so each ray crosses the ring once.
        double inside = 0;
        double outside = 64;
        while (outside - inside > 1e-3) {
            const double middle = (inside + outside) / 2;
            (logLikelihood(along(middle)) > greatestLogLikelihood_ - drop ? inside : outside) = middle;
        }
        ring.push_back(along(inside));
    }
    return ring;
}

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

} // namespace claimlens
