#pragma once

#include "engine/models/regression/newton.h"

namespace claimlens {

/// The penalty that keeps a coefficient finite. It is that of a normal prior with a standard deviation
/// of 2.5.
inline constexpr double steadyingPenalty = 0.16;

struct EstimationOptions {
    double ridge = 0;
    /// False where only predictions are wanted, which is quicker.
    bool isForTests = true;
};

/// A fitted regression, with numbers in standardised units.
struct Estimate {
    enum class Treatment : std::uint8_t {
        Free,
        Aliased,
        /// Penalised, since its feature alone shows that it has no maximum.
        Unbounded,
        /// Penalised, since it has no maximum together with others.
        Runaway,
    };

    Terms terms;
    Maximum maximum{};
    /// For each coefficient.
    std::vector<Treatment> treatments{};
    double nullLogLikelihood = 0;
    /// The coefficients that are neither intercepts nor aliased.
    std::size_t degreesOfFreedom = 0;
    /// Under either of these, every coefficient but the intercepts is penalised.
    bool isSeparated = false;
    bool isTooLarge = false;
};

/// The sample has at least one row.
Estimate estimateRegression(const Sample& sample, const EstimationOptions& options, const JobControl& job);

} // namespace claimlens
