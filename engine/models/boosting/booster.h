#pragma once

#include "engine/models/boosting/cells.h"
#include "engine/models/boosting/slots_simd.h"
#include "engine/models/trees/binned_tree.h"

namespace claimlens {

/// The way in which the second class's probability may move as a number grows.
enum class Trend : std::int8_t { Falls = -1, Any = 0, Rises = 1 };

inline constexpr std::uint32_t mostBoostRounds = 20'000;
/// The least that a rate or a share may be.
inline constexpr double leastBoostShare = 0.001;

struct BoostOptions {
    /// Each round grows a tree for each output.
    std::uint32_t rounds = 0;
    std::uint32_t leaves = 2;
    double rate = 1;
    /// Of the rows and of the features, what each tree draws.
    double rowShare = 1;
    double featureShare = 1;
    /// Whether cuts are ranked by their gain less what chance would give them. That keeps noise out, and also
    /// predictors that matter only together.
    bool discountsChance = true;
    std::uint64_t seed = 1;
    /// The names of the numbers with a Trend.
    QStringList rising{};
    QStringList falling{};

    static void fields(auto& self, auto& archive) {
        archive("rounds", self.rounds);
        archive("leaves", self.leaves);
        archive("rate", self.rate);
        archive("rowShare", self.rowShare);
        archive("featureShare", self.featureShare);
        archive("discountsChance", self.discountsChance);
        archive("seed", self.seed);
        archive("rising", self.rising);
        archive("falling", self.falling);
    }
};

/// The order in which one tree puts the cells of a category, so that it can split them as it would a number.
struct CellOrder {
    std::uint32_t feature = 0;
    std::vector<Bin> rankOfCell{};

    static void fields(auto& self, auto& archive) {
        archive("feature", self.feature);
        archive("rankOfCell", self.rankOfCell);
    }
};

/// The cells beyond `lastLeft`: by their ranks, or as they are if there are no ranks.
CellSet cellsBeyond(Bin lastLeft, std::span<const Bin> rankOfCell);

/// No value goes beyond this, however few rows a leaf has.
inline constexpr float largestLeafValue = 5;

struct BoostedTree {
    std::vector<BinnedNode> nodes{};
    /// By node, what a leaf adds to the margin. At a split, the mean over its training rows.
    std::vector<float> values{};
    /// By node, the training rows that reached it.
    std::vector<std::uint32_t> sizes{};
    /// For the unordered features that it splits on.
    std::vector<CellOrder> orders{};

    /// Empty for a feature that has none.
    std::span<const Bin> ranksOf(std::uint32_t feature) const;

    static void fields(auto& self, auto& archive) {
        archive("nodes", self.nodes);
        archive("values", self.values);
        archive("sizes", self.sizes);
        archive("orders", self.orders);
    }
};

struct Booster {
    BoostOptions options{};
    CellMap map{};
    /// By output, the margin before any tree.
    std::vector<double> start{};
    /// Round by round, a tree for each output.
    std::vector<BoostedTree> trees{};

    static Booster load(const ArchiveReader& archive, const Schema& schema, std::size_t classCount);
    static void fields(auto& self, auto& archive) {
        archive("options", self.options);
        archive("map", self.map);
        archive("start", self.start);
        archive("trees", self.trees);
    }
};

} // namespace claimlens
