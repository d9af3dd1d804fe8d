#include "app/pages/data/steps/editors/level_counts.h"

#include "engine/table/distinct.h"

#include <algorithm>

namespace claimlens {

std::vector<LevelCount> commonestLevels(const Column& column, const QString& search, std::size_t limit) {
    const DistinctValues distinct = distinctValues(column);
    const QStringList names = distinct.texts(column);
    Rows found = rowsWhere(
        distinct.size(), [&](RowIndex level) { return names[level].contains(search, Qt::CaseInsensitive); });
    std::ranges::stable_sort(found, std::greater(), [&](RowIndex level) { return distinct.counts[level]; });
    found.resize(std::min(limit, found.size()));
    std::ranges::sort(found);
    std::vector<LevelCount> levels;
    for (const RowIndex level : found)
        levels.push_back({names[level], distinct.counts[level]});
    return levels;
}

} // namespace claimlens
