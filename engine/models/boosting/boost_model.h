#pragma once

#include "engine/models/boosting/boost_scoring.h"
#include "engine/models/forms/tree_ensemble.h"
#include "engine/models/model.h"

#include <mutex>

namespace claimlens {

class BoostModel final : public Model, public TreeEnsemble {
public:
    explicit BoostModel(Booster booster) : booster_(std::move(booster)), scorer_(booster_) {}

    const Booster& booster() const { return booster_; }

    Scores predict(const Features& features, const JobControl& job) const override {
        return scorer_.predict(features, job);
    }
    void save(ArchiveWriter& archive) const override;
    static std::shared_ptr<const Model> load(const ArchiveReader& archive, const Schema& schema,
                                             std::size_t classCount);

    FittedForm form() const override { return this; }
    std::optional<Attribution> attribution(const Features& features, RowIndex row,
                                           ClassIndex label) const override;

    const Binning& binning() const override { return booster_.map.binning; }
    BinnedTrees trees() const override;
    /// A tree is worth 0 to every class but its own. Each class's first tree includes its starting margin.
    double valueAt(std::size_t tree, std::size_t node, ClassIndex label) const override;
    double leftShareAt(std::size_t tree, std::size_t node) const override;
    double divisor() const override { return 1; }
    AttributionScale scale() const override { return AttributionScale::LogOdds; }
    ErrorByTrees errorByTrees(const TrainingSet& training, const JobControl& job) const override;

private:
    Booster booster_;
    BoostScorer scorer_;
    /// Made when first asked for, since scoring does not need a bin for every level in every tree.
    mutable std::vector<BinnedTree> binnedTrees_;
    mutable std::once_flag binnedTreesMade_;
};

} // namespace claimlens
