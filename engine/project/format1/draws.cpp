#include "engine/project/format1/draws.h"

#include "engine/core/parallel.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

namespace claimlens::format1 {
namespace {

using Places = std::vector<std::uint32_t>;

class SplitMix {
public:
    explicit SplitMix(std::uint64_t seed) : state_(seed) {}
    SplitMix(std::uint64_t seed, std::uint64_t stream)
        : state_(SplitMix(SplitMix(seed).next() ^ stream).next()) {}

    std::uint64_t next() {
        state_ += 0x9E3779B97F4A7C15U;
        std::uint64_t bits = state_;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    std::size_t below(std::size_t bound) { return ((next() >> 32U) * bound) >> 32U; }

    void shuffle(Places& places) {
        for (std::size_t size = places.size(); size > 1; --size)
            std::swap(places[size - 1], places[below(size)]);
    }

private:
    std::uint64_t state_;
};

Places placesUpTo(std::size_t count) {
    Places places(count);
    std::iota(places.begin(), places.end(), 0U);
    return places;
}

Places sampleOf(std::size_t count, std::size_t limit, std::uint64_t seed) {
    if (count <= limit)
        return placesUpTo(count);
    SplitMix random(seed);
    Places rows;
    for (std::uint32_t row = 0; rows.size() < limit; ++row)
        if (random.below(count - row) < limit - rows.size())
            rows.push_back(row);
    return rows;
}

} // namespace

Blocks stratifiedBlocks(std::span<const std::uint8_t> labels, std::size_t folds, std::uint64_t studySeed) {
    Places shuffled = placesUpTo(labels.size());
    SplitMix(studySeed, folds).shuffle(shuffled);
    std::vector<std::size_t> nextPlace(UINT8_MAX + 1);
    for (const std::uint8_t label : labels)
        ++nextPlace[label];
    std::exclusive_scan(nextPlace.begin(), nextPlace.end(), nextPlace.begin(), std::size_t{0});
    Blocks blocks(labels.size());
    for (const std::uint32_t row : shuffled)
        blocks[row] = static_cast<std::uint8_t>(nextPlace[labels[row]]++ % folds);
    return blocks;
}

Blocks groupBlocks(std::span<const double> values, std::size_t folds, std::uint64_t studySeed) {
    std::unordered_map<double, std::size_t> numberOf;
    std::vector<std::size_t> groupOf;
    std::vector<std::size_t> sizes;
    for (const double value : values) {
        const std::size_t group =
            std::isnan(value) ? sizes.size() : numberOf.try_emplace(value, sizes.size()).first->second;
        sizes.resize(std::max(sizes.size(), group + 1));
        ++sizes[group];
        groupOf.push_back(group);
    }
    Places order = placesUpTo(sizes.size());
    SplitMix(studySeed, folds).shuffle(order);
    std::vector<std::size_t> filled(folds);
    Blocks blockOfGroup(sizes.size());
    for (const std::uint32_t group : order) {
        const auto emptiest = std::ranges::min_element(filled);
        *emptiest += sizes[group];
        blockOfGroup[group] = static_cast<std::uint8_t>(emptiest - filled.begin());
    }
    Blocks blocks(values.size());
    for (std::size_t row = 0; row < blocks.size(); ++row)
        blocks[row] = blockOfGroup[groupOf[row]];
    return blocks;
}

Blocks timeBlocks(std::span<const double> times, std::size_t folds) {
    Places order = placesUpTo(times.size());
    std::ranges::sort(order, {}, [&](std::uint32_t row) { return times[row]; });
    Blocks blocks(times.size());
    std::uint8_t block = 0;
    for (std::size_t place = 1; place < order.size(); ++place) {
        const bool periodIsFull = place * (folds + 1) >= (block + 1U) * order.size();
        if (periodIsFull && times[order[place]] != times[order[place - 1]])
            ++block;
        blocks[order[place]] = block;
    }
    return blocks;
}

Places resampledRows(std::span<const std::uint8_t> labels, bool toLargest, std::uint64_t studySeed) {
    std::map<std::uint8_t, Places> members;
    for (std::uint32_t row = 0; row < labels.size(); ++row)
        members[labels[row]].push_back(row);
    std::size_t target = toLargest ? 0 : labels.size();
    for (const auto& [label, rows] : members)
        target = toLargest ? std::max(target, rows.size()) : std::min(target, rows.size());
    SplitMix random(studySeed);
    Places kept;
    for (auto& [label, rows] : members) {
        random.shuffle(rows);
        for (std::size_t drawn = 0; drawn < target; ++drawn)
            kept.push_back(rows[drawn % rows.size()]);
    }
    std::ranges::sort(kept);
    return kept;
}

std::vector<JudgedSample> judgedSamples(const ForestDraws& forest, const JobControl& job) {
    constexpr std::size_t fewestRows = 2000;
    constexpr std::size_t mostRows = 20'000;
    constexpr std::size_t scoresInAll = 1'000'000;
    constexpr std::uint64_t firstTreeStream = 0xF02E57'00000000U;
    constexpr std::size_t rowsPerWord = 64;
    std::vector<JudgedSample> samples{{sampleOf(forest.trainingRows, mostRows, forest.seed)}};
    const std::size_t fewer = std::clamp(scoresInAll / (forest.predictors + 1), fewestRows, mostRows);
    if (fewer < samples.front().rows.size())
        samples.push_back({sampleOf(forest.trainingRows, fewer, forest.seed)});
    for (JudgedSample& sample : samples)
        sample.words.assign(forest.trees,
                            std::vector<std::uint64_t>((sample.rows.size() + rowsPerWord - 1) / rowsPerWord));

    parallelFor(forest.trees, [&](std::size_t tree) {
        job.throwIfCancelled();
        SplitMix bag(SplitMix(forest.seed, firstTreeStream + tree).next());
        std::vector<bool> isDrawn(forest.trainingRows);
        for (std::size_t draw = 0; draw < forest.trainingRows; ++draw)
            isDrawn[bag.below(forest.trainingRows)] = true;
        for (JudgedSample& sample : samples)
            for (std::size_t place = 0; place < sample.rows.size(); ++place)
                if (!isDrawn[sample.rows[place]])
                    sample.words[tree][place / rowsPerWord] |= std::uint64_t{1} << (place % rowsPerWord);
    });
    return samples;
}

} // namespace claimlens::format1
