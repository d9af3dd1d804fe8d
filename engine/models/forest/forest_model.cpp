#include "engine/models/forest/forest_model.h"

#include "engine/models/forest/forest_scores.h"
#include "engine/models/forest/forest_views.h"
#include "engine/models/trees/path_attribution.h"

namespace claimlens {

double ForestModel::valueAt(std::size_t tree, std::size_t node, ClassIndex label) const {
    const std::span<const std::uint32_t> shares = forest_.sharesAt(tree, node);
    return label > 0 ? shares[label - 1] : wholeShare - std::accumulate(shares.begin(), shares.end(), 0U);
}

std::optional<Attribution> ForestModel::attribution(const Features& features, RowIndex row,
                                                    ClassIndex label) const {
    return pathAttribution(*this, features, row, label);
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
