#pragma once

#include "engine/decide/losses.h"
#include "engine/table/table.h"

#include <functional>

namespace claimlens {

struct CostColumnIsNoNumber {
    QString name;
    ColumnType type;
};
QString inWords(const CostColumnIsNoNumber& fact, const Wording& wording);

struct CostColumnHasGap {
    QString name;
    RowIndex row;
};
QString inWords(const CostColumnHasGap& fact, const Wording& wording);

/// A cost column's values for some claims.
struct CostColumn {
    std::vector<double> values;
    /// Leaving signs aside.
    double largest = 0;
};
using CostAmounts = std::shared_ptr<const CostColumn>;

/// Throws DataError if the column is no number, or has a gap in these rows.
CostAmounts costAmountsOf(const Column& column, std::span<const RowIndex> rows);

/// A loss matrix with its columns filled in for some claims, which are then known by their place among
/// `rows`.
class ClaimLosses {
public:
    struct Cell {
        double fixed;
        double share;
        const double* amounts;
        /// 0 for a fixed loss, which then needs no branch.
        std::size_t stride;
    };

    /// Throws DataError if a column is absent, is no number, or has a gap in these rows.
    ClaimLosses(const LossMatrix& losses, const Table& table, std::span<const RowIndex> rows);
    /// With amounts that are already gathered, by the column's name.
    ClaimLosses(const LossMatrix& losses, const std::function<CostAmounts(const QString&)>& amountsOf);
    /// For a matrix of fixed amounts.
    explicit ClaimLosses(const LossMatrix& losses) : ClaimLosses(losses, {}, {}) {}

    const LossMatrix& matrix() const { return matrix_; }
    /// In the matrix's order.
    std::span<const Cell> cells() const { return cells_; }
    /// No claim's regrets come to more than this, leaving signs aside.
    double regretBound() const { return regretBound_; }

    double at(std::size_t actual, std::size_t decided, std::size_t claim) const {
        const Cell& cell = cells_[actual * matrix_.classCount() + decided];
        return cell.fixed + cell.share * cell.amounts[claim * cell.stride];
    }
    Regrets regrets(std::size_t claim) const {
        return {at(0, 1, claim) - at(0, 0, claim), at(1, 0, claim) - at(1, 1, claim)};
    }
    double expected(std::span<const double> probabilities, std::size_t decided, std::size_t claim) const;

private:
    LossMatrix matrix_;
    std::vector<Cell> cells_;
    std::vector<CostAmounts> amounts_;
    double regretBound_ = 0;
};

} // namespace claimlens
