#pragma once

#include "engine/table/read/layout/head_rows.h"

namespace claimlens::reading {

/// A header of two levels, such as "paid" over "mean" and "max".
struct StackedNames {
    /// Among the head's rows.
    std::size_t firstRow = 0;
    std::size_t lastRow = 0;
    /// "paid mean", "paid max".
    std::vector<std::string> names;
};

/// Joins the row of names with the one above or below it, where it cannot name the columns alone.
std::optional<StackedNames> findStackedNames(const HeadRows& head, std::size_t header);

} // namespace claimlens::reading
