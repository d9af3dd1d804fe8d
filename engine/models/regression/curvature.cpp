#include "engine/models/regression/curvature.h"

#include "engine/core/parallel.h"

#include <Eigen/Core>

#include <type_traits>
#include <utility>

namespace claimlens {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// A column is dependent when the earlier ones leave less than this share of its sum of squares.
constexpr double dependentBelow = 1e-10;
constexpr auto tileColumns = static_cast<Index>(productTile);
constexpr std::size_t mostDenseCoefficients = 2000;
constexpr std::size_t mostCrossEntries = std::size_t{1} << 24U;

/// Lines from this entry on: a column of Eigen's is a line.
template <class Matrix>
auto linesFrom(Matrix& matrix, Index row, Index column) {
    using Value = std::remove_pointer_t<decltype(matrix.data())>;
    return MatrixLines<Value>{matrix.data() + column * matrix.outerStride() + row,
                              static_cast<std::size_t>(matrix.outerStride())};
}

/// tile -= columns times the transpose of their top rows, where `tile` has tileColumns columns. Eigen's own
/// product has no run-time dispatch, and would round differently with the size of the cache.
void subtractProducts(Eigen::Ref<MatrixXd> tile, const Eigen::Ref<const MatrixXd>& columns) {
    constexpr std::size_t rowsPerTask = 24 * productTile;
    constexpr Index columnsAtOnce = 64;
    parallelBlocks(tile.rows(), rowsPerTask, [&](std::size_t begin, std::size_t end) {
        const auto row = static_cast<Index>(begin);
        for (Index from = 0; from < columns.cols(); from += columnsAtOnce) {
            const auto depth = static_cast<std::size_t>(std::min(columnsAtOnce, columns.cols() - from));
            addTileProduct(
                {linesFrom(columns, 0, from), linesFrom(columns, row, from), depth, end - begin, -1},
                linesFrom(tile, row, 0));
        }
    });
}

/// The first steps of Cholesky's method, on the columns of a tall matrix. Eigen's own cannot pass over a
/// column: here one that is dependent, or whose original diagonal is infinite, becomes all zeros.
void factoriseColumns(Eigen::Ref<MatrixXd> panel, const double* originalDiagonal) {
    for (Index column = 0; column < panel.cols(); ++column) {
        auto rest = panel.col(column).tail(panel.rows() - column);
        for (Index earlier = 0; earlier < column; ++earlier)
            rest -= panel(column, earlier) * panel.col(earlier).tail(rest.size());
        if (rest(0) > dependentBelow * originalDiagonal[column])
            rest /= std::sqrt(rest(0));
        else
            rest.setZero();
    }
}

/// Carries `values` through the same steps.
void substituteForwards(const Eigen::Ref<const MatrixXd>& factor, Eigen::Ref<VectorXd> values) {
    for (Index column = 0; column < factor.cols(); ++column) {
        values(column) = factor(column, column) > 0 ? values(column) / factor(column, column) : 0;
        const Index below = factor.rows() - column - 1;
        values.tail(below) -= values(column) * factor.col(column).tail(below);
    }
}

/// The same for each row of `vectors`, whose entries before the tile at `first` are 0.
void substituteRowsForwards(const MatrixXd& factor, MatrixXd& vectors, Index first) {
    for (Index tile = first; tile < factor.cols(); tile += tileColumns) {
        addTileProduct({linesFrom(factor, tile, first), linesFrom(std::as_const(vectors), 0, first),
                        static_cast<std::size_t>(tile - first), static_cast<std::size_t>(vectors.rows()), -1},
                       linesFrom(vectors, 0, tile));
        for (Index column = tile; column < tile + tileColumns; ++column) {
            for (Index earlier = tile; earlier < column; ++earlier)
                vectors.col(column) -= factor(column, earlier) * vectors.col(earlier);
            vectors.col(column) *= factor(column, column) > 0 ? 1 / factor(column, column) : 0;
        }
    }
}

void substituteBackwards(const Eigen::Ref<const MatrixXd>& factor, Eigen::Ref<VectorXd> values) {
    for (Index column = factor.cols(); column-- > 0;) {
        const Index below = factor.rows() - column - 1;
        const double rest = values(column) - factor.col(column).tail(below).dot(values.tail(below));
        values(column) = factor(column, column) > 0 ? rest / factor(column, column) : 0;
    }
}

} // namespace

