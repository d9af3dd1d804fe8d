#include "engine/models/forms/coefficient_table.h"

#include <algorithm>
#include <set>

namespace claimlens {

std::optional<FitCriteria> CoefficientTable::criteria() const {
    std::set<ClassIndex> equations;
    for (const Coefficient& coefficient : coefficients)
        equations.insert(coefficient.outcome);
    const auto penalised = std::ranges::count(coefficients, true, &Coefficient::isPenalised);
    const bool isShrunkThroughout =
        penalised > 0 && penalised == std::ssize(coefficients) - std::ssize(equations);
    if (isShrunkThroughout || coefficients.empty() || coefficients.size() > rows)
        return std::nullopt;
    const auto estimated = static_cast<double>(coefficients.size());
    const double deviance = -2 * logLikelihood;
    return FitCriteria{.residualDegreesOfFreedom = rows - coefficients.size(),
                       .aic = deviance + 2 * estimated,
                       .bic = deviance + std::log(static_cast<double>(rows)) * estimated};
}

} // namespace claimlens
