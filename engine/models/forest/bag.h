#pragma once

#include "engine/core/random.h"
#include "engine/models/forest/forest.h"

namespace claimlens {

/// One tree's random numbers. Its bag is drawn first. The views of a saved forest grow forests in its folds
/// again, so the order in which the numbers are used must not change.
inline Random randomOfTree(const ForestOptions& options, std::size_t tree) {
    return Random(Random::derive(options.seed, 0xF02E57'00000000U + tree));
}

/// Sets how often each row comes up in as many draws, with replacement, as there are rows.
void drawBag(std::span<std::uint8_t> draws, Random& random);

/// One tree's entry in OutOfBag::words.
std::vector<std::uint64_t> undrawnBits(std::span<const std::uint8_t> draws, const OutOfBag& asked);

} // namespace claimlens
