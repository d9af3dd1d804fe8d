#pragma once

#include "engine/models/regression/curvature.h"

namespace claimlens {

struct NewtonOptions {
    /// The objective is the log-likelihood less half of each penalty times its coefficient squared. An
    /// infinite penalty holds a coefficient at 0.
    std::vector<double> penalties{};
    /// From Likelihood::plainProducts, or null where a Curvature is not affordable.
    const Products* plainProducts = nullptr;
    /// Whether to converge to full precision and keep the curvature at the maximum, for standard errors.
    bool isForTests = true;
    bool stopsAtSeparation = true;
};

struct Maximum {
    std::vector<double> coefficients;
    LikelihoodPoint point{};
    std::shared_ptr<const Curvature> curvature{};
    /// Coefficients that went on growing after the likelihood had stopped, so that they have no maximum.
    std::vector<std::size_t> runaways{};
    bool hasConverged = false;
};

/// Newton's method with step halving. Where the information matrix costs many times what the gradient does,
/// it is renewed only now and then, and limited-memory BFGS corrects it in between.
Maximum maximise(Likelihood& likelihood, const NewtonOptions& options);

} // namespace claimlens
