#include "engine/models/regression/newton.h"

#include <algorithm>
#include <cmath>
#include <deque>

namespace claimlens {
namespace {

using Vector = std::vector<double>;

constexpr int mostSteps = 400;
constexpr std::size_t stepsRemembered = 20;
constexpr int mostHalvings = 30;
/// In log-odds. No step moves a coefficient further than this, or than its own size if that is more.
constexpr double longStep = 4;
/// The climb ends when a step promises less than this gain in log-likelihood.
constexpr double gainForTests = 1e-12;
constexpr double gainForScores = 1e-4;
/// A coefficient is running away if, where the likelihood is this flat, it still moves the log-odds this far.
constexpr double gainWhenFlat = 1e-5;
constexpr double runawayStep = 0.1;
/// A fall in the objective by this share of it is only rounding.
constexpr double roundingShare = 1e-13;

double dotOf(const Vector& a, const Vector& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Vector plusMultiple(Vector sum, double factor, const Vector& other) {
    for (std::size_t index = 0; index < sum.size(); ++index)
        sum[index] += factor * other[index];
    return sum;
}

class Climb {
public:
    Climb(Likelihood& likelihood, const NewtonOptions& options)
        : likelihood_(likelihood), terms_(likelihood.terms()),
          options_(options), at_{Vector(terms_.coefficientCount())} {
        const Vector& totals = likelihood.classTotals();
        for (std::size_t equation = 0; equation < terms_.equations(); ++equation)
            at_.coefficients[terms_.indexOf(equation, 0)] = std::log(totals[equation + 1] / totals[0]);
        at_.point = likelihood.at(at_.coefficients);
        startCurvature();
    }

    Maximum run() {
        // A gain of g puts the coefficients within about sqrt(g) standard errors of the maximum.
        const double tolerance = options_.isForTests && at_.curvature ? gainForTests : gainForScores;
        for (int step = 0; step < mostSteps; ++step) {
            if (options_.stopsAtSeparation && at_.point.classifiesAll)
                break;
            const Vector gradient = penalisedGradient();
            Vector direction = directionFrom(gradient);
            const bool looksDone = dotOf(gradient, direction) < tolerance;
            if (!isFresh_ && at_.curvature && (looksDone ? options_.isForTests : renewalIsDue())) {
                renewCurvature();
                direction = directionFrom(gradient);
            }
            const double gain = dotOf(gradient, direction);
            if (isFresh_ && findsRunaways(direction, gain))
                break;
            at_.hasConverged = gain < tolerance && suspects_.empty();
            if (at_.hasConverged || !advance(direction, gradient))
                break;
        }
        return std::move(at_);
    }

private:
    struct Correction {
        Vector step;
        Vector gradientFall;
    };

    /// With the intercepts alone, every row has the same probabilities, and so the same weight.
    void startCurvature() {
        const Vector& totals = likelihood_.classTotals();
        const double all = std::accumulate(totals.begin(), totals.end(), 0.0);
        const auto weightOf = [&](std::size_t equation, std::size_t other) {
            return totals[equation + 1] / all * ((equation == other ? 1 : 0) - totals[other + 1] / all);
        };
        if (options_.plainProducts) {
            const auto blockOf = [&](std::size_t equation, std::size_t other) {
                const Products& plain = *options_.plainProducts;
                return plusMultiple(Products(plain.size()), weightOf(equation, other), plain);
            };
            at_.curvature = std::make_shared<Curvature>(terms_, terms_.equations(), blockOf,
                                                        options_.penalties, likelihood_.job());
            isFresh_ = true;
            return;
        }
        Vector squares(terms_.count, all);
        for (const FeatureTerms& feature : terms_.features)
            for (std::size_t level = 0; level < feature.levelRows.size(); ++level)
                if (level != feature.reference)
                    squares[feature.terms[level]] = static_cast<double>(feature.levelRows[level]);
        for (std::size_t index = 0; index < terms_.coefficientCount(); ++index)
            diagonal_.push_back(squares[index % terms_.count] *
                                    weightOf(index / terms_.count, index / terms_.count) +
                                options_.penalties[index]);
    }

    bool renewalIsDue() const {
        const auto equations = static_cast<double>(terms_.equations());
        const double cost =
            equations * (equations + 1) / 2 * likelihood_.productsCost() + Curvature::cost(terms_);
        return !suspects_.empty() || stepsSinceRenewal_ * likelihood_.gradientCost() >= 2 * cost;
    }

    void renewCurvature() {
        at_.curvature.reset();
        at_.curvature = std::make_shared<Curvature>(terms_, terms_.equations(),
                                                    std::bind_front(&Likelihood::information, &likelihood_),
                                                    options_.penalties, likelihood_.job());
        corrections_.clear();
        stepsSinceRenewal_ = 0;
        isFresh_ = true;
    }

    double objective(const Vector& coefficients, const LikelihoodPoint& point) const {
        double value = point.logLikelihood;
        for (std::size_t index = 0; index < coefficients.size(); ++index)
            if (coefficients[index] != 0)
                value -= options_.penalties[index] * coefficients[index] * coefficients[index] / 2;
        return value;
    }

    Vector penalisedGradient() const {
        Vector gradient = at_.point.gradient;
        for (std::size_t index = 0; index < gradient.size(); ++index) {
            const double penalty = options_.penalties[index];
            gradient[index] = std::isinf(penalty) ? 0 : gradient[index] - penalty * at_.coefficients[index];
        }
        return gradient;
    }

    Vector directionFrom(Vector vector) const {
        Vector shares(corrections_.size());
        for (std::size_t index = corrections_.size(); index-- > 0;) {
            const auto& [step, fall] = corrections_[index];
            shares[index] = dotOf(step, vector) / dotOf(step, fall);
            vector = plusMultiple(std::move(vector), -shares[index], fall);
        }
        vector = at_.curvature ? at_.curvature->solve(vector) : solveByDiagonal(std::move(vector));
        for (std::size_t index = 0; index < corrections_.size(); ++index) {
            const auto& [step, fall] = corrections_[index];
            const double share = shares[index] - dotOf(fall, vector) / dotOf(step, fall);
            vector = plusMultiple(std::move(vector), share, step);
        }
        return vector;
    }

    /// The diagonal is that of the start, and a close fit is far flatter, so it is scaled to suit the last
    /// step.
    Vector solveByDiagonal(Vector vector) const {
        double scale = 1;
        if (!corrections_.empty()) {
            const auto& [step, fall] = corrections_.back();
            Vector expectedStep(fall.size());
            std::ranges::transform(fall, diagonal_, expectedStep.begin(), std::divides());
            scale = dotOf(step, fall) / dotOf(expectedStep, fall);
        }
        for (std::size_t index = 0; index < vector.size(); ++index)
            vector[index] *= scale / diagonal_[index];
        return vector;
    }

    /// Near a maximum, Newton's steps shrink at once. On the way to infinity they stay the same size.
    bool findsRunaways(const Vector& direction, double gain) {
        std::vector<std::size_t> moving;
        for (const FeatureTerms& feature : terms_.features)
            for (const Term term : feature.terms)
                for (std::size_t equation = 0; equation < terms_.equations() && term != noTerm; ++equation)
                    if (gain < gainWhenFlat &&
                        std::abs(direction[terms_.indexOf(equation, term)]) * feature.reach > runawayStep)
                        moving.push_back(terms_.indexOf(equation, term));
        at_.runaways = at_.curvature->dependent();
        if (!suspects_.empty() || !at_.runaways.empty())
            at_.runaways.insert(at_.runaways.end(), moving.begin(), moving.end());
        suspects_ = std::move(moving);
        return !at_.runaways.empty();
    }

    /// A whole step can throw a rare level so far past its maximum that its probabilities round to 0 or 1,
    /// while the other terms still gain. No curvature is left there to find the way back.
    double safeShareOf(const Vector& direction) const {
        double share = 1;
        for (std::size_t index = 0; index < direction.size(); ++index) {
            const double allowed = std::max(longStep, std::abs(at_.coefficients[index]));
            share = std::min(share, allowed / std::max(allowed, std::abs(direction[index])));
        }
        return share;
    }

    /// Returns false if no step in this direction is any better.
    bool advance(const Vector& direction, const Vector& gradient) {
        const double before = objective(at_.coefficients, at_.point);
        const double share = safeShareOf(direction);
        for (int halvings = 0; halvings < mostHalvings; ++halvings) {
            Vector next = plusMultiple(at_.coefficients, std::ldexp(share, -halvings), direction);
            LikelihoodPoint point = likelihood_.at(next);
            ++stepsSinceRenewal_;
            if (objective(next, point) >= before - roundingShare * std::abs(before)) {
                Vector step = plusMultiple(next, -1, at_.coefficients);
                at_.coefficients = std::move(next);
                at_.point = std::move(point);
                remember({std::move(step), plusMultiple(gradient, -1, penalisedGradient())});
                isFresh_ = false;
                return true;
            }
        }
        return false;
    }

    void remember(Correction correction) {
        if (dotOf(correction.step, correction.gradientFall) > 0)
            corrections_.push_back(std::move(correction));
        if (corrections_.size() > stepsRemembered)
            corrections_.pop_front();
    }

    Likelihood& likelihood_;
    const Terms& terms_;
    const NewtonOptions& options_;
    Maximum at_;
    /// Stands in for a curvature that is not affordable.
    Vector diagonal_;
    std::deque<Correction> corrections_;
    std::vector<std::size_t> suspects_;
    int stepsSinceRenewal_ = 0;
    /// Whether the curvature is that of the present coefficients.
    bool isFresh_ = false;
};

} // namespace

Maximum maximise(Likelihood& likelihood, const NewtonOptions& options) {
    return Climb(likelihood, options).run();
}

} // namespace claimlens
