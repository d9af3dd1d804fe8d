#pragma once

#include "engine/models/forest/bag.h"
#include "engine/models/scores.h"
#include "engine/models/trees/routing.h"

namespace claimlens {

/// For each tree, the rows that it never saw; or with no `outOfBag`, all rows.
RowChooser rowsOutOf(const OutOfBag* outOfBag);

/// For each row, the sums of the class shares that trees have given it, in one or more variants of a forest.
class ShareTotals {
public:
    ShareTotals(std::size_t rowCount, std::size_t classCount, std::size_t variants = 1)
        : classCount_(classCount), width_(variants * (classCount - 1)), sums_(rowCount * (1 + width_)) {}

    /// `shares` are one tree's, as in ForestTree, with a node's variants side by side.
    void add(std::span<const std::uint32_t> shares, std::span<const Arrival> arrivals);
    void add(const ShareTotals& other);

    /// The mean shares of those rows that have any.
    HeldOutScores means(std::size_t variant = 0) const;

private:
    std::size_t classCount_;
    std::size_t width_;
    /// Row by row: the number of trees, and then `width_` sums.
    std::vector<std::uint64_t> sums_;
};

/// The forest's scores. With `outOfBag`, a row that every tree saw has none.
HeldOutScores scoreRows(const Forest& forest, const BinnedRows& rows, const OutOfBag* outOfBag,
                        const JobControl& job);

} // namespace claimlens
