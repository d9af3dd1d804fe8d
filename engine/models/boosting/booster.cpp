#include "engine/models/boosting/booster.h"

#include "engine/core/archive.h"
#include "engine/models/boosting/margins.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

void checkBoostedTree(const BoostedTree& tree, const CellMap& map) {
    const std::size_t count = tree.nodes.size();
    ArchiveReader::require(count > 0 && count < 2 * maxSlots && tree.values.size() == count &&
                           tree.sizes.size() == count);
    // Each node is reached once, from an earlier one.
    std::vector<int> parents(count);
    parents.front() = 1;
    for (std::size_t index = 0; index < count; ++index) {
        const BinnedNode node = tree.nodes[index];
        ArchiveReader::require(parents[index] == 1 && std::abs(tree.values[index]) <= largestLeafValue);
        if (node.isLeaf()) {
            ArchiveReader::require(node == BinnedNode());
            continue;
        }
        const std::size_t left = index + node.toLeft();
        ArchiveReader::require(left + 1 < count && node.feature() < map.featureCount());
        ++parents[left];
        ++parents[left + 1];
    }
    for (const CellOrder& order : tree.orders)
        ArchiveReader::require(order.feature < map.featureCount() &&
                               map.binning.isBinnedByTree(order.feature) &&
                               order.rankOfCell.size() == map.cellCount(order.feature));
}

} // namespace

CellSet cellsBeyond(Bin lastLeft, std::span<const Bin> rankOfCell) {
    CellSet cells;
    for (std::size_t cell = lastLeft + 1U; rankOfCell.empty() && cell < maxBins; ++cell)
        cells.insert(cell);
    for (std::size_t cell = 0; cell < rankOfCell.size(); ++cell)
        if (rankOfCell[cell] > lastLeft)
            cells.insert(cell);
    return cells;
}

std::span<const Bin> BoostedTree::ranksOf(std::uint32_t feature) const {
    const auto order = std::ranges::find(orders, feature, &CellOrder::feature);
    return order == orders.end() ? std::span<const Bin>() : order->rankOfCell;
}

Booster Booster::load(const ArchiveReader& archive, const Schema& schema, std::size_t classCount) {
    constexpr double wildestStart = 100;
    Booster booster{archive.take<BoostOptions>("options"), CellMap::load(archive.record("map"), schema),
                    archive.take<std::vector<double>>("start"),
                    archive.take<std::vector<BoostedTree>>("trees")};
    const BoostOptions& options = booster.options;
    ArchiveReader::require(booster.start.size() == outputCountOf(classCount) && options.rounds > 0 &&
                           booster.trees.size() == options.rounds * booster.start.size() &&
                           options.leaves <= maxSlots);
    for (const double share : {options.rate, options.rowShare, options.featureShare})
        ArchiveReader::require(share >= leastBoostShare && share <= 1);
    for (const double margin : booster.start)
        ArchiveReader::require(std::abs(margin) < wildestStart);
    for (const BoostedTree& tree : booster.trees)
        checkBoostedTree(tree, booster.map);
    return booster;
}

} // namespace claimlens
