#pragma once

#include "engine/prepare/features.h"

namespace claimlens {

/// A cut halfway between two values: at least `low`, and less than `high` even where they are neighbours.
double cutBetween(double low, double high);

/// The features in the order of their names. Draws and ties follow it, so that the order of a file's columns
/// does not change a tree.
std::vector<std::uint32_t> featuresByName(const Schema& schema);

} // namespace claimlens