/// The coefficients of the large category's levels come first, level by level, and then the dense ones.
struct Curvature::Factors {
    Index equations;
    Index termCount;
    Index denseTerms;
    Index levelCount = termCount - denseTerms;
    Index denseSize = equations * denseTerms;
    /// The matrices have whole tiles of dense coefficients, of which the last few are empty.
    Index paddedSize = (denseSize + tileColumns - 1) / tileColumns * tileColumns;
    /// For each level, a column for each equation: the level's own small block, above its dense rows.
    MatrixXd levels = MatrixXd::Zero(equations + paddedSize, levelCount* equations);
    MatrixXd dense = MatrixXd::Zero(paddedSize, paddedSize);

    std::size_t ofDense(Index at) const { return at / denseTerms * termCount + at % denseTerms; }
    std::size_t ofLevel(Index at) const { return at % equations * termCount + denseTerms + at / equations; }
    auto level(Index index) { return levels.middleCols(index * equations, equations); }

    void place(const Products& products, Index equation, Index other) {
        auto block = dense.block(equation * denseTerms, other * denseTerms, denseTerms, denseTerms);
        const Eigen::Map<const MatrixXd> byColumn(products.data(), denseTerms, termCount);
        for (Index term = 0; term < denseTerms; ++term) {
            block.col(term).head(term + 1) = byColumn.col(term).head(term + 1);
            block.row(term).head(term) = byColumn.col(term).head(term).transpose();
        }
        for (Index index = 0; index < levelCount; ++index) {
            const auto sums = byColumn.col(denseTerms + index);
            level(index)(equation, other) = sums(0);
            level(index).col(equation).segment(equations + other * denseTerms, denseTerms) = sums;
            level(index).col(other).segment(equations + equation * denseTerms, denseTerms) = sums;
        }
    }

    /// Adds a finite penalty to `entry`, and returns what the pivot is to be judged against.
    static double penalise(double& entry, double penalty) {
        if (std::isinf(penalty))
            return penalty;
        entry += penalty;
        return entry;
    }

    void factorise(std::span<const double> penalties, const JobControl& job) {
        std::vector<double> diagonal;
        for (Index at = 0; at < levels.cols(); ++at)
            diagonal.push_back(penalise(levels(at % equations, at), penalties[ofLevel(at)]));
        for (Index index = 0; index < levelCount; ++index)
            factoriseColumns(level(index), &diagonal[index * equations]);

        diagonal.clear();
        for (Index at = 0; at < denseSize; ++at)
            diagonal.push_back(penalise(dense(at, at), penalties[ofDense(at)]));
        diagonal.resize(paddedSize);
        for (Index first = 0; first < paddedSize; first += tileColumns) {
            job.throwIfCancelled();
            const Index rows = paddedSize - first;
            auto tile = dense.block(first, first, rows, tileColumns);
            if (levelCount > 0)
                subtractProducts(tile, levels.bottomRows(rows));
            subtractProducts(tile, dense.bottomLeftCorner(rows, first));
            factoriseColumns(tile, &diagonal[first]);
        }
    }
};

Curvature::Curvature(const Terms& terms, std::size_t equations, const BlockSource& blockOf,
                     std::span<const double> penalties, const JobControl& job)
    : factors_(
          std::make_unique<Factors>(Factors{static_cast<Index>(equations), static_cast<Index>(terms.count),
                                            static_cast<Index>(terms.denseCount)})) {
    Factors& factors = *factors_;
    for (std::size_t equation = 0; equation < equations; ++equation) {
        for (std::size_t other = 0; other <= equation; ++other) {
            job.throwIfCancelled();
            Products products = blockOf(equation, other);
            for (std::size_t dummy = terms.width; dummy < terms.denseCount; ++dummy)
                products[dummy * terms.denseCount + dummy] = products[dummy * terms.denseCount];
            factors.place(products, static_cast<Index>(equation), static_cast<Index>(other));
        }
    }
    factors.factorise(penalties, job);

    for (Index at = 0; at < factors.denseSize; ++at)
        if (factors.dense(at, at) == 0)
            dependent_.push_back(factors.ofDense(at));
    for (Index at = 0; at < factors.levels.cols(); ++at)
        if (factors.levels(at % factors.equations, at) == 0)
            dependent_.push_back(factors.ofLevel(at));
    std::erase_if(dependent_, [&](std::size_t index) { return std::isinf(penalties[index]); });
}

