#include "engine/models/boosting/boost_model.h"

#include "engine/core/archive.h"
#include "engine/models/boosting/boost_tuning.h"
#include "engine/models/trees/tree_shap.h"

namespace claimlens {
namespace {

BinnedTree binnedTreeOf(const BoostedTree& tree, const CellMap& map) {
    BinnedTree binned{tree.nodes, std::vector<std::vector<Bin>>(map.featureCount())};
    for (const BinnedNode node : tree.nodes) {
        const std::uint32_t feature = node.feature();
        if (node.isLeaf() || !map.binning.isBinnedByTree(feature) || !binned.levelBins[feature].empty())
            continue;
        const std::vector<Bin>& pooled = map.pooledCells[feature];
        const std::span<const Bin> ranks = tree.ranksOf(feature);
        for (std::size_t level = 0; level < map.binning.levelCounts[feature]; ++level) {
            const Bin cell = pooled.empty() ? static_cast<Bin>(level) : pooled[level];
            binned.levelBins[feature].push_back(ranks.empty() ? cell : ranks[cell]);
        }
    }
    return binned;
}

} // namespace

void BoostModel::save(ArchiveWriter& archive) const {
    archive.fieldsOf(booster_);
}

std::shared_ptr<const Model> BoostModel::load(const ArchiveReader& archive, const Schema& schema,
                                              std::size_t classCount) {
    return std::make_shared<BoostModel>(Booster::load(archive, schema, classCount));
}

std::optional<Attribution> BoostModel::attribution(const Features& features, RowIndex row,
                                                   ClassIndex label) const {
    return treeShap(*this, features.select(Rows{row}), label).front();
}

BinnedTrees BoostModel::trees() const {
    std::call_once(binnedTreesMade_, [this] {
        for (const BoostedTree& tree : booster_.trees)
            binnedTrees_.push_back(binnedTreeOf(tree, booster_.map));
    });
    BinnedTrees all;
    all.reserve(binnedTrees_.size());
    for (const BinnedTree& tree : binnedTrees_)
        all.push_back(&tree);
    return all;
}

double BoostModel::valueAt(std::size_t tree, std::size_t node, ClassIndex label) const {
    const std::size_t outputs = booster_.start.size();
    if (label != (outputs == 1 ? 1 : tree % outputs))
        return 0;
    return booster_.trees[tree].values[node] + (tree < outputs ? booster_.start[tree] : 0);
}

double BoostModel::leftShareAt(std::size_t tree, std::size_t node) const {
    const BoostedTree& own = booster_.trees[tree];
    const std::size_t left = node + own.nodes[node].toLeft();
    return shareOfLeft(own.sizes[left], own.sizes[left + 1]);
}

ErrorByTrees BoostModel::errorByTrees(const TrainingSet& training, const JobControl& job) const {
    return boostErrorByTrees(booster_.options, training, job);
}

} // namespace claimlens
