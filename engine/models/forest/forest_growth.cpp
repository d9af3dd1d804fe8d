#include "engine/models/forest/forest_growth.h"

#include "engine/core/parallel.h"
#include "engine/models/forest/bag.h"
#include "engine/models/forest/histograms.h"
#include "engine/models/forest/node_records.h"
#include "engine/models/splitting/cuts.h"

#include <atomic>
#include <set>

namespace claimlens {
namespace {

/// Writes each class's part of `wholeShare`, but the first's. A tied vote is shared.
void writeShares(std::span<const std::uint32_t> counts, std::span<const double> classWeights, bool votes,
                 std::uint32_t* shares) {
    double most = 0;
    for (std::size_t label = 0; votes && label < counts.size(); ++label)
        most = std::max(most, counts[label] * classWeights[label]);
    const auto weightOf = [&](std::size_t label) {
        const double weight = counts[label] * classWeights[label];
        return weight >= most ? weight : 0;
    };
    double total = 0;
    for (std::size_t label = counts.size(); label-- > 0;)
        total += weightOf(label);
    // Rounding the running sum keeps the shares from exceeding the whole.
    double sum = 0;
    std::uint32_t before = 0;
    for (std::size_t label = counts.size(); label-- > 1;) {
        sum += weightOf(label);
        const auto upTo = static_cast<std::uint32_t>(total > 0 ? sum / total * wholeShare : 0);
        shares[label - 1] = upTo - std::exchange(before, upTo);
    }
}

std::size_t featuresTried(const ForestOptions& options, const Schema& schema) {
    if (options.featuresPerSplit > 0)
        return options.featuresPerSplit;
    std::set<std::uint32_t> predictors;
    for (const Feature& feature : schema)
        predictors.insert(feature.predictor);
    return static_cast<std::size_t>(std::sqrt(static_cast<double>(predictors.size())));
}

/// Grows trees one after another in the same memory.
class BinnedGrower {
public:
    BinnedGrower(const BinnedSample& binned, const ForestOptions& options, const JobControl& job)
        : binned_(binned), options_(options), job_(job), classCount_(binned.sample.classCount()),
          tried_(featuresTried(options, binned.sample.features.schema)),
          packed_(binned.sample.classWeights, options.minLeaf),
          byClass_(binned.sample.classWeights, options.minLeaf), pass_(binned.rows.rowCount, tried_),
          draws_(largeVector<std::uint8_t>(binned.rows.rowCount)) {
        for (std::size_t feature = 0; feature < binned.rows.width(); ++feature)
            binCounts_.push_back(binned.binning.binCount(feature));
    }

    ForestTree grow(std::size_t index, NodeSizes sizes) {
        random_ = randomOfTree(options_, index);
        ForestTree tree;
        drawBag(draws_, random_);
        tree.levelBins = bag_.fill(binned_.bags, binned_.sample, draws_, random_);
        plantRoot();
        while (!open_.empty()) {
            job_.throwIfCancelled();
            OpenNode node = open_.back();
            open_.pop_back();
            packer_.packIfSmall(node.records);
            if (PackedHistograms::canHold(countsAt(node.index)))
                split(node, packed_);
            else
                split(node, byClass_);
        }

        tree.nodes = nodes_;
        tree.shares.resize(nodes_.size() * (classCount_ - 1));
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            const std::span<const std::uint32_t> counts = countsAt(node);
            writeShares(counts, binned_.sample.classWeights, options_.votes,
                        &tree.shares[node * (classCount_ - 1)]);
            if (sizes == NodeSizes::Keep || options_.votes)
                tree.sizes.push_back(std::accumulate(counts.begin(), counts.end(), 0U));
        }
        return tree;
    }

    /// Of the last tree.
    std::span<const std::uint8_t> draws() const { return draws_; }

private:
    struct OpenNode {
        std::uint32_t index;
        NodeRecords records;
    };

    std::span<const std::uint32_t> countsAt(std::size_t node) const {
        return {&counts_[node * classCount_], classCount_};
    }

    const Bin* binsOf(const OpenNode& node, std::uint32_t feature) const {
        return binned_.bags.firstBinOf(feature, node.records.records);
    }

    void plantRoot() {
        features_ = byName_;
        nodes_.assign(1, {});
        counts_.assign(bag_.classDraws().begin(), bag_.classDraws().end());
        if (isWorthSplitting(countsAt(0), options_.minLeaf))
            open_.push_back({0, packer_.start(bag_)});
    }

