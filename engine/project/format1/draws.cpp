#include "engine/project/format1/draws.h"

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

} // namespace claimlens::format1
