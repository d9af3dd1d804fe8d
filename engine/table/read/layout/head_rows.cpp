#include "engine/table/read/layout/head_rows.h"

#include "engine/table/read/cells/cell_reading.h"
#include "engine/table/read/cells/cell_text.h"
#include "engine/table/read/cells/plain_numbers.h"

#include <algorithm>
#include <bit>
#include <set>

namespace claimlens::reading {
namespace {

/// The words that R writes without quotes.
bool isBareWordOfR(std::string_view word) {
    return word == "TRUE" || word == "FALSE" || word == "Inf" || word == "-Inf";
}

} // namespace

HeadRows::HeadRows(const RowBlock& block, LineNumber fromLine) : block_(block) {
    constexpr std::size_t enoughRows = 100;
    for (const RowBlock::Row& row : block.rows) {
        if (row.line < fromLine || rows_.size() == enoughRows)
            continue;
        std::vector<Kind> kinds = kindsIn(row);
        if (std::ranges::count(kinds, Kind::Blank) == std::ssize(kinds))
            continue;
        rows_.push_back(row);
        valueCounts_.push_back(std::ranges::count(kinds, Kind::Value));
        kinds_.push_back(std::move(kinds));
    }
    if (!rows_.empty())
        profileColumns();
}

std::vector<HeadRows::Kind> HeadRows::kindsIn(const RowBlock::Row& row) const {
    std::vector<Kind> kinds(row.cellCount, Kind::Value);
    for (std::size_t first = 0; first < kinds.size(); first += PlainNumbers::capacity) {
        const auto cells =
            std::span(block_.cells)
                .subspan(row.firstCell + first, std::min(PlainNumbers::capacity, kinds.size() - first));
        for (std::uint64_t rest = readPlainNumbers(block_.text.data(), cells, '.').declined; rest != 0;
             rest &= rest - 1) {
            const std::size_t column = first + std::countr_zero(rest);
            const std::string_view text = trimCell(block_.cell(row, column));
            kinds[column] = text.empty()               ? Kind::Blank
                            : isUsualMarker(text)      ? Kind::Marker
                            : readCell(text).isValue() ? Kind::Value
                                                       : Kind::Word;
        }
    }
    return kinds;
}

/// Goes by the later half of the rows, which is past any titles.
void HeadRows::profileColumns() {
    std::vector<std::size_t> cellCounts;
    std::vector<std::size_t> filled;
    std::vector<int> valuesOverWords;
    for (std::size_t row = size() / 2; row < size(); ++row) {
        cellCounts.push_back(kinds_[row].size());
        filled.push_back(kinds_[row].size() - countOf(Kind::Blank, row));
        valuesOverWords.resize(std::max(valuesOverWords.size(), kinds_[row].size()));
        for (std::size_t column = 0; column < kinds_[row].size(); ++column)
            valuesOverWords[column] +=
                kind(row, column) == Kind::Value ? 2 : -static_cast<int>(kind(row, column) == Kind::Word);
    }
    std::ranges::sort(cellCounts);
    std::ranges::sort(filled);
    usualCellCount_ = cellCounts[cellCounts.size() / 2];
    usualFilled_ = filled[filled.size() / 2];
    for (const int balance : valuesOverWords)
        holdsValues_.push_back(balance > 0);
    hasValueColumn_ = std::ranges::count(holdsValues_, true) > 0;
}

std::string_view HeadRows::cell(std::size_t row, std::size_t column) const {
    return trimCell(block_.cell(rows_[row], column));
}

HeadRows::Kind HeadRows::kind(std::size_t row, std::size_t column) const {
    return column < kinds_[row].size() ? kinds_[row][column] : Kind::Blank;
}

std::size_t HeadRows::countOf(Kind wanted, std::size_t row) const {
    return static_cast<std::size_t>(std::ranges::count(kinds_[row], wanted));
}

bool HeadRows::isFull(std::size_t row) const {
    const std::size_t filled = kinds_[row].size() - countOf(Kind::Blank, row);
    // A name over the last of two columns, with an index before it, is no title.
    const bool isHalfAndLast = 2 * filled == usualFilled_ && kinds_[row].size() == usualCellCount_ &&
                               kind(row, 0) == Kind::Blank && kinds_[row].back() != Kind::Blank;
    return 2 * filled > usualFilled_ || isHalfAndLast;
}

bool HeadRows::hasValue(std::size_t row) const {
    return valueCounts_[row] > 0 && kinds_[row].size() == usualCellCount_;
}

bool HeadRows::followsGap(std::size_t row) const {
    return row > 0 && row < size() && rows_[row].line > rows_[row - 1].line + 1;
}

std::size_t HeadRows::distinctCells(std::size_t row) const {
    std::set<std::string_view> cells{{}};
    for (std::size_t column = 0; column < kinds_[row].size(); ++column)
        cells.insert(cell(row, column));
    return cells.size() - 1;
}

std::size_t HeadRows::wordsAboveValues(std::size_t row) const {
    std::size_t words = 0;
    for (std::size_t column = 0; column < holdsValues_.size(); ++column) {
        if (holdsValues_[column] && kind(row, column) == Kind::Value && !isNumberedName(row, column))
            return 0;
        words += holdsValues_[column] && kind(row, column) == Kind::Word;
    }
    return words;
}

bool HeadRows::recursBelow(std::size_t row, std::size_t column) const {
    const std::string_view text = cell(row, column);
    // A header that is repeated further down is still a header.
    const std::size_t neighbour = column == 0 ? 1 : column - 1;
    const std::size_t last = kinds_[row].size() - 1;
    const bool mayBeHeader = valueCounts_[row] == 0 && hasValueColumn_;
    for (std::size_t other = row + 1; other < size(); ++other)
        if (cell(other, column) == text && !(mayBeHeader && cell(other, neighbour) == cell(row, neighbour) &&
                                             cell(other, last) == cell(row, last) && !hasValue(other)))
            return true;
    return false;
}

/// Names such as 2023, 2024, or the 0, 1, 2 that pandas gives, above values that are not of that run.
bool HeadRows::isNumberedName(std::size_t row, std::size_t column) const {
    const auto whole = [&](std::size_t inRow, std::size_t at) {
        bool isWhole = false;
        const qint64 number = QByteArrayView(cell(inRow, at)).toInt(&isWhole);
        return isWhole ? number : -2;
    };
    const auto isYear = [](qint64 number) { return number >= 1900 && number <= 2100; };
    const qint64 number = whole(row, column);
    if (isYear(number))
        return (whole(row, column + 1) == number + 1 ||
                (column > 0 && whole(row, column - 1) == number - 1)) &&
               row + 1 < size() && !isYear(whole(row + 1, column));
    const std::size_t last = kinds_[row].size() - 1;
    const qint64 shift = kind(row, 0) == Kind::Blank;
    const auto isInRun = [&](std::size_t at) { return whole(row, at) + shift == static_cast<qint64>(at); };
    return row == 0 && last >= 3 && isInRun(column) && isInRun(1) && isInRun(2) && isInRun(last);
}

int HeadRows::nameVotes(std::size_t row) const {
    int votes = 0;
    bool hasValues = false;
    for (std::size_t column = 0; column < holdsValues_.size(); ++column) {
        const Kind found = kind(row, column);
        if (found == Kind::Value && holdsValues_[column]) {
            const bool isName = isNumberedName(row, column);
            hasValues |= !isName;
            votes += isName ? 1 : -1;
        } else if (found == Kind::Word) {
            votes += recursBelow(row, column) ? -1 : static_cast<int>(holdsValues_[column]);
        }
    }
    // A tie is for names only in a table that is all words.
    return votes == 0 && (hasValues || countOf(Kind::Word, row) == 0) ? -1 : votes;
}

bool HeadRows::namesValues(std::size_t row) const {
    std::size_t names = 0;
    for (std::size_t column = 0; column < holdsValues_.size(); ++column) {
        const Kind found = kind(row, column);
        if (!holdsValues_[column] || found == Kind::Blank)
            continue;
        if (found == Kind::Marker || (found == Kind::Value && !isNumberedName(row, column)))
            return false;
        ++names;
    }
    return names > 1 && nameVotes(row) > 0;
}

bool HeadRows::isSecondHeader(std::size_t row) const {
    if (row + 1 >= size())
        return false;
    std::size_t otherWords = 0;
    bool isRule = true;
    for (std::size_t column = 0; column < kinds_[row].size(); ++column) {
        const std::string_view text = cell(row, column);
        isRule &= text.find_first_not_of("-=:+ ") == text.npos;
        if (kind(row, column) != Kind::Word)
            continue;
        if (recursBelow(row, column))
            return false;
        otherWords += column >= holdsValues_.size() || !holdsValues_[column];
    }
    const std::size_t words = wordsAboveValues(row);
    const bool leavesWordsBlank = otherWords == 0 && std::ranges::count(holdsValues_, false) > 0;
    return isRule || (valueCounts_[row] == 0 && (words > 1 || (words == 1 && leavesWordsBlank)));
}

// One cell too many in each row may also come from a separator inside a cell. A writer that quotes all its
// text rules that out, except in a number or a date.
bool HeadRows::isAboveRowNames(std::size_t header, char separator) const {
    const std::size_t names = rows_[header].cellCount;
    for (std::size_t column = 0; column < names; ++column)
        if (!block_.isQuoted(rows_[header], column) || cell(header, column).empty())
            return false;
    std::set<std::string_view> rowNames{{}};
    bool fillsLastColumn = false;
    for (std::size_t row = header + 1; row < size(); ++row) {
        if (rows_[row].cellCount != names + 1 || !block_.isQuoted(rows_[row], 0) ||
            !rowNames.insert(cell(row, 0)).second)
            return false;
        for (std::size_t column = 1; column <= names; ++column)
            if (kind(row, column) == Kind::Word && !block_.isQuoted(rows_[row], column) &&
                !isBareWordOfR(cell(row, column)))
                return false;
        fillsLastColumn |= kind(row, names) != Kind::Blank;
    }
    for (std::size_t column = 1; fillsLastColumn && column < names; ++column)
        if (mayBeSplitValue(header + 1, column, separator))
            return false;
    return fillsLastColumn;
}

bool HeadRows::showsDecimalPoint(std::size_t row) const {
    for (std::size_t column = 0; column < rows_[row].cellCount; ++column)
        if (!block_.isQuoted(rows_[row], column) && cell(row, column).find('.') != std::string_view::npos &&
            readNumber(cell(row, column)))
            return true;
    return false;
}

/// Whether this column and the next make one value in every row, such as 1,5 or a date and its time.
bool HeadRows::mayBeSplitValue(std::size_t firstRow, std::size_t column, char separator) const {
    bool hasDecimalPoint = false;
    bool needsDecimalComma = false;
    for (std::size_t row = firstRow; row < size(); ++row) {
        const CellReading joined =
            readCell(std::string(cell(row, column)).append(1, separator).append(cell(row, column + 1)));
        const bool isNumber = joined.kind == CellReading::Kind::Number && separator == ',';
        if ((!isNumber && joined.kind != CellReading::Kind::Date) || block_.isQuoted(rows_[row], column) ||
            block_.isQuoted(rows_[row], column + 1))
            return false;
        needsDecimalComma |= isNumber && std::isnan(joined.values[static_cast<int>(DecimalMark::Point)]);
        hasDecimalPoint = hasDecimalPoint || showsDecimalPoint(row);
    }
    return !(needsDecimalComma && hasDecimalPoint);
}

} // namespace claimlens::reading
