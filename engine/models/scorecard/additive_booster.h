#pragma once

#include "engine/models/boosting/margins.h"
#include "engine/models/scorecard/term_steps.h"

namespace claimlens {

/// A term's log-odds: for each output, a value for each cell.
using TermValues = std::vector<std::vector<float>>;

/// Boosts a sum of curves and pairs. Each round finds the best step in every term, and takes a part of the
/// few that stand out most from chance.
class AdditiveBooster {
public:
    /// `trends` is by feature, as in TermGrid. `rows` must outlive the booster.
    AdditiveBooster(const CellRows& rows, const std::vector<int>& trends, std::uint64_t seed);

    void boost(std::uint32_t rounds, const JobControl& job);
    /// Adds, with no values yet, the pairs that explain most of what the curves leave.
    void addPairs(std::size_t most, const JobControl& job);

    const std::vector<TermGrid>& grids() const { return grids_; }
    const std::vector<TermValues>& values() const { return values_; }
    void setValues(const std::vector<TermValues>& values);
    /// By cell, how much a change in a term's value there would matter to the fitted rows' likelihood.
    std::vector<std::vector<double>> cellWeights();

    const Margins& margins() const { return margins_; }

private:
    void addTerm(TermGrid grid);
    const Bin* cellsOf(std::size_t term) const;
    void drawRows(std::size_t output, double share);
    /// Of the rows that are drawn, by term and cell.
    std::vector<std::vector<GradientSum>> sumGradients(std::size_t output, double share);
    std::vector<TermStep> findSteps(std::size_t output, double share);
    void boostOutput(std::size_t output);
    void addToTerm(std::size_t term, std::size_t output, std::span<const float> change);

    const CellRows& rows_;
    std::uint64_t seed_;
    std::uint64_t draws_ = 0;
    Margins margins_;
    Gradients gradients_;
    Rows drawn_;
    /// The curves come first, from the most promising.
    std::vector<TermGrid> grids_;
    std::vector<TermValues> values_;
    /// By term. Empty for a curve, which has its feature's cells.
    std::vector<CellColumn> pairCells_;
};

} // namespace claimlens
