#include "engine/table/read/layout/stacked_names.h"

#include "engine/table/read/cells/cell_text.h"

#include <algorithm>
#include <set>

namespace claimlens::reading {
namespace {

std::size_t widthOfPair(const HeadRows& head, std::size_t upper) {
    return std::max(head.row(upper).cellCount, head.row(upper + 1).cellCount);
}

/// Whether the row repeats a name, or has none where the other has one, from this column on.
bool needsOtherRow(const HeadRows& head, std::size_t row, std::size_t other, std::size_t fromColumn) {
    std::set<std::string_view> names;
    for (std::size_t column = fromColumn; column < widthOfPair(head, std::min(row, other)); ++column) {
        const std::string_view name = head.cell(row, column);
        if (name.empty() ? !head.cell(other, column).empty() : !names.insert(name).second)
            return true;
    }
    return false;
}

/// pandas gives the names of its index a third row, which is blank under all the other names.
std::size_t indexNamesBelow(const HeadRows& head, std::size_t lower) {
    if (lower + 2 >= head.size() || head.hasValue(lower + 1))
        return 0;
    std::size_t count = 0;
    while (!head.cell(lower + 1, count).empty() && (count == 0 || head.cell(lower, count).empty()))
        ++count;
    for (std::size_t column = count; column < head.row(lower + 1).cellCount; ++column)
        if (!head.cell(lower + 1, column).empty())
            return 0;
    return count;
}

/// Empty unless the names come out distinct.
std::optional<StackedNames> joinRows(const HeadRows& head, std::size_t upper) {
    const std::size_t lower = upper + 1;
    if (head.followsGap(lower) || head.distinctCells(upper) + head.distinctCells(lower) < 3)
        return std::nullopt;
    const std::size_t indexNames = indexNamesBelow(head, lower);
    StackedNames stacked{upper, indexNames > 0 ? lower + 1 : lower, {}};
    std::set<std::string> distinct;
    std::string_view group;
    for (std::size_t column = 0; column < widthOfPair(head, upper); ++column) {
        const std::string_view above = withoutTag(head.cell(upper, column));
        const std::string_view below = withoutTag(head.cell(lower, column));
        // A merged cell is saved in its first column alone.
        if (!above.empty() || below.empty())
            group = above;
        std::string name(column < indexNames ? head.cell(lower + 1, column) : group);
        if (column >= indexNames && !below.empty() && below != group)
            name.append(name.empty() ? "" : " ").append(below);
        if (below.empty() || column < indexNames)
            group = {};
        if (!name.empty() && !distinct.insert(name).second)
            return std::nullopt;
        stacked.names.push_back(std::move(name));
    }
    return stacked;
}

} // namespace

std::optional<StackedNames> findStackedNames(const HeadRows& head, std::size_t header) {
    // A blank first name is only an index's.
    if (header + 2 < head.size() && head.namesValues(header + 1) &&
        (needsOtherRow(head, header, header + 1, 1) || indexNamesBelow(head, header + 1) > 0))
        return joinRows(head, header);
    // A title has one cell, and a detail such as "Exported, today" has two and ends there.
    const bool hasGroupsAbove = header > 0 && head.row(header - 1).cellCount > 2 &&
                                (head.distinctCells(header - 1) > 1 || head.cell(header - 1, 0).empty());
    const bool hasBlankIndex = head.cell(header, 0).empty() && indexNamesBelow(head, header) > 0;
    if (hasGroupsAbove && (needsOtherRow(head, header, header - 1, 0) || hasBlankIndex))
        return joinRows(head, header - 1);
    return std::nullopt;
}

} // namespace claimlens::reading
