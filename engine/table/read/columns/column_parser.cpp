#include "engine/table/read/columns/column_parser.h"

#include "engine/table/read/cells/cell_text.h"
#include "engine/table/read/cells/plain_numbers.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>

namespace claimlens::reading {
namespace {

/// Few enough that their cells are still in the cache for the next column.
constexpr std::size_t rowsAtATime = PlainNumbers::capacity;

/// Some consecutive rows, which give their cells one column at a time.
class Tile {
public:
    Tile(const RowBlock& block, std::span<const RowBlock::Row> rows) : text_(block.text.data()), rows_(rows) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            rowCells_[row] = block.cells.data() + rows[row].firstCell;
            fullColumns_ = std::min<std::size_t>(fullColumns_, rows[row].cellCount);
        }
    }

    std::span<RowBlock::Cell> cellsOf(std::size_t column) {
        const std::size_t count = rows_.size();
        fetchAhead(column);
        if (column < fullColumns_) {
#pragma GCC unroll 8
            for (std::size_t row = 0; row < count; ++row)
                cells_[row] = rowCells_[row][column];
        } else {
            for (std::size_t row = 0; row < count; ++row)
                cells_[row] = column < rows_[row].cellCount ? rowCells_[row][column] : RowBlock::Cell{};
        }
        return {cells_.data(), count};
    }

private:
    /// A wide table's block is too large for the cache, and the processor cannot follow so many rows by
    /// itself. Each row takes its turn once in as many columns as a line of memory has cells.
    void fetchAhead(std::size_t column) const {
        constexpr std::size_t cellsInLine = 8;
        if (column + 4 * cellsInLine >= fullColumns_)
            return;
        for (std::size_t row = column % cellsInLine; row < rows_.size(); row += cellsInLine) {
            hwy::Prefetch(&rowCells_[row][column + 4 * cellsInLine]);
            hwy::Prefetch(text_ + rowCells_[row][column + 2 * cellsInLine].begin);
        }
    }

    const char* text_;
    std::span<const RowBlock::Row> rows_;
    std::array<const RowBlock::Cell*, rowsAtATime> rowCells_{};
    std::size_t fullColumns_ = std::numeric_limits<std::size_t>::max();
    std::array<RowBlock::Cell, rowsAtATime> cells_{};
};

/// Plain numbers and dates are read where they stand. Any other cell is only looked up, and each distinct
/// text is read once at the end.
class ColumnParser {
public:
    ColumnParser(const RowBlock& block, std::span<const RowBlock::Row> rows, const ColumnPlan& plan,
                 ColumnPart& part)
        : text_(block.text.data()), rows_(rows), plan_(plan), part_(part) {
        if (plan_.type == ColumnType::Category)
            part_.codes.resize(rows.size());
        else
            part_.numbers.reserve(rows.size());
    }

    /// The rows must come in order.
    void read(std::size_t firstRow, std::span<RowBlock::Cell> cells) {
        if (plan_.type == ColumnType::Category)
            readLevels(firstRow, cells);
        else if (plan_.type == ColumnType::Number && plan_.unit.empty() && !plan_.chosenMarkers)
            readNumbers(firstRow, cells);
        else
            readOthers(firstRow, cells);
    }

    void finish() {
        std::vector<double> values(deferred_.empty() ? 0 : part_.texts.size(), missingNumber);
        std::vector<bool> isStray(values.size());
        for (std::uint32_t index = 0; index < part_.texts.size(); ++index) {
            const std::optional<CellReading> reading = part_.evidence.add(
                trimCell(part_.texts[index]), part_.texts.uses(index), firstLines_[index], plan_);
            if (reading && plan_.type != ColumnType::Category) {
                values[index] = plan_.valueOf(*reading);
                isStray[index] = std::isnan(values[index]);
            }
        }
        for (const auto& [row, index] : deferred_) {
            part_.numbers[row] = values[index];
            if (isStray[index] && ++part_.strays.count <= LineTally::linesKept)
                part_.strays.first.push_back({rows_[row].line, std::string(trimCell(part_.texts[index]))});
        }
    }

private:
    std::string_view textOf(RowBlock::Cell cell) const { return {text_ + cell.begin, cell.size}; }

    void readLevels(std::size_t firstRow, std::span<const RowBlock::Cell> cells) {
        TextDictionary& texts = part_.texts;
        LevelCode* const codes = &part_.codes[firstRow];
        texts.internCells(text_, cells, codes);
        for (std::size_t at = 0; firstLines_.size() < texts.size(); ++at)
            if (codes[at] == std::ssize(firstLines_))
                firstLines_.push_back(rows_[firstRow + at].line);
    }

