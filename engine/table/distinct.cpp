#include "engine/table/distinct.h"

#include "engine/core/value_ranks.h"

#include <algorithm>

namespace claimlens {
namespace {

DistinctValues distinctLevels(const Column& column) {
    Rows firstRowOf(column.levels().size());
    std::vector<std::size_t> countOf(firstRowOf.size());
    Rows present;
    for (RowIndex row = 0; row < column.size(); ++row) {
        const LevelCode level = column.codes()[row];
        if (level != missingCode && countOf[level]++ == 0) {
            firstRowOf[level] = row;
            present.push_back(level);
        }
    }
    std::ranges::stable_sort(present, [&](RowIndex a, RowIndex b) {
        return column.levels()[a].compare(column.levels()[b], Qt::CaseInsensitive) < 0;
    });
    std::vector<LevelCode> placeOf(firstRowOf.size());
    for (std::size_t place = 0; place < present.size(); ++place)
        placeOf[present[place]] = static_cast<LevelCode>(place);
    DistinctValues distinct{.codes = {column.codes().begin(), column.codes().end()},
                            .counts = gather(countOf, present),
                            .firstRows = gather(firstRowOf, present)};
    for (LevelCode& code : distinct.codes)
        code = code == missingCode ? code : placeOf[code];
    return distinct;
}

DistinctValues distinctNumbers(const Column& column) {
    const Rows present = rowsWhere(column.size(), [&](RowIndex row) { return !column.isMissing(row); });
    const ValueRanks ranks = rankValues(gather(column.numbers(), present));
    DistinctValues distinct{std::vector<LevelCode>(column.size(), missingCode), {}, {}};
    std::size_t place = 0;
    for (const std::size_t end : ranks.runEnds) {
        const auto code = static_cast<LevelCode>(distinct.size());
        distinct.firstRows.push_back(present[ranks.order[place]]);
        distinct.counts.push_back(end - place);
        for (; place < end; ++place)
            distinct.codes[present[ranks.order[place]]] = code;
    }
    return distinct;
}

} // namespace

QStringList DistinctValues::texts(const Column& column) const {
    QStringList all;
    for (const RowIndex row : firstRows)
        all << column.text(row);
    return all;
}

DistinctValues distinctValues(const Column& column) {
    return column.isCategory() ? distinctLevels(column) : distinctNumbers(column);
}

} // namespace claimlens
