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

/// Which of some training rows each tree of a forest never saw.
class OutOfBag {
public:
    OutOfBag(const ForestOptions& options, std::size_t trainingRows, std::span<const RowIndex> rows,
             const JobControl& job);

    /// A bit for each of `rows`, 64 to a word, set where it is out of this tree's bag.
    std::span<const std::uint64_t> of(std::size_t tree) const { return words_[tree]; }

private:
    std::vector<std::vector<std::uint64_t>> words_;
};

} // namespace claimlens
