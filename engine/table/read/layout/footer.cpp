#include "engine/table/read/layout/footer.h"

#include "engine/table/read/cells/cell_reading.h"
#include "engine/table/read/cells/cell_text.h"

#include <QRegularExpression>

#include <algorithm>

namespace claimlens::reading {
namespace {

bool isTotalsLabel(std::string_view text) {
    static const QRegularExpression label(
        R"(^((grand|overall) )?(total(s|e|es|en| g[ée]n[ée]ral)?|totaal|totaux|sum(me|ma)?|somme|gesamt(summe|)"
        R"(ergebnis)?|average|mean|count)( ?\(.*\))? ?:?$)",
        QRegularExpression::CaseInsensitiveOption);
    return label.match(cellText(text)).hasMatch();
}

/// Judges the last rows from the foot upwards, taking each out of the totals as it goes.
class FooterSearch {
public:
    FooterSearch(const std::vector<TailRow>& tail, std::vector<ColumnTotals> columns, const RowBlock& head,
                 const Layout& layout)
        : tail_(tail), columns_(std::move(columns)), head_(head), layout_(layout) {}

    bool isFooter(std::size_t index, std::size_t rowsAbove) {
        const TailRow& row = tail_[index];
        std::vector<std::size_t> words;
        std::size_t filled = 0;
        std::size_t sumsMatched = 0;
        // In a column that every row above fills.
        bool hasFirstBlank = false;
        int wordsOverNumbers = 0;
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            const std::string_view text = column < row.cells.size() ? row.cells[column] : std::string_view();
            if (text.empty()) {
                hasFirstBlank |= --columns_[column].blanks == 0;
                continue;
            }
            ++filled;
            const CellReading reading = readCell(text);
            if (reading.kind == CellReading::Kind::Number) {
                sumsMatched += takeOutOfSum(reading, columns_[column]) && rowsAbove > 1;
                --wordsOverNumbers;
            } else if (!reading.isValue() && !isUsualMarker(text)) {
                words.push_back(column);
                wordsOverNumbers += columns_[column].holdsValues;
            }
        }
        if (words.empty())
            return sumsMatched > 0 && hasFirstBlank && (rowsAbove >= 5 || sumsMatched > 1);
        const std::size_t first = words.front();
        const std::string& label = row.cells[first];
        if (occursAbove(index, first))
            return false;
        // Spaces cut a note such as "(30 rows affected)" into many cells.
        if (layout_.separator == alignedSpaces && followsGap(index) && wordsOverNumbers > 0)
            return true;
        const bool isOutOfPlace = columns_[first].holdsValues;
        if (isTotalsLabel(label))
            return isOutOfPlace || sumsMatched > 0 ||
                   (words.size() == 1 && (hasFirstBlank || columns_.size() == 2));
        const bool startsWithTotal = equalsIgnoringCase(label.substr(0, 5), "total");
        if (words.size() == 1 &&
            ((sumsMatched > 0 && (startsWithTotal || (hasFirstBlank && rowsAbove >= 5))) ||
             (isOutOfPlace && startsWithTotal)))
            return true;
        return isNote(index, first, filled);
    }

private:
    /// Whether the number is the sum of the others in its column.
    static bool takeOutOfSum(const CellReading& reading, ColumnTotals& column) {
        bool isSum = false;
        for (std::size_t mark = 0; mark < 2; ++mark) {
            const double value = reading.values[mark];
            if (std::isnan(value))
                continue;
            column.sums[mark] -= value;
            isSum |=
                std::abs(value) > 1 && std::abs(column.sums[mark] - value) <= 0.011 + 1e-9 * std::abs(value);
        }
        return isSum;
    }

    bool followsGap(std::size_t index) const { return tail_[index].line > tail_[index - 1].line + 1; }

    /// "Total" may also be a kind of loss.
    bool occursAbove(std::size_t index, std::size_t column) const {
        const std::string& label = tail_[index].cells[column];
        const auto isSameInTail = [&](const TailRow& row) {
            return column < row.cells.size() && row.cells[column] == label;
        };
        return layout_.knownLevels.contains(label) ||
               std::any_of(tail_.begin(), tail_.begin() + static_cast<std::ptrdiff_t>(index), isSameInTail) ||
               std::ranges::any_of(head_.rows, [&](const RowBlock::Row& row) {
                   return row.line >= layout_.firstLine && row.line < tail_[index].line &&
                          trimCell(head_.cell(row, column)) == label;
               });
    }

    bool isNote(std::size_t index, std::size_t firstWord, std::size_t filled) const {
        const TailRow& row = tail_[index];
        const bool startsWithWord = std::all_of(row.cells.begin(), row.cells.begin() + firstWord,
                                                [](const std::string& cell) { return cell.empty(); });
        if (!startsWithWord || columns_.size() < 2 || 2 * filled > columns_.size() || filled > 2)
            return false;
        const std::string& text = row.cells[firstWord];
        bool isSetOff = false;
        for (std::size_t above = index; above > 0 && above + 4 > index; --above)
            isSetOff |= followsGap(above);
        const bool isShort = row.cells.size() < layout_.leastCells;
        const bool isProse = text.find(' ') != text.npos || std::ranges::none_of(text, [](char byte) {
                                 return isLetter(byte) || isDigit(byte);
                             });
        const bool isInFirstColumn = firstWord == 0 || layout_.isUnnamed(firstWord - 1);
        return isSetOff || columns_[firstWord].holdsValues ||
               (isProse && isInFirstColumn && (isShort || (filled == 1 && columns_.size() > 3)));
    }

    const std::vector<TailRow>& tail_;
    std::vector<ColumnTotals> columns_;
    const RowBlock& head_;
    const Layout& layout_;
};

} // namespace

void extendTail(std::vector<TailRow>& tail, const RowBlock& block, std::span<const RowBlock::Row> rows) {
    constexpr std::size_t rowsKept = 12;
    for (const RowBlock::Row& row : rows.last(std::min(rows.size(), rowsKept))) {
        // The oldest row's strings are used again.
        if (tail.size() == rowsKept)
            std::rotate(tail.begin(), tail.begin() + 1, tail.end());
        TailRow& copy = tail.size() == rowsKept ? tail.back() : tail.emplace_back();
        copy.line = row.line;
        copy.cells.resize(row.cellCount);
        for (std::size_t column = 0; column < row.cellCount; ++column)
            copy.cells[column] = block.cell(row, column);
    }
}

std::optional<LineNumber> findFooter(std::vector<TailRow> tail, std::vector<ColumnTotals> columns,
                                     std::size_t dataRows, const RowBlock& head, const Layout& layout) {
    for (TailRow& row : tail)
        for (std::string& cell : row.cells)
            cell = std::string(trimCell(cell));
    FooterSearch search(tail, std::move(columns), head, layout);
    std::optional<LineNumber> start;
    for (std::size_t index = tail.size(); index > 1 && search.isFooter(index - 1, --dataRows); --index)
        start = tail[index - 1].line;
    return start;
}

} // namespace claimlens::reading
