#include "engine/lessons/logistic_experiment.h"

#include "engine/core/random.h"
#include "engine/lessons/lesson_model.h"
#include "engine/models/forms/sum_of_terms.h"

namespace claimlens {
namespace {

/// The normal equations of a weighted straight line, which give both least squares and a step of Newton's.
struct WeightedSums {
    double weights = 0;
    double weightedX = 0;
    double weightedSquares = 0;
    double targets = 0;
    double targetsByX = 0;

    void add(double x, double weight, double target) {
        weights += weight;
        weightedX += weight * x;
        weightedSquares += weight * x * x;
        targets += target;
        targetsByX += target * x;
    }

    StraightLine solved() const {
        const double slope = (weights * targetsByX - weightedX * targets) /
                             (weights * weightedSquares - weightedX * weightedX);
        return {(targets - slope * weightedX) / weights, slope};
    }
};

} // namespace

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

StraightLine LogisticExperiment::straightLine() const {
    WeightedSums sums;
    for (std::size_t claim = 0; claim < weeks_.size(); ++claim)
        sums.add(weeks_[claim], 1, labels_[claim]);
    return sums.solved();
}

LogOddsLine LogisticExperiment::newtonStepFrom(const LogOddsLine& line) const {
    WeightedSums sums;
    for (std::size_t claim = 0; claim < weeks_.size(); ++claim) {
        const double probability = line.probabilityAt(weeks_[claim]);
        sums.add(weeks_[claim], probability * (1 - probability), labels_[claim] - probability);
    }
    const StraightLine step = sums.solved();
    // Far from the top a whole step can overshoot, so it is halved until it climbs.
    constexpr int mostHalvings = 40;
    for (int halvings = 0; halvings < mostHalvings; ++halvings) {
        const LogOddsLine next{line.intercept + std::ldexp(step.intercept, -halvings),
                               line.slope + std::ldexp(step.slope, -halvings)};
        if (logLikelihood(next) > logLikelihood(line))
            return next;
    }
    return line;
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

} // namespace claimlens
