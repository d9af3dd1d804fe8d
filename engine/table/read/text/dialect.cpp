#include "engine/table/read/text/dialect.h"

#include "engine/table/read/cells/cell_reading.h"
#include "engine/table/read/cells/cell_text.h"
#include "engine/table/read/text/aligned_columns.h"

#include <algorithm>

namespace claimlens::reading {
namespace {

/// In order of preference. A comma is the likeliest to be part of a cell.
constexpr std::string_view usualSeparators = "\t;|,";

TextChunk firstLinesOf(const TextChunk& head) {
    constexpr int lines = 200;
    constexpr std::size_t enoughBytes = 64 << 10;
    std::size_t end = 0;
    for (int line = 0; line < lines && end < head.text.size() && (line < 40 || end < enoughBytes); ++line)
        end = std::min(head.text.find_first_not_of("\r\n", head.text.find_first_of("\r\n", end)),
                       head.text.size());
    return {head.text.substr(0, end), head.firstLine, false};
}

/// The rows that are not blank, when split in one way.
RowBlock trySplitting(const TextChunk& sample, char separator) {
    RowBlock block = tokenize(sample, {separator}).block;
    std::erase_if(block.rows, [&](const RowBlock::Row& row) {
        return row.cellCount < 2 && trimCell(block.cell(row, 0)).empty();
    });
    return block;
}

bool isValueCell(std::string_view cell) {
    return readCell(trimCell(cell)).isValue();
}

/// 1 for a cell that looks whole, and less for one that still holds a separator.
double wholeness(const RowBlock& block, const RowBlock::Row& row, std::size_t column) {
    const std::string_view cell = block.cell(row, column);
    if (block.isQuoted(row, column) || cell.find_first_of(usualSeparators) == cell.npos)
        return 1;
    if (cell.find_first_of("\t;|") != cell.npos)
        return 0;
    return isValueCell(cell) ? 1 : 0.5;
}

struct SplitQuality {
    /// Of the rows from the first of the usual width, the share that have that width.
    double evenness = 0;
    std::size_t width = 1;
    std::size_t rowsAbove = 0;
    double score = 0;
};

SplitQuality judgeSplit(const RowBlock& block) {
    std::map<std::size_t, std::size_t> rowsByWidth;
    for (const RowBlock::Row& row : block.rows)
        if (row.cellCount > 1)
            ++rowsByWidth[row.cellCount];
    SplitQuality quality;
    std::size_t evenRows = 0;
    for (const auto& [width, count] : rowsByWidth)
        if (count >= evenRows)
            std::tie(quality.width, evenRows) = std::pair(width, count);
    if (evenRows == 0)
        return quality;
    while (block.rows[quality.rowsAbove].cellCount != quality.width)
        ++quality.rowsAbove;
    quality.evenness =
        static_cast<double>(evenRows) / static_cast<double>(block.rows.size() - quality.rowsAbove);

    double whole = 0;
    std::size_t splitRows = 0;
    for (const RowBlock::Row& row : block.rows) {
        splitRows += row.cellCount > 1;
        for (std::size_t column = 0; row.cellCount > 1 && column < row.cellCount; ++column)
            whole += wholeness(block, row, column) / row.cellCount;
    }
    // A few commas in a single column of names do not make it a table.
    const bool splitsFirstRow = block.rows.front().cellCount > 1;
    if (splitsFirstRow || (splitRows > 1 && 4 * splitRows > 3 * (block.rows.size() - quality.rowsAbove)))
        quality.score = (0.1 + whole / static_cast<double>(block.rows.size())) * (1 + quality.evenness) *
                        (splitsFirstRow ? 1 : 0.6);
    return quality;
}

/// A name above values such as 1,5 or 8 000, which must not be split.
bool isOneColumnOfValues(const TextChunk& sample) {
    const RowBlock lines = trySplitting(sample, '\t');
    if (lines.rows.size() < 2 || lines.cell(lines.rows.front(), 0).find_first_of(",;|") != std::string::npos)
        return false;
    std::size_t values = 0;
    for (const RowBlock::Row& row : lines.rows) {
        if (row.cellCount > 1)
            return false;
        values += isValueCell(lines.cell(row, 0));
    }
    return 2 * values >= lines.rows.size() && !isValueCell(lines.cell(lines.rows.front(), 0));
}

bool hasValueCell(const RowBlock& block) {
    return std::ranges::any_of(block.cells, [&](RowBlock::Cell cell) {
        return isValueCell(std::string_view(block.text).substr(cell.begin, cell.size));
    });
}

bool hasCommaOutsideNumbers(std::string_view text) {
    for (std::size_t at = text.find(','); at != text.npos; at = text.find(',', at + 1))
        if (at == 0 || at + 1 == text.size() || !isDigit(text[at - 1]) || !isDigit(text[at + 1]))
            return true;
    return false;
}

/// Spaces part columns only on good evidence, since they also part the words of a single column.
std::optional<Dialect> spacedDialect(const TextChunk& sample) {
    const RowBlock block = trySplitting(sample, alignedSpaces);
    const SplitQuality quality = judgeSplit(block);
    const bool hasGutters = sample.text.find("  ") != std::string::npos;
    std::vector<std::size_t> starts = hasGutters ? findColumnStarts(sample.text) : std::vector<std::size_t>();
    const bool isEven = quality.evenness == 1 && block.rows.size() > quality.rowsAbove + 1;
    // Only their places show which column the names leave out.
    const bool lacksAName = isEven && quality.rowsAbove == 1 && sample.text.starts_with(' ') &&
                            block.rows.front().cellCount + 1 == quality.width;
    const bool splitsAtSpaces =
        isEven && !lacksAName && (quality.rowsAbove == 0 || quality.width == starts.size() + 1);
    if (!starts.empty() && !splitsAtSpaces)
        return Dialect{alignedSpaces, std::move(starts)};
    const bool namesFit = quality.rowsAbove == 0 || block.rows.front().cellCount > 1 || hasGutters;
    if (quality.score > 0 && quality.evenness > 0.9 && namesFit && (hasGutters || hasValueCell(block)))
        return Dialect{alignedSpaces};
    return std::nullopt;
}

} // namespace

std::optional<char> takeSeparatorLine(TextChunk& first) {
    const std::size_t end = first.text.find_first_of("\r\n");
    std::string_view line = std::string_view(first.text).substr(0, end);
    if (line.starts_with('"') && line.ends_with('"') && line.size() > 1)
        line = line.substr(1, line.size() - 2);
    if (end == std::string::npos || line.size() < 5 || !equalsIgnoringCase(line.substr(0, 4), "sep=") ||
        line.find_first_not_of(line[4], 4) != line.npos || line[4] == '"' || (line[4] & 0x80) != 0)
        return std::nullopt;
    const char separator = line[4];
    first.text.erase(0, end + (first.text.substr(end, 2) == "\r\n" ? 2 : 1));
    ++first.firstLine;
    return separator;
}

Dialect findDialect(const TextChunk& head, std::optional<char> separator) {
    const TextChunk sample = firstLinesOf(head);
    if (separator)
        return separator == alignedSpaces ? spacedDialect(sample).value_or(Dialect{alignedSpaces})
                                          : Dialect{*separator};
    const Dialect oneColumn{sample.text.find(',') == std::string::npos ? ',' : '\t'};
    Dialect best = oneColumn;
    SplitQuality bestQuality;
    for (const char candidate : usualSeparators) {
        const RowBlock block = trySplitting(sample, candidate);
        // A first line that breaks when split should be refused, and not taken for a single column.
        if (block.rows.empty() && bestQuality.score == 0 &&
            sample.text.find(candidate) < sample.text.find_first_of("\r\n"))
            best = {candidate};
        const SplitQuality quality = judgeSplit(block);
        if (quality.score > bestQuality.score)
            std::tie(best, bestQuality) = std::pair(Dialect{candidate}, quality);
    }
    if (bestQuality.score > 0 && (best.separator != ',' || bestQuality.rowsAbove == 0))
        return best;
    const std::optional<Dialect> spaced = spacedDialect(sample);
    if (isOneColumnOfValues(sample) && !(spaced && judgeSplit(trySplitting(sample, ' ')).rowsAbove == 0))
        return oneColumn;
    // Aligned amounts may hold commas, which the names above them do not. A space after a comma is no gutter.
    if (spaced && (bestQuality.score == 0 || !hasCommaOutsideNumbers(sample.text)))
        return *spaced;
    return best;
}

} // namespace claimlens::reading
