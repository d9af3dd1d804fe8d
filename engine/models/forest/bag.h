#pragma once

#include "engine/core/random.h"
#include "engine/models/forest/forest.h"

namespace claimlens {

/// One tree's random numbers. Its bag is drawn first, so the bag can be drawn again without the tree.
inline Random randomOfTree(const ForestOptions& options, std::size_t tree) {
    return Random(Random::derive(options.seed, 0xF02E57'00000000U + tree));
}

/// How often each row comes up in as many draws, with replacement, as there are rows.
std::vector<std::uint8_t> drawBag(std::size_t rowCount, Random& random);

/// For each list of rows, from one pass over the bags of a forest that this program grows.
std::vector<OutOfBag> findOutOfBag(const ForestOptions& options, std::size_t trainingRows,
                                   const std::vector<Rows>& rowLists, const JobControl& job);

} // namespace claimlens
