#include "engine/pipeline/matching/expected_file.h"

#include "engine/core/parallel.h"
#include "engine/prepare/words/prose.h"

#include <algorithm>

namespace claimlens {
namespace {

double quantileAmong(std::vector<double>& values, double share) {
    const auto place =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, place);
    return *place;
}

std::optional<UsualNumbers> usualNumbersOf(const Column& column, std::span<const RowIndex> rows) {
    constexpr double rareShare = UsualNumbers::rareShare;
    // Short of ten, so that a column in tenths is beyond it more often than not.
    constexpr double manyTimes = 8;
    UsualNumbers usual{.least = HUGE_VAL, .most = -HUGE_VAL};
    std::vector<double> sizes;
    for (const RowIndex row : rows) {
        const double value = column.numbers()[row];
        if (std::isnan(value))
            continue;
        usual.least = std::min(usual.least, value);
        usual.most = std::max(usual.most, value);
        if (value != 0)
            sizes.push_back(std::abs(value));
    }
    if (usual.least >= usual.most)
        return std::nullopt;
    usual.isFlag = usual.least == 0 && std::ranges::all_of(sizes, [](double size) { return size == 1; });
    usual.medianSize = quantileAmong(sizes, 0.5);
    usual.tinySize = std::min(usual.medianSize / manyTimes, quantileAmong(sizes, rareShare));
    usual.hugeSize = std::max(usual.medianSize * manyTimes, quantileAmong(sizes, 1 - rareShare));
    return usual;
}

void describeUsualLevels(ExpectedColumn& expected, const Column& column, std::span<const RowIndex> rows) {
    constexpr std::size_t rareBelow = 5;
    constexpr double commonShare = 0.1;
    constexpr std::size_t fewestIdentifiers = 50;
    const auto levelCount = static_cast<std::size_t>(column.levels().size());
    if ((levelCount >= fewestIdentifiers && 2 * levelCount > column.size()) || isProse(column, rows))
        return;
    expected.levels = column.levels();
    std::vector<std::size_t> counts(levelCount);
    for (const RowIndex row : rows)
        if (!column.isMissing(row))
            ++counts[column.codes()[row]];
    for (qsizetype level = 0; level < column.levels().size(); ++level) {
        if (counts[level] < rareBelow) {
            expected.rareCount += counts[level];
            expected.rareLevels << column.levels()[level];
        } else if (static_cast<double>(counts[level]) >= commonShare * static_cast<double>(rows.size())) {
            expected.commonLevels << column.levels()[level];
        }
    }
}

ImportOptions lastingOptions(const Table& table, const ImportOptions& options, const ImportReport& report) {
    ImportOptions lasting;
    lasting.encoding = options.encoding;
    lasting.keepAllRows = options.keepAllRows;
    if (options.headerLine == noHeader)
        lasting.headerLine = noHeader;
    for (const auto& column : table.columns()) {
        const auto shown = report.conventions.find(column->name());
        ColumnConventions conventions =
            shown == report.conventions.end() ? ColumnConventions() : shown->second;
        // A column that never needed a decimal mark or a date order has that of its file.
        if (!conventions.decimalMark && column->type() == ColumnType::Number)
            conventions.decimalMark = options.decimalMark ? options.decimalMark : report.decimalMark;
        if (!conventions.dateOrder && column->type() == ColumnType::Date)
            conventions.dateOrder = options.dateOrder ? options.dateOrder : report.dateOrder;
        lasting.columns[column->name()].conventions = conventions;
    }
    for (const auto& [name, chosen] : options.columns)
        if (const auto index = table.find(name))
            lasting.columns[table.column(*index).name()].missingMarkers = chosen.missingMarkers;
    return lasting;
}

} // namespace

ExpectedColumn ExpectedColumn::of(const Column& column, std::span<const RowIndex> rows) {
    ExpectedColumn expected{.name = column.name(), .type = column.type(), .rowCount = rows.size()};
    expected.gapCount = std::ranges::count_if(rows, [&](RowIndex row) { return column.isMissing(row); });
    if (column.isCategory())
        describeUsualLevels(expected, column, rows);
    else if (column.type() == ColumnType::Number)
        expected.numbers = usualNumbersOf(column, rows);
    return expected;
}

ExpectedFile ExpectedFile::of(const Table& table, const ImportOptions& options, const ImportReport& report,
                              const QStringList& names, std::span<const RowIndex> rows,
                              const JobControl& job) {
    ExpectedFile expected{lastingOptions(table, options, report), std::vector<ExpectedColumn>(names.size())};
    const QStringList all = table.names();
    parallelFor(expected.columns.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        const Column& column = table.column(requireName(all, names[static_cast<qsizetype>(index)]));
        expected.columns[index] = ExpectedColumn::of(column, rows);
    });
    return expected;
}

void ExpectedFile::takeAsText(const QStringList& names) {
    for (ExpectedColumn& expected : columns) {
        if (names.contains(expected.name)) {
            expected.levels.clear();
            expected.commonLevels.clear();
        }
    }
}

ColumnConventions ExpectedFile::conventionsOf(const QString& column) const {
    const auto found = options.columns.find(column);
    return found == options.columns.end() ? ColumnConventions()
                                          : found->second.conventions.value_or(ColumnConventions());
}

} // namespace claimlens
