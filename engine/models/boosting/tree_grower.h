#pragma once

#include "engine/models/boosting/bundles.h"
#include "engine/models/boosting/cut_search.h"
#include "engine/models/boosting/margins.h"

namespace claimlens {

/// What every booster on the same rows shares, whatever its size.
struct BoostGround {
    const CellRows& rows;
    Bundles bundles;
    /// By feature.
    std::vector<Trend> trends{};

    BoostGround(const CellRows& cellRows, const Schema& schema, const BoostOptions& options);
};

/// Grows trees one after another, each by splitting its most promising leaf. It holds only scratch memory.
class BoostedTreeGrower {
public:
    BoostedTreeGrower(const BoostGround& ground, const BoostOptions& options);

    /// Grows a tree for each output, and adds it to the margins. Judged rows count among the nodes' sizes.
    std::vector<BoostedTree> growRound(std::size_t round, Margins& margins, const JobControl& job);

private:
    /// A feature that this tree may split on.
    struct Candidate {
        Bundle::Member member;
        /// Empty where the cells are in order already.
        std::vector<Bin> rankOfCell{};
    };

    struct Leaf {
        std::uint32_t node = 0;
        GradientSum total{};
        StepBounds bounds{};
        /// Null if it cannot be split.
        const Candidate* candidate = nullptr;
        BoostCut cut{};
        /// The cut's gain, less any discount for chance.
        double merit = 0;
    };

    BoostedTree grow(const JobControl& job);
    void drawCandidates(std::uint64_t seed);
    void orderCategories();
    void countRowsOf(Slot slot);
    double chanceGainOf(const Candidate& candidate, const Leaf& leaf) const;
    void findCut(Slot slot);
    void split(Slot slot, BoostedTree& tree);
    void setValues(BoostedTree& tree);

    const BoostGround& ground_;
    const BoostOptions& options_;
    Gradients gradients_;
    CutSearch search_{1};
    std::vector<const Bundle*> drawn_;
    std::vector<Candidate> candidates_;
    /// By row.
    std::vector<Slot> slots_;
    /// These three are by slot.
    std::vector<Leaf> leaves_;
    std::vector<std::vector<GradientSum>> histograms_;
    std::vector<float> values_;
    /// For each part of the rows, sums by the joint cells of the drawn bundles.
    std::vector<std::vector<GradientSum>> jointSums_;
    double rootHessian_ = 0;
};

} // namespace claimlens
