#pragma once

#include "engine/models/note_of.h"

namespace claimlens {

struct TreeSummary {
    static constexpr auto savedName = "tree.summary";
    std::size_t leaves = 1;
    std::size_t grownLeaves = 1;
    std::uint32_t smoothing = 0;

    static void fields(auto& self, auto& archive) {
        archive("leaves", self.leaves);
        archive("grownLeaves", self.grownLeaves);
        archive("smoothing", self.smoothing);
    }
};
QString inWords(const TreeSummary& fact, const Wording& wording);

struct TunedLeafCount {
    static constexpr auto savedName = "tree.tunedLeafCount";
};
QString inWords(const TunedLeafCount& fact, const Wording& wording);

struct TreeFoundNoSplit {
    static constexpr auto savedName = "tree.noSplit";
};
QString inWords(const TreeFoundNoSplit& fact, const Wording& wording);

struct TreePrunedToRoot {
    static constexpr auto savedName = "tree.prunedToRoot";
    bool wasOnErrorRate = false;

    static void fields(auto& self, auto& archive) { archive("wasOnErrorRate", self.wasOnErrorRate); }
};
QString inWords(const TreePrunedToRoot& fact, const Wording& wording);

} // namespace claimlens
