#include "engine/models/forest/bag.h"

#include "engine/core/memory.h"
#include "engine/core/parallel.h"

namespace claimlens {
namespace {

std::vector<std::uint64_t> undrawnBits(std::span<const std::uint8_t> draws, const OutOfBag& asked) {
    std::vector<std::uint64_t> words(asked.wordsPerTree());
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::size_t first = index * OutOfBag::rowsPerWord;
        std::uint64_t word = 0;
        for (std::size_t place = std::min(asked.rows.size(), first + OutOfBag::rowsPerWord); place-- > first;)
            word = 2 * word + (draws[asked.rows[place]] == 0 ? 1 : 0);
        words[index] = word;
    }
    return words;
}

} // namespace

std::vector<std::uint8_t> drawBag(std::size_t rowCount, Random& random) {
    auto draws = largeVector<std::uint8_t>(rowCount);
    std::uint8_t* counts = draws.data();
    Random stream(random.next());
    for (std::size_t draw = 0; draw < rowCount; ++draw)
        ++counts[stream.below(rowCount)];
    return draws;
}

std::vector<OutOfBag> findOutOfBag(const ForestOptions& options, std::size_t trainingRows,
                                   const std::vector<Rows>& rowLists, const JobControl& job) {
    std::vector<OutOfBag> found(rowLists.size());
    for (std::size_t index = 0; index < found.size(); ++index) {
        found[index].rows = rowLists[index];
        found[index].words.resize(options.trees);
    }
    parallelFor(options.trees, [&](std::size_t tree) {
        job.throwIfCancelled();
        Random random = randomOfTree(options, tree);
        const std::vector<std::uint8_t> draws = drawBag(trainingRows, random);
        for (OutOfBag& each : found)
            each.words[tree] = undrawnBits(draws, each);
    });
    return found;
}

} // namespace claimlens
