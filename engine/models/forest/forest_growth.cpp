#include "engine/models/forest/forest_growth.h"

#include "engine/core/parallel.h"
#include "engine/models/forest/bag.h"
#include "engine/models/forest/histograms.h"
#include "engine/models/splitting/partition.h"
#include "engine/models/splitting/ranking.h"

#include <hwy/cache_control.h>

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
template <class Histograms>
class BinnedGrower {
public:
    BinnedGrower(const BinnedSample& binned, const ForestOptions& options, const JobControl& job)
        : binned_(binned), options_(options), job_(job), classCount_(binned.sample.classCount()),
          tried_(featuresTried(options, binned.sample.features.schema)),
          histograms_(binned.sample.classWeights, options.minLeaf) {
        for (std::size_t feature = 0; feature < binned.rows.width(); ++feature)
            binCounts_.push_back(binned.binning.binCount(feature));
    }

    ForestTree grow(std::size_t index, NodeSizes sizes) {
        random_ = randomOfTree(options_, index);
        ForestTree tree;
        tree.levelBins =
            bag_.draw(binned_.rows, binned_.binning, binned_.sample.labels, classCount_, random_);
        plantRoot();
        while (!open_.empty()) {
            job_.throwIfCancelled();
            OpenNode node = open_.back();
            open_.pop_back();
            packIfSmall(node);
            split(node);
        }

        tree.nodes = nodes_;
        tree.shares.resize(nodes_.size() * (classCount_ - 1));
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            const std::span<const std::uint32_t> counts = countsAt(node);
            writeShares(counts, binned_.sample.classWeights, options_.votes,
                        &tree.shares[node * (classCount_ - 1)]);
            if (sizes == NodeSizes::Keep)
                tree.sizes.push_back(std::accumulate(counts.begin(), counts.end(), 0U));
        }
        return tree;
    }

