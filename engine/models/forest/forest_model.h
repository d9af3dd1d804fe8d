#pragma once

#include "engine/models/forest/forest.h"
#include "engine/models/learner.h"

namespace claimlens {

/// One row's raw score for one class, as the baseline plus a part for each feature.
struct ForestContributions {
    /// The score before anything is known of the row: the mean over the trees' roots.
    double baseline = 0;
    /// In the order of the schema: how far the splits on each feature moved the score along the row's paths.
    std::vector<double> byFeature{};
};

class ForestModel : public Model {
public:
    explicit ForestModel(Forest forest) : forest_(std::move(forest)) {}

    const Forest& forest() const { return forest_; }
    ForestContributions contributions(const Features& features, RowIndex row, ClassIndex label = 1) const;

    Scores predict(const Features& features, const JobControl& job) const override;
    void save(ArchiveWriter& archive) const override { forest_.save(archive); }
    static std::shared_ptr<const Model> load(const ArchiveReader& archive, const Schema& schema,
                                             std::size_t classCount);

private:
    Forest forest_;
};

} // namespace claimlens
