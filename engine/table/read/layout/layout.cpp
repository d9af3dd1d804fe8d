#include "engine/table/read/layout/layout.h"

#include "engine/table/read/cells/cell_text.h"
#include "engine/table/read/faults.h"
#include "engine/table/read/layout/head_rows.h"
#include "engine/table/read/layout/stacked_names.h"

#include <QSet>

#include <algorithm>

namespace claimlens::reading {
namespace {

/// Whether a later row makes a better header than an earlier one, which is then a title or a row of groups.
bool isBetterHeader(const HeadRows& head, std::size_t later, std::size_t earlier) {
    const std::size_t laterNames = head.distinctCells(later);
    const std::size_t earlierNames = head.distinctCells(earlier);
    const bool isSetOff = head.followsGap(later);
    if (head.wordsAboveValues(later) > 0)
        return laterNames + isSetOff > earlierNames;
    return laterNames >= 2 * earlierNames || (isSetOff && laterNames > earlierNames);
}

std::optional<std::size_t> findHeaderRow(const HeadRows& head) {
    constexpr std::size_t deepestHeader = 50;
    std::optional<std::size_t> best;
    std::size_t dataRowsAbove = 0;
    for (std::size_t row = 0; row < std::min(head.size(), deepestHeader); ++row) {
        if (!head.isFull(row))
            continue;
        // Below what looks like data, only a plain case is a header: the rest are rows with a stray word.
        const std::size_t words = head.wordsAboveValues(row);
        const bool isPlainCase = words > 1 || (words == 1 && head.followsGap(row));
        if (head.nameVotes(row) < 0 || (dataRowsAbove > 0 && !isPlainCase)) {
            if (best && !head.followsGap(row + 1) && ++dataRowsAbove > 2)
                break;
            dataRowsAbove += !best;
        } else if (!best || (row + 1 < head.size() && isBetterHeader(head, row, *best))) {
            best = row;
            dataRowsAbove = 0;
        }
    }
    return best;
}

std::size_t firstFullRow(const HeadRows& head) {
    for (std::size_t row = 0; row < head.size(); ++row)
        if (head.isFull(row) || head.hasValue(row))
            return row;
    return 0;
}

/// Blank names become column_3, and repeated ones amount_2.
QStringList distinctNames(const std::vector<std::string>& headerCells, std::size_t width) {
    QStringList names;
    for (std::size_t column = 0; column < width; ++column)
        names << (column < headerCells.size() ? cellText(headerCells[column]) : QString())
                     .simplified()
                     .normalized(QString::NormalizationForm_C);
    const QSet<QString> written(names.begin(), names.end());
    QHash<QString, int> uses;
    for (qsizetype column = 0; column < names.size(); ++column) {
        QString& name = names[column];
        const bool isBlank = name.isEmpty();
        const QString stem = isBlank ? QString("column_%1").arg(column + 1) : name;
        name = stem;
        if (!uses.contains(stem) && !(isBlank && written.contains(stem))) {
            uses[stem] = 1;
            continue;
        }
        int number = uses.value(stem, 1);
        do
            name = stem + '_' + QString::number(++number);
        while (written.contains(name) || uses.contains(name));
        uses[stem] = number;
        uses[name] = 1;
    }
    return names;
}

} // namespace

Layout findLayout(const RowSource& source, const ImportOptions& options) {
    const std::optional<LineNumber> headerLine =
        options.headerLine ? options.headerLine : source.declarations().headerLine;
    const HeadRows head(source.head(), headerLine.value_or(noHeader));
    if (head.size() == 0 && headerLine.value_or(noHeader) == noHeader)
        throw DataError(ReadingFault::OnlyBlankLines);
    std::optional<std::size_t> header;
    if (!headerLine) {
        header = findHeaderRow(head);
    } else if (headerLine != noHeader) {
        if (head.size() == 0 || head.row(0).line != headerLine)
            throw DataError(LineFault{LineFault::Kind::NotAHeader, *headerLine});
        header = 0;
    }

    Layout layout;
    layout.keepAllRows = options.keepAllRows;
    layout.dropsTotals = options.dropTotals;
    layout.isSheet = source.gridWidth().has_value();
    layout.separator = source.format().separator.value_or(0);
    std::size_t width = head.usualCellCount();
    if (std::optional<StackedNames> stacked =
            header && !headerLine ? findStackedNames(head, *header) : std::nullopt) {
        layout.groupLine = head.row(stacked->firstRow).line;
        layout.headerLine = head.row(stacked->firstRow + 1).line;
        layout.firstLine = head.row(stacked->lastRow).line + 1;
        layout.headerCells = std::move(stacked->names);
        width = layout.headerCells.size();
    } else if (header) {
        const RowBlock::Row& row = head.row(*header);
        layout.headerLine = row.line;
        if (!layout.isSheet && head.isAboveRowNames(*header, layout.separator))
            layout.headerCells.emplace_back();
        for (std::size_t column = 0; column < row.cellCount; ++column)
            layout.headerCells.emplace_back(head.cell(*header, column));
        width = layout.headerCells.size();
        std::size_t last = *header;
        const bool mayHaveUnits = !options.keepAllRows && !source.declarations().headerLine;
        while (mayHaveUnits && last < *header + 2 && head.isSecondHeader(last + 1))
            ++last;
        layout.firstLine = head.row(last).line + 1;
    } else if (!options.keepAllRows) {
        layout.firstLine = head.row(firstFullRow(head)).line;
    }
    layout.names = distinctNames(layout.headerCells, source.gridWidth().value_or(width));
    layout.leastCells = layout.isSheet ? 0 : width;
    while (header && layout.leastCells > 0 && layout.isUnnamed(layout.leastCells - 1))
        --layout.leastCells;
    return layout;
}

} // namespace claimlens::reading
