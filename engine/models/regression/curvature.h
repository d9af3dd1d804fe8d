#pragma once

#include "engine/models/regression/likelihood.h"

#include <memory>

namespace claimlens {

/// A penalised information matrix, factorised. The dummies of one category never meet in a row, so those of
/// the large category are eliminated level by level, and only the other terms need a dense Cholesky factor.
class Curvature {
public:
    /// The block of two equations, where `other` is not above `equation`.
    using BlockSource = std::function<Products(std::size_t equation, std::size_t other)>;

    /// `penalties` add to the diagonal, and an infinite one holds its coefficient where it is.
    Curvature(const Terms& terms, std::size_t equations, const BlockSource& blockOf,
              std::span<const double> penalties, const JobControl& job);
    ~Curvature();

    /// Whether time and memory allow the matrix at all.
    static bool isAffordable(const Terms& terms);
    /// Rough work, in processor cycles, of factorising.
    static double cost(const Terms& terms);

    /// Coefficients whose columns are made up of earlier ones, or empty. They are held like those with an
    /// infinite penalty, which are not listed.
    const std::vector<std::size_t>& dependent() const { return dependent_; }

    /// The inverse times `vector`, with 0 for the coefficients that are held.
    std::vector<double> solve(std::span<const double> vector) const;
    std::vector<double> inverseDiagonal(const JobControl& job) const;

private:
    struct Factors;
    std::unique_ptr<Factors> factors_;
    std::vector<std::size_t> dependent_;
};

} // namespace claimlens
