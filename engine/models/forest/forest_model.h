#pragma once

#include "engine/models/forest/forest.h"
#include "engine/models/forms/tree_ensemble.h"
#include "engine/models/learner.h"

namespace claimlens {

class ForestModel final : public Model, public TreeEnsemble {
public:
    explicit ForestModel(Forest forest) : forest_(std::move(forest)) {}

    const Forest& forest() const { return forest_; }

    Scores predict(const Features& features, const JobControl& job) const override;
    void save(ArchiveWriter& archive) const override { forest_.save(archive); }
    static std::shared_ptr<const Model> load(const ArchiveReader& archive, const Schema& schema,
                                             std::size_t classCount);

    FittedForm form() const override { return this; }
    std::optional<Attribution> attribution(const Features& features, RowIndex row,
                                           ClassIndex label) const override;
    std::optional<Importance> heldOutImportance(const TrainingSet& training,
                                                const JobControl& job) const override;

    const Binning& binning() const override { return forest_.binning; }
    BinnedTrees trees() const override { return forest_.binnedTrees(); }
    /// In parts of wholeShare.
    double valueAt(std::size_t tree, std::size_t node, ClassIndex label) const override;
    double leftShareAt(std::size_t tree, std::size_t node) const override;
    double divisor() const override { return static_cast<double>(forest_.trees.size()) * wholeShare; }
    AttributionScale scale() const override { return AttributionScale::Probability; }
    ErrorByTrees errorByTrees(const TrainingSet& training, const JobControl& job) const override;

private:
    Forest forest_;
};

} // namespace claimlens
