#include "engine/table/read/columns/column_parser.h"

#include "engine/table/read/cells/plain_number.h"

namespace claimlens::reading {
namespace {

/// Few enough that their cells are still in the cache for the next column.
constexpr std::size_t rowsAtATime = 64;
using Tile = std::array<std::string_view, rowsAtATime>;

/// Plain numbers are read where they stand. Any other cell is only looked up, and each distinct text is read
/// once at the end.
class ColumnParser {
public:
    ColumnParser(const RowBlock& block, std::span<const RowBlock::Row> rows, const PlannedColumn& column)
        : block_(block), rows_(rows), column_(column.index), plan_(column.plan) {
        if (plan_.type == ColumnType::Category)
            part_.codes.resize(rows.size());
        else
            part_.numbers.resize(rows.size());
    }

    void read(std::size_t begin, std::size_t end, Tile& cells) {
        // Short loops let the processor work on many cells at once.
        for (std::size_t row = begin; row < end; ++row)
            cells[row - begin] = block_.cell(rows_[row], column_);
        if (plan_.type == ColumnType::Category) {
            for (std::size_t row = begin; row < end; ++row)
                part_.codes[row] = static_cast<LevelCode>(lookUp(row, cells[row - begin]));
        } else if (plan_.type == ColumnType::Number && plan_.unit.empty() && !plan_.chosenMarkers) {
            readNumbers(begin, end, cells);
        } else {
            for (std::size_t row = begin; row < end; ++row)
                defer(row);
        }
    }

    ColumnPart finish() {
        std::vector<double> values(part_.texts.size(), missingNumber);
        std::vector<bool> isStray(values.size());
        for (std::uint32_t index = 0; index < values.size(); ++index) {
            const std::optional<CellReading> reading = part_.evidence.add(
                trimCell(part_.texts[index]), seen_[index].count, rows_[seen_[index].firstRow].line, plan_);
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
        return std::move(part_);
    }

private:
    struct Seen {
        std::uint32_t firstRow = 0;
        std::uint32_t count = 0;
    };

    std::uint32_t lookUp(std::size_t row, std::string_view cell) {
        const std::uint32_t index = part_.texts.intern(cell);
        if (index == seen_.size())
            seen_.push_back({static_cast<std::uint32_t>(row), 0});
        ++seen_[index].count;
        return index;
    }

    Q_NEVER_INLINE void defer(std::size_t row) {
        deferred_.emplace_back(row, lookUp(row, block_.cell(rows_[row], column_)));
    }

    /// Gathers what Evidence::add would, in locals and with few branches.
    void readNumbers(std::size_t begin, std::size_t end, const Tile& cells) {
        const char mark = plan_.mark == DecimalMark::Point ? '.' : ',';
        Evidence& evidence = part_.evidence;
        std::size_t integers = 0;
        std::size_t hundreds = 0;
        std::size_t thousands = 0;
        std::size_t marked = 0;
        std::size_t ambiguous = 0;
        double* const numbers = part_.numbers.data();
        bool lacksExample = evidence.numbers.firstAmbiguous.line == 0;
        for (std::size_t row = begin; row < end; ++row) {
            std::string_view cell = cells[row - begin];
            while (cell.starts_with(' '))
                cell.remove_prefix(1);
            PlainNumber number;
            if (!readPlainNumber(cell, mark, number)) {
                numbers[row] = missingNumber;
                defer(row);
                continue;
            }
            numbers[row] = number.value;
            if (number.hasMark) {
                ++marked;
                ambiguous += number.isAmbiguous;
                if (lacksExample && number.isAmbiguous) {
                    evidence.numbers.firstAmbiguous = {rows_[row].line, std::string(cell)};
                    lacksExample = false;
                }
            } else {
                ++integers;
                const std::size_t digits = cell.size() - (cell.front() == '-');
                hundreds += digits == 3;
                thousands += digits > 3;
            }
        }
        evidence.numbers.sameBothWays += integers;
        evidence.numbers.oneWayOnly[static_cast<int>(plan_.mark)] += marked - ambiguous;
        evidence.numbers.ambiguous += ambiguous;
        evidence.bareIntegers += integers;
        evidence.hundreds += hundreds;
        evidence.thousands += thousands;
        addUp({numbers + begin, numbers + end});
    }

    void addUp(std::span<const double> numbers) {
        Evidence& evidence = part_.evidence;
        double sum = 0;
        for (const double number : numbers)
            sum += std::isnan(number) ? 0 : number;
        evidence.sums[0] += sum;
        evidence.sums[1] += sum;
        if (evidence.hasManyNumbers())
            return;
        std::uint64_t variety = 0;
        for (const double number : numbers)
            variety |= std::isnan(number) ? 0 : varietyBit(number);
        evidence.variety |= variety;
    }

    const RowBlock& block_;
    std::span<const RowBlock::Row> rows_;
    std::size_t column_;
    const ColumnPlan& plan_;
    ColumnPart part_;
    std::vector<Seen> seen_;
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
    std::vector<ColumnParser> parsers;
    parsers.reserve(columns.size());
    for (const PlannedColumn& column : columns)
        parsers.emplace_back(block, rows, column);

    Tile cells;
    for (std::size_t begin = 0; begin < rows.size(); begin += rowsAtATime)
        for (ColumnParser& parser : parsers)
            parser.read(begin, std::min(rows.size(), begin + rowsAtATime), cells);
    std::vector<ColumnPart> parts;
    parts.reserve(parsers.size());
    for (ColumnParser& parser : parsers)
        parts.push_back(parser.finish());
    return parts;
}

} // namespace claimlens::reading