private:
    /// How many rows before its turn a record is fetched.
    static constexpr std::size_t lookAhead = 24;
    static constexpr std::size_t packedBytes = std::size_t{128} << 10U;

    struct OpenNode {
        std::uint32_t index;
        /// Places among `records`.
        std::span<RowIndex> rows;
        const std::uint8_t* records;
    };

    std::span<const std::uint32_t> countsAt(std::size_t node) const {
        return {&counts_[node * classCount_], classCount_};
    }

    void plantRoot() {
        features_ = byName_;
        order_.resize(bag_.size());
        std::iota(order_.begin(), order_.end(), 0);
        spare_.resize(bag_.size());
        nodes_.assign(1, {});
        counts_.assign(classCount_, 0);
        for (std::size_t place = 0; place < bag_.size(); ++place) {
            const std::uint8_t* record = bag_.records() + place * bag_.stride();
            counts_[record[BaggedRows::labelAt]] += record[BaggedRows::drawsAt];
        }
        if (isWorthSplitting(countsAt(0), options_.minLeaf))
            open_.push_back({0, order_, bag_.records()});
    }

    /// The records of a deep node lie far apart. Once they fit in the cache, they are copied together for the
    /// whole subtree, which is finished before another node needs the place.
    void packIfSmall(OpenNode& node) {
        const std::size_t stride = bag_.stride();
        if (node.index == 0 || node.records != bag_.records() || node.rows.size() * stride > packedBytes)
            return;
        packed_.resize(packedBytes);
        for (RowIndex place = 0; place < node.rows.size(); ++place)
            copyRecord(node.records + std::exchange(node.rows[place], place) * stride, stride,
                       &packed_[place * stride]);
        node.records = packed_.data();
    }

    template <std::size_t Slots>
    void count(const OpenNode& node, std::span<const std::uint32_t> features) {
        if constexpr (Slots > 1) {
            if (features.size() < Slots) {
                count<Slots - 1>(node, features);
                return;
            }
        }
        std::array<std::size_t, Slots> offsets{};
        for (std::size_t slot = 0; slot < Slots; ++slot)
            offsets[slot] = BaggedRows::binsAt + features[slot];
        const std::uint8_t* records = node.records;
        const std::size_t stride = bag_.stride();
        const std::span<const RowIndex> rows = node.rows;
        const std::size_t prefetched = records == bag_.records() ? rows.size() : 0;
        for (std::size_t place = 0; place < rows.size(); ++place) {
            if (place + lookAhead < prefetched)
                hwy::Prefetch(records + rows[place + lookAhead] * stride + offsets[0]);
            const std::uint8_t* record = records + rows[place] * stride;
            const auto entry = Histograms::entryOf(record);
            // Reading every bin first spares the processor from asking whether a count overwrote one.
            std::array<std::size_t, Slots> bins{};
            for (std::size_t slot = 0; slot < Slots; ++slot)
                bins[slot] = record[offsets[slot]];
            for (std::size_t slot = 0; slot < Slots; ++slot)
                histograms_.add(slot, bins[slot], entry);
        }
    }

    NodeBins binsOf(const OpenNode& node, std::uint32_t feature) const {
        return {node.rows, node.records + BaggedRows::binsAt + feature, bag_.stride(), binCounts_[feature]};
    }

    void split(const OpenNode& node) {
        histograms_.startNode(countsAt(node.index));
        typename Histograms::Cut cut;
        std::uint32_t cutFeature = 0;
        // If none of the features drawn can split the node, more are drawn.
        for (std::size_t drawn = 0; drawn < features_.size() && (drawn < tried_ || cut.gain == 0);) {
            const std::size_t wanted = drawn < tried_ ? tried_ - drawn : tried_;
            const std::span group = std::span(features_).subspan(
                drawn, std::min({wanted, features_.size() - drawn, histogramSlots}));
            for (std::uint32_t& feature : group) {
                std::swap(feature, features_[drawn + random_.below(features_.size() - drawn)]);
                ++drawn;
            }
            count<histogramSlots>(node, group);
            for (std::size_t slot = 0; slot < group.size(); ++slot)
                if (histograms_.improve(slot, binsOf(node, group[slot]), cut))
                    cutFeature = group[slot];
        }
        if (cut.gain > 0 && nodes_.size() + 2 < maxTreeNodes)
            addChildren(node, cutFeature, cut);
    }

    void addChildren(const OpenNode& node, std::uint32_t feature, const typename Histograms::Cut& cut) {
        const auto left = static_cast<std::uint32_t>(nodes_.size());
        nodes_[node.index] = {left - node.index, feature, cut.lastLeftBin};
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
        const auto goesLeft = [bins = binsOf(node, feature), last = cut.lastLeftBin](RowIndex row) {
            return bins.of(row) <= last;
        };
        const std::size_t leftRows = partitionInOrder(node.rows, spare_.data(), goesLeft);
        if (opensRight)
            open_.push_back({left + 1, node.rows.subspan(leftRows), node.records});
        if (opensLeft)
            open_.push_back({left, node.rows.first(leftRows), node.records});
    }

    const BinnedSample& binned_;
    const ForestOptions options_;
    const JobControl& job_;
    const std::size_t classCount_;
    const std::size_t tried_;
    const std::vector<std::uint32_t> byName_ = featuresByName(binned_.sample.features.schema);
    std::vector<std::size_t> binCounts_;
    Histograms histograms_;

    Random random_{0};
    BaggedRows bag_;
    std::vector<std::uint8_t> packed_;
    std::vector<std::uint32_t> features_;
    /// Places in the bag, with each node's together.
    Rows order_;
    Rows spare_;
    std::vector<OpenNode> open_;
    std::vector<ForestNode> nodes_;
    /// Node by node, the draws of each class.
    std::vector<std::uint32_t> counts_;
};

template <class Histograms>
void growTrees(Forest& forest, const BinnedSample& binned, NodeSizes sizes, const JobControl& job) {
    // Each task takes trees until none are left, so there are only as many growers as threads at work.
    std::atomic<std::size_t> started = 0;
    std::atomic<std::size_t> finished = 0;
    const std::size_t count = forest.trees.size();
    parallelFor(count, [&](std::size_t) {
        std::size_t tree = started++;
        if (tree >= count)
            return;
        const auto grower = std::make_unique<BinnedGrower<Histograms>>(binned, forest.options, job);
        for (; tree < count; tree = started++) {
            forest.trees[tree] = grower->grow(tree, sizes);
            job.advanceTo(static_cast<double>(++finished) / static_cast<double>(count));
        }
    });
}

} // namespace

Forest growForest(const BinnedSample& binned, const ForestOptions& options, const JobControl& job,
                  NodeSizes sizes) {
    Forest forest{options, static_cast<std::uint32_t>(binned.sample.classCount()), binned.binning,
                  std::vector<ForestTree>(options.trees)};
    if (forest.classCount == 2)
        growTrees<TwoClassHistograms>(forest, binned, sizes, job);
    else
        growTrees<ManyClassHistograms>(forest, binned, sizes, job);
    return forest;
}

Forest growFoldForest(const Fold& fold, std::size_t index, ForestOptions options, const JobControl& job,
                      NodeSizes sizes) {
    options.seed = Random::derive(options.seed, index);
    options.trees = std::min(options.trees, mostFoldTrees);
    return growForest({fold.training, job}, options, job, sizes);
}

} // namespace claimlens
