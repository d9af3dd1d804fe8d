#include "engine/models/forest/forest_model.h"

#include "engine/models/forest/routing.h"

namespace claimlens {

ForestContributions ForestModel::contributions(const Features& features, RowIndex row,
                                               ClassIndex label) const {
    BinnedRows binned = forest_.binning.apply(features.select(std::span(&row, 1)), {});
    std::int64_t baseline = 0;
    std::vector<std::int64_t> moves(binned.width());
    for (std::size_t index = 0; index < forest_.trees.size(); ++index) {
        const ForestTree& tree = forest_.trees[index];
        for (std::size_t feature = 0; feature < binned.width(); ++feature)
            if (forest_.binning.isBinnedByTree(feature))
                binned.bins[feature] = tree.levelBins[feature][binned.levels[feature].front()];
        const auto shareAt = [&](std::size_t node) -> std::int64_t {
            const std::span<const std::uint32_t> shares = forest_.sharesAt(index, node);
            return label > 0 ? shares[label - 1]
                             : wholeShare - std::accumulate(shares.begin(), shares.end(), 0U);
        };
        baseline += shareAt(0);
        for (std::size_t node = 0; !tree.nodes[node].isLeaf();) {
            const std::size_t child = node + tree.nodes[node].stepFor(binned.row(0));
            moves[tree.nodes[node].feature()] += shareAt(child) - shareAt(node);
            node = child;
        }
    }

    const double whole = static_cast<double>(forest_.trees.size()) * wholeShare;
    ForestContributions parts{static_cast<double>(baseline) / whole};
    for (const std::int64_t move : moves)
        parts.byFeature.push_back(static_cast<double>(move) / whole);
    return parts;
}

Scores ForestModel::predict(const Features& features, const JobControl& job) const {
    return scoreRows(forest_, forest_.binning.apply(features, job), nullptr, job).scores;
}

std::shared_ptr<const Model> ForestModel::load(const ArchiveReader& archive, const Schema& schema,
                                               std::size_t classCount) {
    return std::make_shared<ForestModel>(Forest::load(archive, schema, classCount));
}

} // namespace claimlens