Curvature::~Curvature() = default;

bool Curvature::isAffordable(const Terms& terms) {
    const std::size_t dense = terms.equations() * terms.denseCount;
    return dense <= mostDenseCoefficients && dense * terms.coefficientCount() <= mostCrossEntries;
}

double Curvature::cost(const Terms& terms) {
    const auto dense = static_cast<double>(terms.equations() * terms.denseCount);
    return dense * dense * (static_cast<double>(terms.coefficientCount()) - dense * 2 / 3) / 16;
}

std::vector<double> Curvature::solve(std::span<const double> vector) const {
    Factors& factors = *factors_;
    const Index equations = factors.equations;
    std::vector<double> result(vector.begin(), vector.end());
    VectorXd values = VectorXd::Zero(equations + factors.paddedSize);
    const auto passLevels = [&](const auto& substitute) {
        for (Index index = 0; index < factors.levelCount; ++index) {
            for (Index equation = 0; equation < equations; ++equation)
                values(equation) = result[factors.ofLevel(index * equations + equation)];
            substitute(factors.level(index), values);
            for (Index equation = 0; equation < equations; ++equation)
                result[factors.ofLevel(index * equations + equation)] = values(equation);
        }
    };

    for (Index at = 0; at < factors.denseSize; ++at)
        values(equations + at) = vector[factors.ofDense(at)];
    passLevels(substituteForwards);
    substituteForwards(factors.dense, values.tail(factors.paddedSize));
    substituteBackwards(factors.dense, values.tail(factors.paddedSize));
    passLevels(substituteBackwards);
    for (Index at = 0; at < factors.denseSize; ++at)
        result[factors.ofDense(at)] = values(equations + at);
    return result;
}

std::vector<double> Curvature::inverseDiagonal(const JobControl& job) const {
    // Each entry is the squared length of a unit vector after forward substitution.
    Factors& factors = *factors_;
    constexpr Index vectorsAtOnce = 3 * tileColumns;
    std::vector<double> diagonal(factors.equations * factors.termCount);
    parallelBlocks(factors.denseSize, vectorsAtOnce, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        const auto first = static_cast<Index>(begin);
        const auto count = static_cast<Index>(end - begin);
        MatrixXd vectors = MatrixXd::Zero(vectorsAtOnce, factors.paddedSize);
        vectors.block(0, first, count, count).setIdentity();
        substituteRowsForwards(factors.dense, vectors, first);
        for (Index row = 0; row < count; ++row)
            diagonal[factors.ofDense(first + row)] = vectors.row(row).squaredNorm();
    });
    parallelBlocks(factors.levels.cols(), vectorsAtOnce, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        const auto first = static_cast<Index>(begin);
        const auto count = static_cast<Index>(end - begin);
        MatrixXd vectors = MatrixXd::Zero(vectorsAtOnce, factors.paddedSize);
        for (Index at = first; at < first + count; ++at) {
            VectorXd values = VectorXd::Unit(factors.equations + factors.paddedSize, at % factors.equations);
            substituteForwards(factors.level(at / factors.equations), values);
            diagonal[factors.ofLevel(at)] = values.head(factors.equations).squaredNorm();
            vectors.row(at - first) = values.tail(factors.paddedSize).transpose();
        }
        substituteRowsForwards(factors.dense, vectors, 0);
        for (Index row = 0; row < count; ++row)
            diagonal[factors.ofLevel(first + row)] += vectors.row(row).squaredNorm();
    });
    return diagonal;
}

} // namespace claimlens
