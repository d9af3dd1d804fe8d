#include "engine/table/read/read_table.h"

#include "engine/table/read/cells/cell_text.h"
#include "engine/table/read/columns/column_builder.h"
#include "engine/table/read/columns/settle.h"
#include "engine/table/read/faults.h"

#include <QHash>

namespace claimlens {
namespace reading {
namespace {

[[noreturn]] void refuseConversion(const Column& column, ColumnType type, std::size_t row) {
    throw DataError(UnconvertibleCell{column.name(), type, row + 1, column.text(row)});
}

Column valuesToCategory(const Column& column) {
    QHash<double, LevelCode> known;
    QHash<QString, LevelCode> knownTexts;
    QStringList levels;
    std::vector<LevelCode> codes(column.size(), missingCode);
    for (std::size_t row = 0; row < column.size(); ++row) {
        if (column.isMissing(row))
            continue;
        auto found = known.constFind(column.numbers()[row]);
        if (found == known.constEnd()) {
            const QString text = column.text(row);
            auto code = static_cast<LevelCode>(levels.size());
            // Moments within one second are spelt alike.
            if (column.type() == ColumnType::Date)
                code = *knownTexts.insert(text, knownTexts.value(text, code));
            if (code == levels.size())
                levels << text;
            found = known.insert(column.numbers()[row], code);
        }
        codes[row] = *found;
    }
    return Column::ofCodes(column.name(), std::move(codes), std::move(levels));
}

/// Dates and numbers meet in a spreadsheet's day numbers.
Column valuesToValues(const Column& column, ColumnType type) {
    std::vector<double> values(column.size());
    for (std::size_t row = 0; row < column.size(); ++row) {
        const double value = column.numbers()[row];
        values[row] = type == ColumnType::Date ? dateFromNumber(value) : value + spreadsheetEpoch;
        if (std::isnan(values[row]) && !std::isnan(value))
            refuseConversion(column, type, row);
    }
    return columnOfValues(column.name(), type, std::move(values));
}

Column categoryToValues(const Column& column, ColumnType type) {
    const ColumnPlan requested = ColumnPlan::from({type, {}});
    const auto textOf = [&](std::size_t row) { return column.text(row).toStdString(); };
    std::vector<std::size_t> counts(column.levels().size());
    Rows firstRows;
    for (std::size_t row = 0; row < column.size(); ++row)
        if (!column.isMissing(row) && counts[column.codes()[row]]++ == 0)
            firstRows.push_back(static_cast<RowIndex>(row));
    Evidence evidence;
    for (const RowIndex row : firstRows) {
        const auto reading =
            evidence.add(trimCell(textOf(row)), counts[column.codes()[row]], row + 1, requested);
        if (reading && !reading->isValue())
            refuseConversion(column, type, row);
    }

    const SettledColumn settled = settleColumns({&requested, 1}, {&evidence, 1}, {}, true).columns.front();
    if (settled.needsAnswer) {
        const AmbiguousFile::Question question = settled.question(column.name());
        throw DataError(
            UnconvertibleCell{column.name(), type, question.line, question.value, question.readings});
    }
    std::vector<double> valueOfLevel(counts.size(), missingNumber);
    for (const RowIndex row : firstRows) {
        const std::string text = textOf(row);
        if (settled.plan.isMissing(trimCell(text)))
            continue;
        const double value = valueOfLevel[column.codes()[row]] =
            settled.plan.valueOf(settled.plan.read(trimCell(text)));
        if (std::isnan(value))
            refuseConversion(column, type, row);
    }
    std::vector<double> values(column.size());
    for (std::size_t row = 0; row < column.size(); ++row)
        values[row] = column.isMissing(row) ? missingNumber : valueOfLevel[column.codes()[row]];
    return columnOfValues(column.name(), type, std::move(values));
}

} // namespace
} // namespace reading

Column convertColumn(const Column& column, ColumnType type) {
    if (type == column.type())
        return column;
    if (type == ColumnType::Category)
        return reading::valuesToCategory(column);
    return column.isCategory() ? reading::categoryToValues(column, type)
                               : reading::valuesToValues(column, type);
}

} // namespace claimlens
