#pragma once

#include "engine/models/trees/binning.h"

namespace claimlens {

/// Writes the bin of each level, for one feature of some tiles of rows. The tiles are `tileBytes` apart.
void lookUpLevels(std::span<const Bin> binOfLevel, const Bin* levels, Bin* bins, std::size_t tiles,
                  std::size_t tileBytes);

} // namespace claimlens
