#pragma once

#include "engine/prepare/features.h"

namespace claimlens {

/// A column of numbers, sorted into runs of equal values.
struct ValueRanks {
    /// By ascending value, and then by row.
    Rows order;
    /// Ascending.
    std::vector<double> distinctValues;
    /// For each distinct value, where its run in `order` ends.
    std::vector<std::uint32_t> runEnds;
};

/// No value may be NaN.
ValueRanks rankValues(std::span<const double> values);

/// A cut halfway between two values: at least `low`, and less than `high` even where they are neighbours.
double cutBetween(double low, double high);

/// The features in the order of their names. Draws and ties follow it, so that the order of a file's columns
/// does not change a tree.
std::vector<std::uint32_t> featuresByName(const Schema& schema);

} // namespace claimlens