    template <class Histograms>
    void split(const OpenNode& node, Histograms& histograms) {
        histograms.startNode(countsAt(node.index));
        typename Histograms::Cut cut;

        // If none of the features drawn can split the node, more are drawn.
        for (std::size_t drawn = 0; drawn < features_.size() && (drawn < tried_ || cut.gain == 0);) {
            const std::size_t wanted = drawn < tried_ ? tried_ - drawn : tried_;
            const std::span group = std::span(features_).subspan(
                drawn, std::min({wanted, features_.size() - drawn, histogramSlots}));
            pass_.clear();
            for (std::size_t slot = 0; slot < group.size(); ++slot, ++drawn) {
                std::swap(group[slot], features_[drawn + random_.below(features_.size() - drawn)]);
                pass_.add(
                    {group[slot], node.records.rows, binsOf(node, group[slot]), binCounts_[group[slot]]});
            }
            histograms.improve(node.records, pass_, cut);
        }
        if (cut.gain > 0 && nodes_.size() + 2 < maxTreeNodes)
            addChildren(node, cut);
    }

    template <class Cut>
    void addChildren(const OpenNode& node, const Cut& cut) {
        const auto left = static_cast<std::uint32_t>(nodes_.size());
        nodes_[node.index] = {left - node.index, cut.feature, cut.lastLeftBin};
        nodes_.emplace_back();
        nodes_.emplace_back();
        for (std::size_t label = 0; label < classCount_; ++label)
            counts_.push_back(cut.leftCounts[label]);
        for (std::size_t label = 0; label < classCount_; ++label)
            counts_.push_back(counts_[node.index * classCount_ + label] - cut.leftCounts[label]);

        const bool opensLeft = isWorthSplitting(countsAt(left), options_.minLeaf);
        const bool opensRight = isWorthSplitting(countsAt(left + 1), options_.minLeaf);
        if (!opensLeft && !opensRight)
            return;
        const auto [leftRecords, rightRecords] =
            pass_.split(node.records, binsOf(node, cut.feature), cut.lastLeftBin);
        if (opensRight)
            open_.push_back({left + 1, rightRecords});
        if (opensLeft)
            open_.push_back({left, leftRecords});
    }

    const BinnedSample& binned_;
    const ForestOptions options_;
    const JobControl& job_;
    const std::size_t classCount_;
    const std::size_t tried_;
    const std::vector<std::uint32_t> byName_ = featuresByName(binned_.sample.features.schema);
    std::vector<std::size_t> binCounts_;
    PackedHistograms packed_;
    ClassHistograms byClass_;
    CountingPass pass_;

    Random random_{0};
    std::vector<std::uint8_t> draws_;
    BaggedRows bag_;
    RecordPacker packer_;
    std::vector<std::uint32_t> features_;
    std::vector<OpenNode> open_;
    std::vector<BinnedNode> nodes_;
    /// Node by node, the draws of each class.
    std::vector<std::uint32_t> counts_;
};

void growTrees(Forest& forest, const BinnedSample& binned, NodeSizes sizes, const JobControl& job) {
    // Each task takes trees until none are left, so there are only as many growers as threads at work.
    std::atomic<std::size_t> started = 0;
    std::atomic<std::size_t> finished = 0;
    const std::size_t count = forest.trees.size();
    parallelFor(count, [&](std::size_t) {
        std::size_t tree = started++;
        if (tree >= count)
            return;
        const auto grower = std::make_unique<BinnedGrower>(binned, forest.options, job);
        for (; tree < count; tree = started++) {
            forest.trees[tree] = grower->grow(tree, sizes);
            for (OutOfBag& each : forest.judged)
                each.words[tree] = undrawnBits(grower->draws(), each);
            job.advanceTo(static_cast<double>(++finished) / static_cast<double>(count));
        }
    });
}

} // namespace

Forest growForest(const BinnedSample& binned, const ForestOptions& options, const JobControl& job,
                  NodeSizes sizes, std::vector<Rows> judgedRows) {
    Forest forest{options, static_cast<std::uint32_t>(binned.sample.classCount()), binned.binning,
                  std::vector<ForestTree>(options.trees)};
    for (Rows& rows : judgedRows)
        forest.judged.push_back({std::move(rows), std::vector<std::vector<std::uint64_t>>(options.trees)});
    growTrees(forest, binned, sizes, job);
    return forest;
}

Forest growFoldForest(const Fold& fold, std::size_t index, ForestOptions options, const JobControl& job,
                      NodeSizes sizes) {
    options.seed = Random::derive(options.seed, index);
    options.trees = std::min(options.trees, mostFoldTrees);
    return growForest({fold.training, job}, options, job, sizes);
}

} // namespace claimlens
