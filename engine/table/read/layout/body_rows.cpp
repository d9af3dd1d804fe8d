#include "engine/table/read/layout/body_rows.h"

#include "engine/table/read/cells/cell_reading.h"
#include "engine/table/read/cells/cell_text.h"
#include "engine/table/read/faults.h"

#include <algorithm>

namespace claimlens::reading {
namespace {

constexpr std::size_t setAsideTextsKept = 100;

/// One row, with the tests that say what it is.
class RowView {
public:
    RowView(const RowBlock& block, const RowBlock::Row& row) : block_(block), row_(row) {}

    std::string_view cell(std::size_t column) const { return trimCell(block_.cell(row_, column)); }

    /// The cell count if all are blank from `column` on.
    std::size_t firstFilled(std::size_t column = 0) const {
        while (column < row_.cellCount && cell(column).empty())
            ++column;
        return std::min<std::size_t>(column, row_.cellCount);
    }

    bool repeats(const std::vector<std::string>& header) const {
        for (std::size_t column = 0; column < header.size(); ++column)
            if (cell(column) != header[column])
                return false;
        return header.size() > 1;
    }

    /// A comment or the title of a section, on a line with no separator.
    bool isLoneRemark(const Layout& layout) const {
        return row_.cellCount == 1 && layout.leastCells > 1 &&
               (cell(0).starts_with('#') ||
                (layout.leastCells > 2 && cell(0).find(' ') != std::string::npos));
    }

    /// "North Total", "Total North" or "Subtotal", and then only numbers and blanks.
    bool isLikeTotal(std::size_t labelColumn, const Layout& layout) const {
        constexpr std::string_view word = "total";
        const std::string_view label = cell(labelColumn);
        if (label.size() < word.size() || layout.width() < 2 ||
            !(equalsIgnoringCase(label.substr(label.size() - word.size()), word) ||
              equalsIgnoringCase(label.substr(0, word.size()), word)))
            return false;
        for (std::size_t column = labelColumn + 1; column < row_.cellCount; ++column)
            if (!cell(column).empty() && !readNumber(cell(column)))
                return false;
        return !layout.knownLevels.contains(label);
    }

    /// A quote left open and closed by another in the same column holds just the separators of whole rows.
    bool swallowsRows(const Layout& layout) const {
        for (std::size_t column = 0; column < row_.cellCount && layout.width() > 2; ++column) {
            const std::string_view text = block_.cell(row_, column);
            const auto lineEnds = std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
            if (lineEnds > 0 &&
                std::ranges::count(text, layout.separator) == lineEnds * (layout.names.size() - 1))
                return true;
        }
        return false;
    }

    QString text() const {
        constexpr qsizetype longest = 300;
        QString joined;
        for (std::size_t column = 0; column < row_.cellCount && joined.size() < longest; ++column)
            if (!cell(column).empty())
                joined += (joined.isEmpty() ? "" : " | ") + cellText(cell(column));
        return joined.left(longest).simplified();
    }

private:
    const RowBlock& block_;
    const RowBlock::Row& row_;
};

[[noreturn]] void refuseLongRow(const RowBlock::Row& row, std::size_t column, std::string_view cell,
                                const Layout& layout) {
    const bool mayLackAName = row.line == layout.firstLine && row.cellCount == layout.width() + 1;
    throw DataError(CellPastLastColumn{row.line, column, cellText(cell), layout.width(), mayLackAName});
}

} // namespace

void LineTally::add(LineNumber line) {
    if (++count <= linesKept)
        lines.push_back(line);
}

void LineTally::add(const LineTally& later) {
    count += later.count;
    lines.insert(lines.end(), later.lines.begin(), later.lines.end());
    lines.resize(std::min(lines.size(), linesKept));
}

void RowNotes::add(const RowNotes& later) {
    dataRows += later.dataRows;
    blank.add(later.blank);
    tooShort.add(later.tooShort);
    swallowing.add(later.swallowing);
    setAside.add(later.setAside);
    if (likeTotals.count == 0)
        firstTotalLabel = later.firstTotalLabel;
    likeTotals.add(later.likeTotals);
    setAsideTexts.insert(setAsideTexts.end(), later.setAsideTexts.begin(), later.setAsideTexts.end());
    setAsideTexts.resize(std::min(setAsideTexts.size(), setAsideTextsKept));
}

BodyRows selectBodyRows(const RowBlock& block, const Layout& layout) {
    BodyRows body;
    RowNotes& notes = body.notes;
    body.rows.reserve(block.rows.size());
    for (std::size_t index = 0; index < block.rows.size(); ++index) {
        const RowBlock::Row& row = block.rows[index];
        const RowView view(block, row);
        const bool isOutside = row.line < layout.firstLine || row.line >= layout.endLine;
        const std::size_t firstFilled = view.firstFilled();
        if (firstFilled == row.cellCount || row.line == layout.headerLine ||
            (layout.groupLine && row.line < layout.firstLine && row.line >= *layout.groupLine)) {
            if (!isOutside)
                notes.blank.add(row.line);
            continue;
        }
        const bool isLikeTotal = !layout.keepAllRows && view.isLikeTotal(firstFilled, layout);
        const bool isTotal =
            isLikeTotal && (layout.dropsTotals || std::ranges::binary_search(layout.subtotalLines, row.line));
        if (isOutside || isTotal ||
            (!layout.keepAllRows && (view.repeats(layout.headerCells) || view.isLoneRemark(layout)))) {
            notes.setAside.add(row.line);
            if (notes.setAsideTexts.size() < setAsideTextsKept)
                notes.setAsideTexts.push_back({row.line, view.text()});
            continue;
        }
        if (const std::size_t extra = view.firstFilled(layout.width()); extra < row.cellCount)
            refuseLongRow(row, extra, view.cell(extra), layout);
        if (row.cellCount < layout.leastCells)
            notes.tooShort.add(row.line);
        const bool maySpanLines = index + 1 == block.rows.size() || block.rows[index + 1].line > row.line + 1;
        if (maySpanLines && !layout.isSheet && view.swallowsRows(layout))
            notes.swallowing.add(row.line);
        if (isLikeTotal) {
            notes.likeTotals.add(row.line);
            body.likeTotals.push_back({body.rows.size(), view.cell(firstFilled)});
        }
        body.rows.push_back(row);
    }
    notes.dataRows = body.rows.size();
    if (!body.likeTotals.empty())
        notes.firstTotalLabel = body.likeTotals.front().label;
    return body;
}

} // namespace claimlens::reading
