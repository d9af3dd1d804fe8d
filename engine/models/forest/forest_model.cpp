#include "engine/models/forest/forest_model.h"

#include "engine/models/forest/forest_scores.h"
#include "engine/models/forest/forest_views.h"
#include "engine/models/trees/tree_shap.h"

#include <cmath>

namespace claimlens {

double ForestModel::valueAt(std::size_t tree, std::size_t node, ClassIndex label) const {
    const std::span<const std::uint32_t> shares = forest_.sharesAt(tree, node);
    return label > 0 ? shares[label - 1] : wholeShare - std::accumulate(shares.begin(), shares.end(), 0U);
}

double ForestModel::leftShareAt(std::size_t tree, std::size_t node) const {
    const ForestTree& own = forest_.trees[tree];
    const std::size_t left = node + own.nodes[node].toLeft();
    if (!own.sizes.empty())
        return shareOfLeft(own.sizes[left], own.sizes[left + 1]);
    // A split's class shares are the mean of its children's, and lie nearer to the larger child's.
    double fromLeft = 0;
    double fromRight = 0;
    for (std::size_t place = 0; place + 1 < forest_.classCount; ++place) {
        const double share = forest_.sharesAt(tree, node)[place];
        fromLeft += std::abs(share - forest_.sharesAt(tree, left)[place]);
        fromRight += std::abs(share - forest_.sharesAt(tree, left + 1)[place]);
    }
    return shareOfLeft(fromRight, fromLeft);
}

std::optional<Attribution> ForestModel::attribution(const Features& features, RowIndex row,
                                                    ClassIndex label) const {
    return treeShap(*this, features.select(Rows{row}), label).front();
}

std::optional<Importance> ForestModel::heldOutImportance(const TrainingSet& training,
                                                         const JobControl& job) const {
    return forestImportance(forest_, training, job);
}

ErrorByTrees ForestModel::errorByTrees(const TrainingSet& training, const JobControl& job) const {
    return forestErrorByTrees(forest_, training, job);
}

Scores ForestModel::predict(const Features& features, const JobControl& job) const {
    return scoreRows(forest_, forest_.binning.apply(features, job), nullptr, job).scores;
}

std::shared_ptr<const Model> ForestModel::load(const ArchiveReader& archive, const Schema& schema,
                                               std::size_t classCount) {
    return std::make_shared<ForestModel>(Forest::load(archive, schema, classCount));
}

} // namespace claimlens
