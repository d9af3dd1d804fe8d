#include "engine/decide/ranked_costs.h"

#include "engine/decide/priced_claims.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

ClassIndex actualClassOfCell(std::size_t cell) {
    return static_cast<ClassIndex>(cell / 2);
}

/// The cost of flagging claims with these counts and amounts, less a part that no threshold changes.
double costOfFlagged(const BinaryCounts& counts, const std::array<double, 4>& amounts,
                     const LossMatrix& losses) {
    double cost = costOf(counts, losses);
    // A review takes a claim out of the first cell of its row and into the second.
    for (std::size_t cell = 0; cell < amounts.size(); ++cell)
        cost += (cell % 2 == 0 ? -1 : 1) * losses.cells()[cell].share * amounts[cell];
    return cost;
}

double thresholdBelow(const Ranking& ranking, std::size_t vertex) {
    if (vertex == 0 || vertex + 1 == ranking.vertexCount())
        return vertex == 0 ? flagNothing : flagEverything;
    // Halfway to the next score, since other claims' scores will fall a little to either side of these.
    const double below = ranking.thresholdOf(vertex + 1);
    return std::max(std::midpoint(below, ranking.thresholdOf(vertex)), std::nextafter(below, flagNothing));
}

} // namespace

RankedCosts::CellColumns RankedCosts::columnsOf(const LossMatrix& losses, const Table& table) {
    CellColumns columns;
    for (std::size_t cell = 0; cell < columns.size(); ++cell)
        if (const Loss& loss = losses.cells()[cell]; loss.varies())
            columns[cell] = table.columns()[table.indexOf(loss.column)];
    return columns;
}

RankedCosts::RankedCosts(ScoredClaims scored, CellColumns columns)
    : scored_(std::move(scored)), columns_(std::move(columns)) {
    constexpr std::size_t claimsAStretch = 128;
    const Ranking& ranking = scored_.ranking();
    stretches_.push_back({0, ranking.countsAt(0), {}, {}});
    for (std::size_t vertex = 1; vertex < ranking.vertexCount(); ++vertex)
        if (ranking.flaggedAt(vertex) >= ranking.flaggedAt(stretches_.back().endVertex) + claimsAStretch ||
            vertex + 1 == ranking.vertexCount())
            stretches_.push_back({vertex, ranking.countsAt(vertex), {}, {}});
    for (std::size_t cell = 0; cell < columns_.size(); ++cell) {
        if (!columns_[cell])
            continue;
        const CostAmounts amounts = costAmountsOf(*columns_[cell], scored_.rows());
        double sum = 0;
        std::size_t place = 0;
        for (Stretch& stretch : stretches_) {
            for (; place < ranking.flaggedAt(stretch.endVertex); ++place) {
                const RowIndex claim = ranking.order()[place];
                const double amount =
                    (scored_.labels()[claim] == actualClassOfCell(cell)) * amounts->values[claim];
                sum += amount;
                stretch.sizes[cell] += std::abs(amount);
            }
            stretch.amounts[cell] = sum;
        }
    }
}

void RankedCosts::addAmounts(CellSums& amounts, std::size_t begin, std::size_t end) const {
    for (std::size_t cell = 0; cell < columns_.size(); ++cell) {
        if (!columns_[cell])
            continue;
        for (const RowIndex claim : std::span(scored_.ranking().order()).subspan(begin, end - begin))
            amounts[cell] += (scored_.labels()[claim] == actualClassOfCell(cell)) *
                             columns_[cell]->numbers()[scored_.rows()[claim]];
    }
}

double RankedCosts::effectOfTop(std::size_t count, const LossMatrix& losses) const {
    const Ranking& ranking = scored_.ranking();
    const auto endOf = [&](const Stretch& stretch) { return ranking.flaggedAt(stretch.endVertex); };
    const Stretch& last = *std::prev(std::ranges::upper_bound(stretches_, count, {}, endOf));
    CellSums amounts = last.amounts;
    addAmounts(amounts, endOf(last), count);
    return costOfFlagged(ranking.countsOfTop(count), amounts, losses) -
           costOfFlagged(ranking.countsOfTop(0), {}, losses);
}

RankedCosts::PricedVertex RankedCosts::cheapestInside(const Stretch& before, const Stretch& stretch,
                                                      const LossMatrix& losses) const {
    const Ranking& ranking = scored_.ranking();
    PricedVertex best{std::numeric_limits<double>::infinity(), 0};
    CellSums amounts = before.amounts;
    for (std::size_t vertex = before.endVertex + 1; vertex < stretch.endVertex; ++vertex) {
        addAmounts(amounts, ranking.flaggedAt(vertex - 1), ranking.flaggedAt(vertex));
        best = std::min(best, {costOfFlagged(ranking.countsAt(vertex), amounts, losses), vertex});
    }
    return best;
}

double RankedCosts::cheapestThreshold(const LossMatrix& losses) const {
    std::vector<double> costs;
    costs.reserve(stretches_.size());
    for (const Stretch& stretch : stretches_)
        costs.push_back(costOfFlagged(stretch.counts, stretch.amounts, losses));
    const auto cheapestEnd = std::ranges::min_element(costs);
    PricedVertex best{*cheapestEnd, stretches_[cheapestEnd - costs.begin()].endVertex};

    const Regrets regrets = Regrets::of(losses);
    for (std::size_t index = 1; index < stretches_.size(); ++index) {
        const Stretch& before = stretches_[index - 1];
        const Stretch& stretch = stretches_[index];
        // No path between the two ends can dip lower than one that makes all its falls first.
        double travel =
            std::abs(regrets.falseAlarm) * static_cast<double>(stretch.counts.fp - before.counts.fp) +
            std::abs(regrets.missedClaim) * static_cast<double>(stretch.counts.tp - before.counts.tp);
        for (std::size_t cell = 0; cell < columns_.size(); ++cell)
            travel += std::abs(losses.cells()[cell].share) * stretch.sizes[cell];
        const double floor = (costs[index - 1] + costs[index] - travel) / 2;
        constexpr double rounding = 1e-9;
        if (floor <= best.cost + rounding * (std::abs(best.cost) + travel))
            best = std::min(best, cheapestInside(before, stretch, losses));
    }
    return thresholdBelow(scored_.ranking(), best.vertex);
}

} // namespace claimlens
