#include "engine/models/boosting/boost_scoring.h"

#include "engine/core/parallel.h"
#include "engine/models/boosting/margins.h"

#include <algorithm>
#include <atomic>
#include <map>

namespace claimlens {

BoostScorer::BoostScorer(const Booster& booster) : booster_(booster) {
    std::map<std::uint32_t, std::size_t> columnOf;
    for (const BoostedTree& tree : booster.trees) {
        Route& route = routes_.emplace_back();
        route.valueOfSlot.resize((tree.nodes.size() + 1) / 2);
        std::vector<Slot> slotOf(tree.nodes.size());
        for (std::size_t index = 0; index < tree.nodes.size(); ++index) {
            const BinnedNode node = tree.nodes[index];
            if (node.isLeaf()) {
                route.valueOfSlot[slotOf[index]] = tree.values[index];
                continue;
            }
            const auto [column, isNew] = columnOf.try_emplace(node.feature(), used_.size());
            if (isNew)
                used_.push_back(node.feature());
            const SlotMove move{cellsBeyond(node.lastLeftBin(), tree.ranksOf(node.feature())), slotOf[index],
                                static_cast<Slot>(route.splits.size() + 1)};
            slotOf[index + node.toLeft()] = move.from;
            slotOf[index + node.toLeft() + 1] = move.to;
            route.splits.push_back({column->second, move});
        }
    }
}

Scores BoostScorer::predict(const Features& features, const JobControl& job) const {
    constexpr std::size_t rowsScoredAtOnce = 1024;
    job.throwIfCancelled();
    Scores scores = Scores::zeros(features.rowCount, std::max<std::size_t>(2, booster_.start.size()));
    std::atomic<std::size_t> scored = 0;
    parallelBlocks(features.rowCount, rowsScoredAtOnce, [&](std::size_t begin, std::size_t end) {
        scoreBlock(features, begin, end, scores, job);
        scored += end - begin;
        job.advanceTo(static_cast<double>(scored) / static_cast<double>(features.rowCount));
    });
    return scores;
}

void BoostScorer::scoreBlock(const Features& features, std::size_t begin, std::size_t end, Scores& scores,
                             const JobControl& job) const {
    // Whole vectors of rows are quicker than a few odd ones.
    constexpr std::size_t widestVector = 64;
    const std::size_t count = end - begin;
    const std::size_t stride = (count + widestVector - 1) / widestVector * widestVector;
    std::vector<Bin> cells(used_.size() * stride);
    for (std::size_t column = 0; column < used_.size(); ++column)
        booster_.map.findCells(features, used_[column], begin,
                               std::span(cells).subspan(column * stride, count));

    const std::size_t outputs = booster_.start.size();
    std::vector<double> margins;
    for (const double start : booster_.start)
        margins.insert(margins.end(), count, start);
    std::vector<Slot> rowSlots(stride);
    for (std::size_t tree = 0; tree < routes_.size(); ++tree) {
        job.throwIfCancelled();
        std::ranges::fill(rowSlots, 0);
        for (const Split& split : routes_[tree].splits)
            moveRows(split.move, &cells[split.column * stride], rowSlots);
        const double* values = routes_[tree].valueOfSlot.data();
        double* sums = &margins[tree % outputs * count];
        for (std::size_t row = 0; row < count; ++row)
            sums[row] += values[rowSlots[row]];
    }
    for (std::size_t row = 0; row < count; ++row) {
        const std::span<double> own = scores.row(begin + row);
        for (std::size_t output = 0; output < outputs; ++output)
            own.last(outputs)[output] = margins[output * count + row];
        marginsToProbabilities(own);
    }
}

} // namespace claimlens
