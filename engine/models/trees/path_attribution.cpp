#include "engine/models/trees/path_attribution.h"

namespace claimlens {

Attribution pathAttribution(const TreeEnsemble& ensemble, const Features& features, RowIndex row,
                            ClassIndex label) {
    const Binning& binning = ensemble.binning();
    BinnedRows binned = binning.apply(features.select(Rows{row}), {});
    Attribution parts{ensemble.scale(), 0, std::vector<double>(binned.width())};
    const BinnedTrees trees = ensemble.trees();
    for (std::size_t index = 0; index < trees.size(); ++index) {
        const BinnedTree& tree = *trees[index];
        for (std::size_t feature = 0; feature < binned.width(); ++feature)
            if (binning.isBinnedByTree(feature))
                binned.bins[feature] = tree.levelBins[feature][binned.levels[feature].front()];
        parts.baseline += ensemble.valueAt(index, 0, label);
        for (std::size_t node = 0; !tree.nodes[node].isLeaf();) {
            const std::size_t child = node + tree.nodes[node].stepFor(binned.row(0));
            parts.byFeature[tree.nodes[node].feature()] +=
                ensemble.valueAt(index, child, label) - ensemble.valueAt(index, node, label);
            node = child;
        }
    }
    parts.baseline /= ensemble.divisor();
    for (double& part : parts.byFeature)
        part /= ensemble.divisor();
    return parts;
}

Attribution pathAttribution(const DecisionTree& tree, const Features& features, RowIndex row,
                            ClassIndex label) {
    const std::vector<double> values = tree.nodeScores().ofClass(label);
    const std::vector<std::uint32_t> path = tree.pathOf(features, row);
    Attribution parts{AttributionScale::Probability, values.front(),
                      std::vector<double>(features.schema.size())};
    for (std::size_t depth = 1; depth < path.size(); ++depth) {
        const std::uint32_t parent = path[depth - 1];
        parts.byFeature[tree.nodes[parent].feature] += values[path[depth]] - values[parent];
    }
    return parts;
}

} // namespace claimlens
