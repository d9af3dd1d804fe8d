#include "engine/models/forest/bag.h"

#include "engine/core/memory.h"
#include "engine/core/parallel.h"

namespace claimlens {

std::vector<std::uint8_t> drawBag(std::size_t rowCount, Random& random) {
    auto draws = largeVector<std::uint8_t>(rowCount);
    std::uint8_t* counts = draws.data();
    Random stream(random.next());
    for (std::size_t draw = 0; draw < rowCount; ++draw)
        ++counts[stream.below(rowCount)];
    return draws;
}

OutOfBag::OutOfBag(const ForestOptions& options, std::size_t trainingRows, std::span<const RowIndex> rows,
                   const JobControl& job)
    : words_(options.trees) {
    parallelFor(words_.size(), [&](std::size_t tree) {
        job.throwIfCancelled();
        Random random = randomOfTree(options, tree);
        const std::vector<std::uint8_t> draws = drawBag(trainingRows, random);
        words_[tree].reserve((rows.size() + 63) / 64);
        for (std::size_t first = 0; first < rows.size(); first += 64) {
            std::uint64_t word = 0;
            for (std::size_t place = std::min(rows.size(), first + 64); place-- > first;)
                word = 2 * word + (draws[rows[place]] == 0 ? 1 : 0);
            words_[tree].push_back(word);
        }
    });
}

} // namespace claimlens
