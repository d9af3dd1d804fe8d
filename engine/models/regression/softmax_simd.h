#pragma once

#include "engine/models/regression/products_simd.h"

#include <array>

namespace claimlens {

using PanelValues = std::array<double, rowsPerPanel>;

/// The outcomes of a panel's rows. Past the last row, no class is a row's own and its weight is 0.
struct PanelOutcomes {
    /// Each row's own class, as its place among the equations' classes, or -1.
    PanelValues places;
    PanelValues weights;
};

/// What each row adds to the likelihood: its probability is exp(ownLogOdds) / total.
struct PanelFit {
    /// Against the row's likeliest class.
    PanelValues ownLogOdds;
    PanelValues totals;
    /// The rows whose own class is not strictly the likeliest.
    std::size_t wrong = 0;
};

/// The first class's log-odds are 0. Turns those of the others into probabilities, and writes their weighted
/// residuals. The results are the same to the last bit on every vector target.
PanelFit fitPanel(const PanelOutcomes& outcomes, std::span<PanelValues> logOdds, PanelValues* residuals);

} // namespace claimlens
