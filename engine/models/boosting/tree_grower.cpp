#include "engine/models/boosting/tree_grower.h"

#include "engine/core/random.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>

namespace claimlens {
namespace {

/// Their list and their gradients stay in the nearest cache while each column takes its turn.
constexpr std::size_t rowsCountedAtOnce = 4096;
/// However wide the table, a tree draws no more bundles than this.
constexpr std::size_t mostDrawnBundles = 256;
/// What a cut gains by chance: for each doubling of the places to cut, and for each level that was put in
/// order by the very gradients that it is judged on.
constexpr double chanceGainPerDoubling = 0.5;
constexpr double chanceGainPerLevel = 0.64;

} // namespace

BoostGround::BoostGround(const CellRows& cellRows, const Schema& schema, const BoostOptions& options)
    : rows(cellRows), bundles(cellRows) {
    for (const Feature& feature : schema) {
        if (options.rising.contains(feature.name))
            trends.push_back(Trend::Rises);
        else
            trends.push_back(options.falling.contains(feature.name) ? Trend::Falls : Trend::Any);
    }
}

BoostedTreeGrower::BoostedTreeGrower(const BoostGround& ground, const BoostOptions& options)
    : ground_(ground), options_(options), slots_(ground.rows.rowCount), histograms_(options.leaves),
      jointSums_(rowPartCount(ground.rows.fittedCount())) {}

std::vector<BoostedTree> BoostedTreeGrower::growRound(std::size_t round, Margins& margins,
                                                      const JobControl& job) {
    margins.findResiduals();
    std::vector<BoostedTree> trees;
    for (std::size_t output = 0; output < margins.outputCount(); ++output) {
        const std::uint64_t seed = Random::derive(options_.seed, round * maxClasses + output);
        margins.drawGradients(output, options_.rowShare, seed, gradients_);
        drawCandidates(Random::derive(seed, 1));
        trees.push_back(grow(job));
        margins.add(output, slots_.data(), values_);
    }
    return trees;
}

BoostedTree BoostedTreeGrower::grow(const JobControl& job) {
    job.throwIfCancelled();
    search_ = CutSearch(gradients_.unit);
    std::ranges::fill(slots_, 0);
    BoostedTree tree{.nodes = {BinnedNode()}, .sizes = {static_cast<std::uint32_t>(slots_.size())}};
    leaves_.assign(1, {});
    if (!candidates_.empty()) {
        countRowsOf(0);
        const Bundle::Member& any = candidates_.front().member;
        for (const GradientSum sum : std::span(histograms_.front()).subspan(any.offset, any.cellCount))
            leaves_.front().total += sum;
        rootHessian_ = leaves_.front().total.hessian();
        orderCategories();
        findCut(0);
    }
    while (leaves_.size() < options_.leaves) {
        const auto best = std::ranges::max_element(
            leaves_, {}, [](const Leaf& leaf) { return std::pair(leaf.candidate != nullptr, leaf.merit); });
        if (!best->candidate)
            break;
        job.throwIfCancelled();
        split(static_cast<Slot>(best - leaves_.begin()), tree);
    }
    setValues(tree);
    return tree;
}

void BoostedTreeGrower::drawCandidates(std::uint64_t seed) {
    const std::vector<Bundle>& all = ground_.bundles.all;
    // With so few, a tree that lacked one could seldom find how they act together.
    constexpr std::size_t fewestDrawnBundles = 4;
    const auto share =
        static_cast<std::size_t>(std::ceil(options_.featureShare * static_cast<double>(all.size())));
    const std::size_t wanted =
        options_.featureShare < 1 ? std::clamp(share, fewestDrawnBundles, mostDrawnBundles) : all.size();
    drawn_.clear();
    candidates_.clear();
    for (const RowIndex index : sampleRows(all.size(), wanted, seed)) {
        drawn_.push_back(&all[index]);
        for (const Bundle::Member& member : all[index].members)
            candidates_.push_back({member});
    }
}

void BoostedTreeGrower::orderCategories() {
    std::vector<std::pair<double, std::size_t>> steps;
    for (Candidate& candidate : candidates_) {
        const Bundle::Member& member = candidate.member;
        if (ground_.rows.isOrdered[member.feature])
            continue;
        steps.clear();
        for (std::size_t cell = 0; cell < member.cellCount; ++cell)
            steps.emplace_back(search_.stepOf(histograms_.front()[member.offset + cell]), cell);
        std::ranges::sort(steps);
        candidate.rankOfCell.resize(member.cellCount);
        for (std::size_t rank = 0; rank < steps.size(); ++rank)
            candidate.rankOfCell[steps[rank].second] = static_cast<Bin>(rank);
    }
}

void BoostedTreeGrower::countRowsOf(Slot slot) {
    std::size_t jointSize = 0;
    for (const Bundle* bundle : drawn_)
        jointSize += bundle->cellCount;
    forEachRowPart(ground_.rows.fittedCount(), [&](std::size_t part, std::size_t begin, std::size_t end) {
        jointSums_[part].assign(jointSize, {});
        std::vector<HistogramColumn> columns;
        columns.reserve(drawn_.size());
        GradientSum* sums = jointSums_[part].data();
        for (const Bundle* bundle : drawn_) {
            const CellColumn& own = ground_.rows.columns[bundle->members.front().feature];
            columns.push_back({bundle->jointCells.empty() ? own.data() : bundle->jointCells.data(), sums});
            sums += bundle->cellCount;
        }
        std::array<RowIndex, rowsCountedAtOnce + rowListPadding> rows;
        for (std::size_t first = begin; first < end; first += rowsCountedAtOnce) {
            const std::span<const Slot> rowSlots(&slots_[first], std::min(rowsCountedAtOnce, end - first));
            const std::size_t count = listDrawnRows(rowSlots, &gradients_.isDrawn[first], slot,
                                                    static_cast<RowIndex>(first), rows.data());
            addToHistograms(columns, std::span(rows).first(count), gradients_.ofRow.data());
        }
    });
    std::vector<GradientSum>& histogram = histograms_[slot];
    histogram.resize(ground_.bundles.histogramSize);
    for (const Candidate& candidate : candidates_)
        std::fill_n(&histogram[candidate.member.offset], candidate.member.cellCount, GradientSum());
    for (const std::vector<GradientSum>& part : jointSums_) {
        const GradientSum* sums = part.data();
        for (const Bundle* bundle : drawn_) {
            bundle->unfold(sums, histogram.data());
            sums += bundle->cellCount;
        }
    }
}

double BoostedTreeGrower::chanceGainOf(const Candidate& candidate, const Leaf& leaf) const {
    const std::size_t cuts = candidate.member.cellCount - 1;
    const double ofCutting = chanceGainPerDoubling * static_cast<double>(std::bit_width(cuts));
    if (candidate.rankOfCell.empty())
        return ofCutting;
    return ofCutting + chanceGainPerLevel * static_cast<double>(cuts) * leaf.total.hessian() / rootHessian_;
}

void BoostedTreeGrower::findCut(Slot slot) {
    Leaf& leaf = leaves_[slot];
    if (!search_.canSplit(leaf.total))
        return;
    std::array<GradientSum, maxBins> ranked;
    for (const Candidate& candidate : candidates_) {
        const Bundle::Member& member = candidate.member;
        std::span<const GradientSum> cells(&histograms_[slot][member.offset], member.cellCount);
        if (!candidate.rankOfCell.empty()) {
            for (std::size_t cell = 0; cell < cells.size(); ++cell)
                ranked[candidate.rankOfCell[cell]] = cells[cell];
            cells = std::span(ranked).first(cells.size());
        }
        const double chance = options_.discountsChance ? chanceGainOf(candidate, leaf) : 0;
        const double leastGain = leaf.candidate ? leaf.merit + chance : 0;
        const std::optional<BoostCut> cut =
            search_.bestCut(cells, leaf.total, ground_.trends[member.feature], leaf.bounds, leastGain);
        if (!cut)
            continue;
        const double merit = cut->gain - chance;
        if (!leaf.candidate || merit > leaf.merit) {
            leaf.candidate = &candidate;
            leaf.cut = *cut;
            leaf.merit = merit;
        }
    }
}

void BoostedTreeGrower::split(Slot slot, BoostedTree& tree) {
    const Leaf parent = leaves_[slot];
    const std::uint32_t feature = parent.candidate->member.feature;
    const std::vector<Bin>& ranks = parent.candidate->rankOfCell;
    const SlotMove move{cellsBeyond(parent.cut.lastLeft, ranks), slot, static_cast<Slot>(leaves_.size())};
    std::atomic<std::uint32_t> moved = 0;
    forEachRowPart(slots_.size(), [&](std::size_t, std::size_t begin, std::size_t end) {
        moved += static_cast<std::uint32_t>(moveRows(move, &ground_.rows.columns[feature][begin],
                                                     std::span(slots_).subspan(begin, end - begin)));
    });

    const auto leftNode = static_cast<std::uint32_t>(tree.nodes.size());
    tree.nodes[parent.node] = BinnedNode(leftNode - parent.node, feature, parent.cut.lastLeft);
    tree.nodes.resize(leftNode + 2);
    tree.sizes.insert(tree.sizes.end(), {tree.sizes[parent.node] - moved, moved});
    if (!ranks.empty() && tree.ranksOf(feature).empty())
        tree.orders.push_back({feature, ranks});

    Leaf left{leftNode, parent.cut.left, parent.bounds};
    Leaf right{leftNode + 1, parent.total - parent.cut.left, parent.bounds};
    if (const Trend trend = ground_.trends[feature]; trend != Trend::Any) {
        // No later split on either side may undo the order of these two.
        const double middle = std::midpoint(search_.stepOf(left.total, parent.bounds),
                                            search_.stepOf(right.total, parent.bounds));
        (trend == Trend::Rises ? left : right).bounds.highest = middle;
        (trend == Trend::Rises ? right : left).bounds.lowest = middle;
    }
    leaves_[slot] = left;
    leaves_.push_back(right);
    if (leaves_.size() == options_.leaves || !(search_.canSplit(left.total) || search_.canSplit(right.total)))
        return;

    // Only the lighter child is counted. The other has the rest of their parent's sums.
    const bool isLeftLighter = left.total.hessian() < right.total.hessian();
    if (isLeftLighter)
        std::swap(histograms_[move.from], histograms_[move.to]);
    const Slot lighter = isLeftLighter ? move.from : move.to;
    countRowsOf(lighter);
    const GradientSum* counted = histograms_[lighter].data();
    GradientSum* rest = histograms_[isLeftLighter ? move.to : move.from].data();
    for (const Candidate& candidate : candidates_) {
        const Bundle::Member member = candidate.member;
        for (std::size_t cell = member.offset; cell < member.offset + member.cellCount; ++cell)
            rest[cell] = rest[cell] - counted[cell];
    }
    findCut(move.from);
    findCut(move.to);
}

void BoostedTreeGrower::setValues(BoostedTree& tree) {
    tree.values.resize(tree.nodes.size());
    values_.clear();
    for (const Leaf& leaf : leaves_) {
        values_.push_back(static_cast<float>(options_.rate * search_.stepOf(leaf.total, leaf.bounds)));
        tree.values[leaf.node] = values_.back();
    }
    for (std::size_t node = tree.nodes.size(); node-- > 0;) {
        if (tree.nodes[node].isLeaf())
            continue;
        const std::size_t left = node + tree.nodes[node].toLeft();
        const double leftShare = static_cast<double>(tree.sizes[left]) / tree.sizes[node];
        tree.values[node] = static_cast<float>(
            std::lerp(double{tree.values[left + 1]}, double{tree.values[left]}, leftShare));
    }
}

} // namespace claimlens
