#pragma once

#include "engine/models/note_of.h"

namespace claimlens {

struct ForestSummary {
    static constexpr auto savedName = "forest.summary";
    std::uint32_t trees = 0;
    std::uint32_t minLeaf = 1;

    static void fields(auto& self, auto& archive) {
        archive("trees", self.trees);
        archive("minLeaf", self.minLeaf);
    }
};
QString inWords(const ForestSummary& fact, const Wording& wording);

struct TunedLeafSize {
    static constexpr auto savedName = "forest.tunedLeafSize";
};
QString inWords(const TunedLeafSize& fact, const Wording& wording);

/// What the leaf size is tuned on: a trial forest's AUC, projected to this many trees.
struct ProjectedForestAuc {
    static constexpr auto savedName = "forest.projectedAuc";
    bool isOutOfBag = true;
    std::uint32_t trees = 0;

    static void fields(auto& self, auto& archive) {
        archive("isOutOfBag", self.isOutOfBag);
        archive("trees", self.trees);
    }
};
QString inWords(const ProjectedForestAuc& fact, const Wording& wording);

/// The held-out rows were all of one class.
struct LeafSizeUntuned {
    static constexpr auto savedName = "forest.leafSizeUntuned";
};
QString inWords(const LeafSizeUntuned& fact, const Wording& wording);

struct LeafSizeTunedOnSample {
    static constexpr auto savedName = "forest.leafSizeTunedOnSample";
    std::size_t rows = 0;

    static void fields(auto& self, auto& archive) { archive("rows", self.rows); }
};
QString inWords(const LeafSizeTunedOnSample& fact, const Wording& wording);

struct FewerPredictorsThanAsked {
    static constexpr auto savedName = "forest.fewerPredictorsThanAsked";
    std::size_t available = 0;
    std::size_t asked = 0;

    static void fields(auto& self, auto& archive) {
        archive("available", self.available);
        archive("asked", self.asked);
    }
};
QString inWords(const FewerPredictorsThanAsked& fact, const Wording& wording);

struct ForestFoundNoSplit {
    static constexpr auto savedName = "forest.noSplit";
};
QString inWords(const ForestFoundNoSplit& fact, const Wording& wording);

struct ForestOfOtherRows {};
QString inWords(const ForestOfOtherRows& fact, const Wording& wording);

} // namespace claimlens
