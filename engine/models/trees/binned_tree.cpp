#include "engine/models/trees/binned_tree.h"

namespace claimlens {

bool BinnedTree::suits(const Binning& binning) const {
    if (nodes.empty() || nodes.size() >= maxTreeNodes || levelBins.size() != binning.featureCount())
        return false;
    for (std::size_t feature = 0; feature < binning.featureCount(); ++feature)
        if (levelBins[feature].size() != (binning.isBinnedByTree(feature) ? binning.levelCounts[feature] : 0))
            return false;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        // Children come later, so every walk ends.
        const BinnedNode node = nodes[index];
        const bool isSafeSplit =
            index + node.toLeft() + 1 < nodes.size() && node.feature() < binning.featureCount();
        if (node.isLeaf() ? node != BinnedNode() : !isSafeSplit)
            return false;
    }
    return true;
}

} // namespace claimlens
