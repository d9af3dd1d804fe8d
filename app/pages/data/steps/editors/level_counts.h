#pragma once

#include "engine/table/column.h"

namespace claimlens {

struct LevelCount {
    QString name;
    std::size_t rows = 0;
};

/// Of the levels that occur and contain `search`, the `limit` commonest, in the order of their names.
std::vector<LevelCount> commonestLevels(const Column& column, const QString& search, std::size_t limit);

} // namespace claimlens
