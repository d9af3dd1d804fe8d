#include "engine/shape/join.h"

#include "engine/core/parallel.h"
#include "engine/shape/join_keys.h"
#include "engine/shape/step_faults.h"

#include <algorithm>

namespace claimlens {
namespace {

QString exampleOfKey(const Table& keys, std::size_t row) {
    QStringList parts;
    for (const auto& column : keys.columns())
        parts << column->name() + " = " + column->text(row);
    return parts.join(", ");
}

/// One for a gap, and then one for each key.
template <class Value>
using ByKey = std::vector<Value>;

template <class Value>
ByKey<Value> chosenByKey(std::span<const Value> values, const KeyCodes& keys, Value gap, bool takesLast) {
    ByKey<Value> chosen(keys.limit + 1, gap);
    for (std::size_t step = 0; step < values.size(); ++step) {
        const std::size_t row = takesLast ? step : values.size() - 1 - step;
        chosen[keys.own[row] + 1] = values[row];
    }
    chosen.front() = gap;
    return chosen;
}

ByKey<double> summarisedByKey(std::span<const double> values, const KeyCodes& keys, JoinSummary summary) {
    ByKey<double> results(keys.limit + 1, missingNumber);
    ByKey<RowIndex> counts(keys.limit + 1);
    for (std::size_t row = 0; row < values.size(); ++row) {
        const double value = values[row];
        if (keys.own[row] == missingCode || std::isnan(value))
            continue;
        double& result = results[keys.own[row] + 1];
        if (counts[keys.own[row] + 1]++ == 0)
            result = value;
        else if (summary == JoinSummary::Least || summary == JoinSummary::Most)
            result = summary == JoinSummary::Least ? std::min(result, value) : std::max(result, value);
        else
            result += value;
    }
    for (std::size_t key = 0; key < results.size(); ++key) {
        const double result = summary == JoinSummary::Mean ? results[key] / counts[key] : results[key];
        results[key] = std::isinf(result) ? missingNumber : result;
    }
    return results;
}

/// Of levels that are as common, the first by name.
ByKey<LevelCode> commonestByKey(const Column& column, const KeyCodes& keys) {
    std::vector<std::pair<LevelCode, LevelCode>> cells;
    for (std::size_t row = 0; row < column.size(); ++row)
        if (keys.own[row] != missingCode && !column.isMissing(row))
            cells.emplace_back(keys.own[row] + 1, column.codes()[row]);
    std::ranges::sort(cells);
    ByKey<LevelCode> commonest(keys.limit + 1, missingCode);
    ByKey<RowIndex> most(keys.limit + 1);
    RowIndex run = 0;
    for (std::size_t place = 0; place < cells.size(); ++place) {
        const auto [key, level] = cells[place];
        run = place > 0 && cells[place - 1] == cells[place] ? run + 1 : 1;
        if (run > most[key] ||
            (run == most[key] && column.levels()[level] < column.levels()[commonest[key]])) {
            most[key] = run;
            commonest[key] = level;
        }
    }
    return commonest;
}

template <class Value>
std::vector<Value> spreadOverRows(const ByKey<Value>& byKey, const KeyCodes& keys) {
    auto values = largeVector<Value>(keys.other.size());
    std::ranges::transform(keys.other, values.begin(), [&](LevelCode key) { return byKey[key + 1]; });
    return values;
}

Column broughtOver(const Column& column, const QString& name, const KeyCodes& keys, JoinSummary summary) {
    const bool takesLast = summary == JoinSummary::Last;
    const bool takesOneRow = takesLast || summary == JoinSummary::First;
    if (column.isCategory()) {
        const auto byKey = takesOneRow ? chosenByKey(column.codes(), keys, missingCode, takesLast)
                                       : commonestByKey(column, keys);
        return Column::ofCodes(name, spreadOverRows(byKey, keys), column.levels());
    }
    const bool isDate = column.type() == ColumnType::Date;
    if (isDate && summary == JoinSummary::Sum)
        summary = JoinSummary::Most;
    const auto byKey = takesOneRow ? chosenByKey(column.numbers(), keys, missingNumber, takesLast)
                                   : summarisedByKey(column.numbers(), keys, summary);
    return (isDate ? Column::ofDates : Column::ofNumbers)(name, spreadOverRows(byKey, keys));
}

QString freeName(const QString& wanted, const QString& mark, const QStringList& taken) {
    const auto isTaken = [&](const QString& name) { return taken.contains(name) || findName(taken, name); };
    QString name = isTaken(wanted) ? QString("%1 (%2)").arg(wanted, mark) : wanted;
    for (int number = 2; isTaken(name); ++number)
        name = QString("%1 (%2 %3)").arg(wanted, mark, QString::number(number));
    return name;
}

[[noreturn]] void refuseRepeats(const JoinStep& step, const KeyMatching& matching) {
    const auto& codes = matching.codes.other;
    const auto first =
        std::ranges::find_if(codes, [&](LevelCode key) { return matching.rowsThere[key + 1] > 1; });
    throw DataError(RepeatedKey{step.file.name(), exampleOfKey(matching.here, first - codes.begin()),
                                matching.rowsThere[*first + 1], matching.counts.repeated});
}

} // namespace

std::vector<JoinedColumn> joinedColumns(const JoinStep& step, QStringList taken) {
    const Table& there = step.file.table();
    std::vector<JoinedColumn> columns = step.columns;
    if (columns.empty()) {
        QStringList names = there.names();
        for (const JoinKey& key : step.keys)
            names.removeOne(there.column(requireStepColumn(there, key.there, true)).name());
        for (const QString& name : names)
            columns.push_back({name});
        if (step.summary)
            columns.push_back({});
    }
    const QString mark = step.file.shortName();
    for (JoinedColumn& column : columns) {
        if (!column.countsMatches())
            column.there = there.column(requireStepColumn(there, column.there, true)).name();
        if (taken.contains(column.name))
            throw DataError(ColumnNameTaken{column.name});
        if (column.name.isEmpty())
            column.name = freeName(column.countsMatches() ? inWords(MatchCountName{mark}, {}) : column.there,
                                   mark, taken);
        taken << column.name;
    }
    return columns;
}

JoinResult join(const Table& here, const JoinStep& step, const JobControl& job) {
    const Table& there = step.file.table();
    const KeyMatching matching = matchKeys(here, there, step.keys);
    if (matching.counts.repeated > 0 && !step.summary)
        refuseRepeats(step, matching);
    const std::vector<JoinedColumn> wanted = joinedColumns(step, here.names());
    JoinResult result{std::vector(wanted.size(), Column::ofNumbers({}, {})), matching.counts};
    parallelFor(wanted.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        const JoinedColumn& column = wanted[index];
        if (column.countsMatches()) {
            const ByKey<double> counts(matching.rowsThere.begin(), matching.rowsThere.end());
            result.columns[index] = Column::ofNumbers(column.name, spreadOverRows(counts, matching.codes));
            return;
        }
        const JoinSummary summary = column.summary.value_or(step.summary.value_or(JoinSummary::First));
        result.columns[index] = broughtOver(there.column(column.there), column.name, matching.codes, summary);
    });
    return result;
}

void refuseUnmatched(const Table& here, const JoinStep& step) {
    const KeyMatching matching = matchKeys(here, step.file.table(), step.keys);
    throw DataError(
        NoKeyMatches{step.file.name(), exampleOfKey(matching.here, 0), exampleOfKey(matching.there, 0)});
}

} // namespace claimlens
