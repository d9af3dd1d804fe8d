#pragma once

#include "engine/decide/losses.h"
#include "engine/evaluate/scored_claims.h"
#include "engine/table/table.h"

#include <array>
#include <tuple>

namespace claimlens {

/// What flagging the top of a ranking costs, under any losses of two classes that draw on the same columns.
/// The ranking is cut into stretches whose amounts are summed once. Those sums give the cost at each
/// stretch's ends and a floor under the costs inside it, so few stretches ever need to be entered.
class RankedCosts {
public:
    /// The column of each cell of the loss matrix, or null for a fixed cell.
    using CellColumns = std::array<std::shared_ptr<const Column>, 4>;
    static CellColumns columnsOf(const LossMatrix& losses, const Table& table);

    /// Throws DataError if a column is no number, or has a gap in these claims.
    RankedCosts(ScoredClaims scored, CellColumns columns);

    /// What reviewing the top `count` claims adds to the cost of reviewing none.
    double effectOfTop(std::size_t count, const LossMatrix& losses) const;
    /// The highest, if several tie.
    double cheapestThreshold(const LossMatrix& losses) const;

private:
    /// A value for each cell, from the claims of that cell's actual class.
    using CellSums = std::array<double, 4>;

    /// From the vertex at which the stretch before it ends.
    struct Stretch {
        std::size_t endVertex;
        /// Of all the claims that are flagged at its end.
        BinaryCounts counts;
        CellSums amounts;
        /// The sum of its own amounts' absolute values.
        CellSums sizes;
    };

    struct PricedVertex {
        double cost;
        std::size_t vertex;

        bool operator<(const PricedVertex& other) const {
            return std::tie(cost, vertex) < std::tie(other.cost, other.vertex);
        }
    };

    void addAmounts(CellSums& amounts, std::size_t begin, std::size_t end) const;
    PricedVertex cheapestInside(const Stretch& before, const Stretch& stretch,
                                const LossMatrix& losses) const;

    ScoredClaims scored_;
    CellColumns columns_;
    /// The first is empty, and ends where nothing is flagged.
    std::vector<Stretch> stretches_;
};

} // namespace claimlens
