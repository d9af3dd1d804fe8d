#pragma once

#include "engine/table/column.h"

namespace claimlens {

/// A column's rows sorted into a few named groups, for a histogram or a breakdown.
struct Bands {
    QStringList names;
    /// For each row. Missing cells are in a band of their own, the last, if there are any.
    std::vector<std::uint16_t> bandOf;
    bool hasMissingBand = false;
};

/// Each value is a band if there are at most `limit`. Otherwise the rarer levels share one, and numbers fall
/// into round ranges, open at the ends so that an outlier does not flatten the rest.
Bands bandsOf(const Column& column, std::size_t limit);

} // namespace claimlens
