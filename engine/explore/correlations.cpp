#include "engine/explore/correlations.h"

#include "engine/core/parallel.h"
#include "engine/core/value_ranks.h"
#include "engine/explore/spread.h"

#include <algorithm>

namespace claimlens {
namespace {

using CorrelatedValues = std::vector<double>;

/// Gaps stay gaps, and ties share the mean of their ranks.
CorrelatedValues midranksOfFilled(CorrelatedValues values) {
    const Rows filled = rowsWhere(values.size(), [&](RowIndex row) { return !std::isnan(values[row]); });
    const ValueRanks ranks = rankValues(gather(values, filled));
    std::size_t place = 0;
    for (const std::size_t end : ranks.runEnds)
        for (const double rank = static_cast<double>(place + end) / 2; place < end; ++place)
            values[filled[ranks.order[place]]] = rank;
    return values;
}

double pearsonOfFilled(const CorrelatedValues& x, const CorrelatedValues& y) {
    // Measured from the first pair, so that large values with a small spread lose no digits.
    std::size_t first = 0;
    while (first < x.size() && std::isnan(x[first] + y[first]))
        ++first;
    double count = 0;
    double sumX = 0;
    double sumY = 0;
    double squaresX = 0;
    double squaresY = 0;
    double products = 0;
    for (std::size_t row = first; row < x.size(); ++row) {
        const double fromX = x[row] - x[first];
        const double fromY = y[row] - y[first];
        if (std::isnan(fromX + fromY))
            continue;
        ++count;
        sumX += fromX;
        sumY += fromY;
        squaresX += fromX * fromX;
        squaresY += fromY * fromY;
        products += fromX * fromY;
    }
    const double spreads = std::sqrt((count * squaresX - sumX * sumX) * (count * squaresY - sumY * sumY));
    return spreads > 0 ? std::clamp((count * products - sumX * sumY) / spreads, -1.0, 1.0) : missingNumber;
}

/// Of columns that are already ranks. Where their gaps differ, the rows that are left are ranked again.
double spearmanOfFilled(const CorrelatedValues& x, const CorrelatedValues& y) {
    if (std::ranges::equal(x, y, [](double a, double b) { return std::isnan(a) == std::isnan(b); }))
        return pearsonOfFilled(x, y);
    const Rows both = rowsWhere(x.size(), [&](RowIndex row) { return !std::isnan(x[row] + y[row]); });
    return pearsonOfFilled(midranksOfFilled(gather(x, both)), midranksOfFilled(gather(y, both)));
}

void correlate(Correlations& found, const Table& table, const Rows& rows, const JobControl& job) {
    const bool ranks = found.method == CorrelationMethod::Spearman;
    const std::size_t count = found.columns.size();
    std::vector<CorrelatedValues> columns(count);
    parallelFor(count, [&](std::size_t index) {
        job.throwIfCancelled();
        columns[index] = gather(table.column(found.columns[index]).numbers(), rows);
        if (ranks)
            columns[index] = midranksOfFilled(std::move(columns[index]));
    });
    found.values.assign(count * count, missingNumber);
    parallelFor(count, [&](std::size_t one) {
        for (std::size_t other = 0; other <= one; ++other) {
            job.throwIfCancelled();
            const double value = (ranks ? spearmanOfFilled : pearsonOfFilled)(columns[one], columns[other]);
            found.values[one * count + other] = value;
            found.values[other * count + one] = value;
        }
    });
}

std::vector<std::size_t> mostCorrelated(const Exploration& exploration, std::vector<std::size_t> columns,
                                        std::size_t wanted, const JobControl& job) {
    constexpr std::size_t mostTried = 400;
    constexpr std::size_t sampleSize = 2000;
    columns.resize(std::min(columns.size(), mostTried));
    Correlations trial{.columns = columns};
    const Rows sample = gather(exploration.rows, sampleRows(exploration.rows.size(), sampleSize, 1));
    correlate(trial, exploration.table(), sample, job);
    std::vector<double> closest(columns.size());
    for (std::size_t one = 0; one < columns.size(); ++one)
        for (std::size_t other = 0; other < columns.size(); ++other)
            if (one != other)
                closest[one] = std::fmax(closest[one], std::abs(trial.at(one, other)));
    Rows order = allRows(columns.size());
    std::ranges::stable_sort(order, std::greater(), [&](RowIndex index) { return closest[index]; });
    order.resize(wanted);
    std::ranges::sort(order);
    return gather(columns, order);
}

} // namespace

Correlations correlationsOf(const Exploration& exploration, CorrelationMethod method, const JobControl& job) {
    constexpr std::size_t mostShown = 18;
    const std::vector<std::size_t> columns = numberColumnsOf(exploration);
    Correlations found{
        method, columns.size() > mostShown ? mostCorrelated(exploration, columns, mostShown, job) : columns,
        columns.size()};
    correlate(found, exploration.table(), exploration.rows, job);
    return found;
}

} // namespace claimlens