    void defer(std::size_t row, std::string_view cell) {
        if (cell.empty()) {
            ++part_.evidence.blanks;
            return;
        }
        const std::uint32_t index = part_.texts.intern(cell);
        if (index == firstLines_.size())
            firstLines_.push_back(rows_[row].line);
        deferred_.emplace_back(row, index);
    }

    void readOthers(std::size_t firstRow, std::span<const RowBlock::Cell> cells) {
        const bool takesIsoDates = plan_.type == ColumnType::Date && !plan_.chosenMarkers;
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const double days = takesIsoDates ? readIsoDate(textOf(cells[at])) : missingNumber;
            part_.numbers.push_back(days);
            if (std::isnan(days))
                defer(firstRow + at, textOf(cells[at]));
            else
                ++part_.evidence.dates.sameBothWays;
        }
    }

    /// Whether any of these cells had some.
    bool dropLeadingSpaces(std::span<RowBlock::Cell> cells, std::uint64_t among) const {
        bool hadSome = false;
        for (; among != 0; among &= among - 1) {
            for (RowBlock::Cell& cell = cells[std::countr_zero(among)]; textOf(cell).starts_with(' ');) {
                cell = {cell.begin + 1, cell.size - 1};
                hadSome = true;
            }
        }
        return hadSome;
    }

    /// Gathers what Evidence::add would.
    void readNumbers(std::size_t firstRow, std::span<RowBlock::Cell> cells) {
        const char mark = plan_.mark == DecimalMark::Point ? '.' : ',';
        PlainNumbers plain = readPlainNumbers(text_, cells, mark);
        if (dropLeadingSpaces(cells, plain.declined))
            plain = readPlainNumbers(text_, cells, mark);
        std::size_t decimals = cells.size() - plain.integers;
        for (std::uint64_t rest = plain.declined; rest != 0; rest &= rest - 1) {
            const std::size_t at = std::countr_zero(rest);
            const double value = plain.values[at] = readLongDecimal(textOf(cells[at]), mark);
            if (std::isnan(value)) {
                defer(firstRow + at, textOf(cells[at]));
                --decimals;
            } else {
                plain.sum += value;
                plain.variety |= varietyBit(value);
            }
        }
        part_.numbers.insert(part_.numbers.end(), plain.values.data(), plain.values.data() + cells.size());

        Evidence& evidence = part_.evidence;
        const std::size_t ambiguous = std::popcount(plain.ambiguous);
        if (ambiguous > 0 && evidence.numbers.ambiguous == 0) {
            const std::size_t at = std::countr_zero(plain.ambiguous);
            evidence.numbers.firstAmbiguous = {rows_[firstRow + at].line, std::string(textOf(cells[at]))};
        }
        evidence.numbers.sameBothWays += plain.integers;
        evidence.numbers.oneWayOnly[static_cast<int>(plan_.mark)] += decimals - ambiguous;
        evidence.numbers.ambiguous += ambiguous;
        evidence.bareIntegers += plain.integers;
        evidence.largestBareInteger = std::max(evidence.largestBareInteger, plain.largestInteger);
        evidence.sums[0] += plain.sum;
        evidence.sums[1] += plain.sum;
        evidence.variety |= plain.variety;
    }

    const char* text_;
    std::span<const RowBlock::Row> rows_;
    const ColumnPlan& plan_;
    ColumnPart& part_;
    /// Where each of the part's texts first stands.
    std::vector<LineNumber> firstLines_;
    /// A row, and its text's index.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> deferred_;
};

} // namespace

void Strays::add(const Strays& later) {
    count += later.count;
    for (const Example& example : later.first)
        if (first.size() < LineTally::linesKept)
            first.push_back(example);
}

std::vector<ColumnPart> parseColumns(const RowBlock& block, std::span<const RowBlock::Row> rows,
                                     std::span<const PlannedColumn> columns) {
    std::vector<ColumnPart> parts(columns.size());
    std::vector<ColumnParser> parsers;
    parsers.reserve(columns.size());
    for (std::size_t index = 0; index < columns.size(); ++index)
        parsers.emplace_back(block, rows, columns[index].plan, parts[index]);
    for (std::size_t first = 0; first < rows.size(); first += rowsAtATime) {
        Tile tile(block, rows.subspan(first, std::min(rowsAtATime, rows.size() - first)));
        for (std::size_t index = 0; index < columns.size(); ++index)
            parsers[index].read(first, tile.cellsOf(columns[index].index));
    }
    for (ColumnParser& parser : parsers)
        parser.finish();
    return parts;
}

} // namespace claimlens::reading
