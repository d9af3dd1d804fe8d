#include "engine/prepare/folds.h"

#include "engine/core/archive.h"
#include "engine/core/random.h"

#include <algorithm>
#include <unordered_map>

namespace claimlens {

Folds::Folds(Kind kind, std::vector<std::uint8_t> blockOf) : kind_(kind), blockOf_(std::move(blockOf)) {
    const std::size_t blocks = blockOf_.empty() ? 0 : std::ranges::max(blockOf_) + 1U;
    count_ = blocks < 2 ? 0 : kind == Kind::Time ? blocks - 1 : blocks;
}

Folds Folds::stratified(std::span<const ClassIndex> labels, std::size_t count, std::uint64_t seed) {
    Rows shuffled = allRows(labels.size());
    Random(seed).shuffle(shuffled);
    // Dealing the classes one after another keeps both the folds' sizes and their shares even.
    std::vector<std::size_t> nextPlace = countClasses(labels, maxClasses);
    std::exclusive_scan(nextPlace.begin(), nextPlace.end(), nextPlace.begin(), std::size_t{0});
    std::vector<std::uint8_t> blockOf(labels.size());
    for (const RowIndex row : shuffled)
        blockOf[row] = static_cast<std::uint8_t>(nextPlace[labels[row]]++ % count);
    return {Kind::Stratified, std::move(blockOf)};
}

Folds Folds::byGroup(std::span<const std::uint32_t> groups, std::size_t count, std::uint64_t seed,
                     std::span<const ClassIndex> labels) {
    // Groups are numbered afresh, since the caller's numbers can depend on rows outside training.
    std::unordered_map<std::uint32_t, RowIndex> numberOf;
    Rows groupOf;
    std::vector<std::size_t> sizes;
    for (const std::uint32_t group : groups) {
        groupOf.push_back(numberOf.try_emplace(group, numberOf.size()).first->second);
        sizes.resize(numberOf.size());
        ++sizes[groupOf.back()];
    }
    Rows order = allRows(sizes.size());
    Random(seed).shuffle(order);
    // A group counts towards the rarest class in it.
    const std::vector<std::size_t> classSizes = countClasses(labels, maxClasses);
    Labels classOf(sizes.size());
    for (std::size_t row = 0; row < labels.size(); ++row)
        classOf[groupOf[row]] = labels[row];
    for (std::size_t row = 0; row < labels.size(); ++row)
        if (classSizes[labels[row]] < classSizes[classOf[groupOf[row]]])
            classOf[groupOf[row]] = labels[row];
    std::vector filledByClass(maxClasses, std::vector<std::size_t>(count));
    std::vector<std::uint8_t> blockOfGroup(sizes.size());
    for (const RowIndex group : order) {
        std::vector<std::size_t>& filled = filledByClass[classOf[group]];
        const auto emptiest = std::ranges::min_element(filled);
        *emptiest += sizes[group];
        blockOfGroup[group] = static_cast<std::uint8_t>(emptiest - filled.begin());
    }
    return {Kind::Group, gather(blockOfGroup, groupOf)};
}

Folds Folds::byTime(std::span<const double> times, std::size_t count) {
    Rows order = allRows(times.size());
    std::ranges::sort(order, {}, [&](RowIndex row) { return times[row]; });
    std::vector<std::uint8_t> blockOf(times.size());
    std::uint8_t block = 0;
    for (std::size_t place = 1; place < order.size(); ++place) {
        const bool periodIsFull = place * (count + 1) >= (block + 1U) * order.size();
        if (periodIsFull && times[order[place]] != times[order[place - 1]])
            ++block;
        blockOf[order[place]] = block;
    }
    return {Kind::Time, std::move(blockOf)};
}

Folds Folds::load(const ArchiveReader& archive, std::size_t trainingRows) {
    Folds folds(archive.take<Kind>("kind"), archive.take<std::vector<std::uint8_t>>("blockOf"));
    ArchiveReader::require(folds.blockOf_.size() == trainingRows);
    return folds;
}

Rows Folds::fitted(std::size_t fold) const {
    return rowsWhere(blockOf_.size(), [&, keepsOrder = isByTime()](RowIndex row) {
        return keepsOrder ? blockOf_[row] <= fold : blockOf_[row] != fold;
    });
}

Rows Folds::heldOut(std::size_t fold) const {
    const std::size_t block = kind_ == Kind::Time ? fold + 1 : fold;
    return rowsWhere(blockOf_.size(), [&](RowIndex row) { return blockOf_[row] == block; });
}

} // namespace claimlens
