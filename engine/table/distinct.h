#pragma once

#include "engine/table/column.h"

namespace claimlens {

/// The values that occur in a column, numbers ascending and levels by name.
struct DistinctValues {
    /// For each row, the index of its value, or missingCode.
    std::vector<LevelCode> codes;
    /// For each value.
    std::vector<std::size_t> counts;
    Rows firstRows;

    std::size_t size() const { return counts.size(); }
    QStringList texts(const Column& column) const;
};

DistinctValues distinctValues(const Column& column);

} // namespace claimlens
