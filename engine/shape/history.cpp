#include "engine/shape/history.h"

#include "engine/core/parallel.h"
#include "engine/shape/key_codes.h"

#include <algorithm>

namespace claimlens {
namespace {

struct TimedRow {
    double time;
    RowIndex row;
};

/// The rows that have a key and a time, key by key.
struct RowsByKey {
    LargeArray<TimedRow> rows;
    /// For each key, and one more for the end.
    Rows starts;
};

RowsByKey rowsByKey(const HistoryQuery& query) {
    const KeyCodes keys = keyCodesOf(query.keys);
    const auto counts = [&](std::size_t row) {
        return keys.own[row] != missingCode && !std::isnan(query.times[row]);
    };
    RowsByKey byKey{largeArray<TimedRow>(keys.own.size()), largeVector<RowIndex>(keys.limit + 1)};
    for (std::size_t row = 0; row < keys.own.size(); ++row)
        if (counts(row))
            ++byKey.starts[keys.own[row]];
    std::partial_sum(byKey.starts.begin(), byKey.starts.end(), byKey.starts.begin());
    // Filling each key's stretch from its end leaves its start behind.
    for (auto row = static_cast<RowIndex>(keys.own.size()); row-- > 0;)
        if (counts(row))
            byKey.rows[--byKey.starts[keys.own[row]]] = {query.times[row], row};
    return byKey;
}

/// `totals` is working space.
void measureOneKey(const HistoryQuery& query, std::span<TimedRow> rows, std::vector<long double>& totals,
                   std::vector<double>& results) {
    using Measure = HistoryStep::Measure;
    if (query.measure == Measure::Sum) {
        const auto amountOf = [&](const TimedRow& each) {
            return std::isnan(query.amounts[each.row]) ? 0 : query.amounts[each.row];
        };
        // Ties are put in order too, so that a sum is rounded alike however the rows came.
        std::ranges::sort(rows, {},
                          [&](const TimedRow& each) { return std::pair(each.time, amountOf(each)); });
        totals.assign(1, 0);
        for (const TimedRow& each : rows)
            totals.push_back(totals.back() + amountOf(each));
    } else {
        std::ranges::sort(rows, {}, &TimedRow::time);
    }
    // A row's past is rows[oldest] up to, but not including, rows[firstOfTime].
    std::size_t oldest = 0;
    std::size_t firstOfTime = 0;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        const auto [time, row] = rows[place];
        firstOfTime = rows[firstOfTime].time < time ? place : firstOfTime;
        while (rows[oldest].time < time - query.period)
            ++oldest;
        double result = missingNumber;
        if (query.measure == Measure::Count)
            result = static_cast<double>(firstOfTime - oldest);
        else if (query.measure == Measure::Sum)
            result = static_cast<double>(totals[firstOfTime] - totals[oldest]);
        else if (firstOfTime > 0)
            result = time - rows[firstOfTime - 1].time;
        results[row] = std::isinf(result) ? missingNumber : result;
    }
}

} // namespace

std::vector<double> measureHistory(const HistoryQuery& query, const JobControl& job) {
    constexpr std::size_t mostTasks = 256;
    const RowsByKey byKey = rowsByKey(query);
    std::vector<double> results;
    reserveLarge(results, query.times.size());
    results.assign(query.times.size(), missingNumber);
    const std::size_t keyCount = byKey.starts.size() - 1;
    parallelBlocks(keyCount, keyCount / mostTasks + 1, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        std::vector<long double> totals;
        TimedRow* rows = byKey.rows.get();
        for (std::size_t key = begin; key < end; ++key)
            measureOneKey(query, {rows + byKey.starts[key], rows + byKey.starts[key + 1]}, totals, results);
    });
    return results;
}

} // namespace claimlens
