#include "engine/table/read/text/aligned_columns.h"

#include "engine/table/read/cells/cell_text.h"

#include <algorithm>
#include <set>
#include <span>

namespace claimlens::reading {
namespace {

bool startsCharacter(char byte) {
    return (byte & 0xC0) != 0x80;
}

/// Counts, for each position, the lines that have something other than a space there.
void addInk(std::string_view line, std::vector<std::size_t>& ink) {
    std::size_t position = 0;
    for (const char byte : line) {
        if (!startsCharacter(byte))
            continue;
        if (position == ink.size())
            ink.push_back(0);
        ink[position++] += byte != ' ';
    }
}

/// Whether each line starts with a number of its own, as when R or pandas prints a table.
bool areNumbered(std::span<const std::string_view> lines) {
    std::set<std::string_view> numbers;
    return std::ranges::all_of(lines, [&](std::string_view line) {
        const std::string_view first = line.substr(0, line.find(' '));
        return !first.empty() && std::ranges::all_of(first, isDigit) && numbers.insert(first).second;
    });
}

} // namespace

std::vector<std::size_t> findColumnStarts(std::string_view text) {
    std::vector<std::string_view> lines = splitLines(text);
    // A title may cross the gutters, and so may a note at the foot. A blank line sets them off.
    const auto isBlank = [](std::string_view line) { return line.find_first_not_of(' ') == line.npos; };
    std::vector<std::string_view> table;
    for (auto begin = lines.begin(); begin != lines.end();) {
        const auto end = std::find_if(begin, lines.end(), isBlank);
        if (end - begin > std::ssize(table))
            table.assign(begin, end);
        begin = std::find_if_not(end, lines.end(), isBlank);
    }
    if (table.size() < 2)
        return {};
    std::vector<std::size_t> ink;
    std::vector<std::size_t> headerInk;
    addInk(table.front(), headerInk);
    for (const std::string_view line : table)
        addInk(line, ink);
    headerInk.resize(ink.size());

    // A stretch is a column only with something in both the first line and another. Otherwise it is the
    // second word of a name or of a value. Row numbers need no name.
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < ink.size(); ++at) {
        const std::size_t begin = at;
        bool isNamed = false;
        bool isFilled = false;
        for (; at < ink.size() && ink[at] > 0; ++at) {
            isNamed |= headerInk[at] > 0;
            isFilled |= ink[at] > headerInk[at];
        }
        if (isFilled && (isNamed || (begin == 0 && areNumbered(std::span(table).subspan(1)))))
            starts.push_back(begin);
    }
    if (!starts.empty())
        starts.erase(starts.begin());
    return starts;
}

void cutAlignedColumns(const TextChunk& chunk, const std::vector<std::size_t>& starts, RowBlock& block) {
    LineNumber lineNumber = chunk.firstLine;
    for (const std::string_view line : splitLines(chunk.text)) {
        const auto offset = static_cast<std::uint32_t>(line.data() - chunk.text.data());
        RowBlock::Row row{static_cast<std::uint32_t>(block.cells.size()), 0, lineNumber++};
        std::uint32_t begin = 0;
        std::uint32_t at = 0;
        std::size_t position = 0;
        for (const std::size_t start : starts) {
            for (; at < line.size() && (position < start || !startsCharacter(line[at])); ++at)
                position += startsCharacter(line[at]);
            // A value wider than any in the first lines reaches into the gutter. It goes whole to the column
            // that holds its end.
            std::uint32_t end = at;
            while (end > begin && end < line.size() && line[end] != ' ' && line[end - 1] != ' ')
                --end;
            block.cells.push_back({offset + begin, end - begin});
            begin = end;
        }
        block.cells.push_back({offset + begin, static_cast<std::uint32_t>(line.size()) - begin});
        row.cellCount = static_cast<std::uint32_t>(starts.size() + 1);
        block.rows.push_back(row);
    }
}

} // namespace claimlens::reading
