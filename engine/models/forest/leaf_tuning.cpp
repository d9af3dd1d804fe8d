#include "engine/models/forest/leaf_tuning.h"

#include "engine/core/parallel.h"
#include "engine/evaluate/auc.h"
#include "engine/models/cross_validation.h"
#include "engine/models/forest/forest_facts.h"
#include "engine/models/forest/forest_scores.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace claimlens {
namespace {

constexpr std::size_t mostLeafTuningRows = 100'000;

/// Ascending. Small leaves are left out of a large table, where their forest would not fit in memory.
std::vector<std::uint32_t> leafSizesFor(const Sample& sample) {
    constexpr std::size_t mostWordsPerTree = 90'000;
    constexpr std::size_t fewestLeaves = 20;
    const std::size_t wordsPerNode = sample.classCount() + 1;
    const std::size_t smallest = sample.rowCount() * wordsPerNode / mostWordsPerTree;
    std::vector<std::uint32_t> sizes;
    for (const std::uint32_t size :
         {1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10'000})
        if (size >= smallest && (size == 1 || size <= sample.rowCount() / fewestLeaves))
            sizes.push_back(size);
    if (sizes.empty())
        sizes.push_back(static_cast<std::uint32_t>(smallest));
    return sizes;
}

/// Fewer for a larger table, whose held-out AUC is steadier.
std::uint32_t trialTreesFor(const Sample& sample, const ForestOptions& options, bool isOutOfBag) {
    // Folds each grow a forest, and every tree of it can score a held-out row.
    const std::size_t drawsInAll = isOutOfBag ? 40'000'000 : 1'200'000;
    constexpr std::size_t fewestTrees = 12;
    constexpr std::size_t mostTrees = 48;
    const std::size_t affordable = drawsInAll / std::max<std::size_t>(1, sample.rowCount());
    return std::min<std::size_t>(std::clamp(affordable, fewestTrees, mostTrees), options.trees);
}

/// The share of the trees whose bag leaves a row out.
constexpr double outOfBagShare = 1 / std::numbers::e;

/// Each size is scored by the whole trial forest, and by each half of its trees.
enum TrialPart : std::uint8_t { FirstHalf, SecondHalf, BothHalves, TrialPartCount };

/// For each node and each size, the shares of the deepest node on its path that has so many draws.
std::vector<std::uint32_t> sharesCutBack(const ForestTree& tree, std::span<const std::uint32_t> sizes) {
    const std::size_t classes = tree.shares.size() / tree.nodes.size();
    const std::size_t width = sizes.size() * classes;
    std::vector<std::uint32_t> shares(tree.nodes.size() * width);
    const auto setOwn = [&](std::size_t node, std::size_t candidates) {
        for (std::size_t label = 0; label < classes; ++label)
            for (std::size_t candidate = 0; candidate < candidates; ++candidate)
                shares[node * width + candidate * classes + label] = tree.shares[node * classes + label];
    };
    setOwn(0, sizes.size());
    for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
        if (tree.nodes[index].isLeaf())
            continue;
        const std::size_t left = index + tree.nodes[index].toLeft();
        for (const std::size_t child : {left, left + 1}) {
            std::copy_n(&shares[index * width], width, &shares[child * width]);
            setOwn(child, std::ranges::count_if(
                              sizes, [&](std::uint32_t size) { return size <= tree.sizes[child]; }));
        }
    }
    return shares;
}

/// Size by size, the scores of each TrialPart. A single tree is both halves.
std::vector<HeldOutScores> scoreCutBack(const Forest& forest, const BinnedRows& rows,
                                        const OutOfBag* outOfBag, std::span<const std::uint32_t> sizes,
                                        const JobControl& job) {
    const std::size_t count = forest.trees.size();
    const std::array<TreeRange, 2> halves{{{0, (count + 1) / 2}, {count / 2, count}}};
    std::vector<ShareTotals> totals;
    for (const TreeRange half : halves) {
        std::vector<std::vector<std::uint32_t>> shares(half.end - half.begin);
        parallelFor(shares.size(), [&](std::size_t each) {
            shares[each] = sharesCutBack(forest.trees[half.begin + each], sizes);
        });
        totals.emplace_back(rows.rowCount, forest.classCount, sizes.size());
        const auto addShares = [&](std::size_t tree, std::span<const Arrival> arrivals) {
            totals.back().add(shares[tree - half.begin], arrivals);
        };
        routeRows(forest.binnedTrees(), rows, rowsOutOf(outOfBag), addShares, job.withoutProgress(), half);
        job.advanceTo(static_cast<double>(half.end) / static_cast<double>(count));
    }
    totals.push_back(totals[FirstHalf]);
    totals[BothHalves].add(totals[SecondHalf]);

    std::vector<HeldOutScores> scores(sizes.size() * TrialPartCount);
    parallelFor(scores.size(), [&](std::size_t index) {
        scores[index] = totals[index % TrialPartCount].means(index / TrialPartCount);
    });
    return scores;
}

std::vector<HeldOutScores> tryOutOfBag(const BinnedSample& whole, const ForestOptions& trial,
                                       std::span<const std::uint32_t> sizes, const JobControl& job) {
    const Rows rows = sampleRows(whole.rows.rowCount, mostLeafTuningRows, trial.seed);
    const Forest forest = growForest(whole, trial, job.part(0, 0.8), NodeSizes::Keep, {rows});
    std::vector<HeldOutScores> tried =
        scoreCutBack(forest, whole.rows.select(rows), &forest.judged.front(), sizes, job.part(0.8, 1));
    for (HeldOutScores& scored : tried)
        scored.rows = gather(rows, scored.rows);
    return tried;
}

std::vector<HeldOutScores> tryInFolds(const TrainingSet& training, const ForestOptions& trial,
                                      std::span<const std::uint32_t> sizes, const JobControl& job) {
    const auto scoreFold = [&](const Fold& fold, std::size_t index, const JobControl& foldJob) {
        const Forest forest = growFoldForest(fold, index, trial, foldJob, NodeSizes::Keep);
        const JobControl quiet = foldJob.withoutProgress();
        std::vector<Scores> scores;
        for (HeldOutScores& scored :
             scoreCutBack(forest, forest.binning.apply(fold.heldOut, quiet), nullptr, sizes, quiet))
            scores.push_back(std::move(scored.scores));
        return scores;
    };
    return crossValidate(training, scoreFold,
                         {.candidates = sizes.size() * TrialPartCount, .rowLimit = mostLeafTuningRows}, job);
}

/// Few trees give noisy scores, the more so the smaller their leaves, and the AUC that this costs falls as
/// one over their number. What doubling the trees gained therefore tells what `moreTrees` times as many
/// would.
std::optional<double> projectedAuc(std::span<const HeldOutScores> parts, const Labels& labels,
                                   double moreTrees) {
    const auto aucOf = [&](TrialPart part) {
        return meanAuc(parts[part].scores, gather(labels, parts[part].rows));
    };
    const std::optional<double> both = aucOf(BothHalves);
    const std::optional<double> first = aucOf(FirstHalf);
    const std::optional<double> second = aucOf(SecondHalf);
    if (!both || !first || !second)
        return both;
    const double gainOfDoubling = *both - (*first + *second) / 2;
    return std::clamp(*both + gainOfDoubling * (1 - 1 / moreTrees), 0.0, 1.0);
}

} // namespace

LeafTuning tuneLeafSize(const TrainingSet& training, const BinnedSample& whole, const ForestOptions& options,
                        const JobControl& job) {
    const std::vector<std::uint32_t> sizes = leafSizesFor(whole.sample);
    const bool isOutOfBag = training.allowsLeaveOneOut();
    ForestOptions trial = options;
    trial.minLeaf = sizes.front();
    trial.trees = trialTreesFor(whole.sample, options, isOutOfBag);
    const std::vector<HeldOutScores> tried =
        isOutOfBag ? tryOutOfBag(whole, trial, sizes, job) : tryInFolds(training, trial, sizes, job);

    TuningCurve curve{.parameter = noteOf(TunedLeafSize{}),
                      .measure = noteOf(ProjectedForestAuc{isOutOfBag, options.trees}),
                      .candidates = {sizes.begin(), sizes.end()},
                      .results = std::vector<double>(sizes.size())};
    const double treesScoringARow = trial.trees * (isOutOfBag ? outOfBagShare : 1);
    parallelFor(sizes.size(), [&](std::size_t candidate) {
        job.throwIfCancelled();
        const auto parts = std::span(tried).subspan(candidate * TrialPartCount, TrialPartCount);
        curve.results[candidate] =
            projectedAuc(parts, training.labels(), options.trees / treesScoringARow).value_or(-1);
    });
    if (curve.results.front() < 0)
        return {.minLeaf = sizes.front(), .notes = {noteOf(LeafSizeUntuned{})}};

    curve.chosen =
        static_cast<std::uint32_t>(std::ranges::max_element(curve.results) - curve.results.begin());
    LeafTuning tuning{sizes[curve.chosen], curve};
    if (training.rowCount() > mostLeafTuningRows)
        tuning.notes.push_back(noteOf(LeafSizeTunedOnSample{tried[BothHalves].rows.size()}));
    return tuning;
}

} // namespace claimlens
