#include "engine/models/forest/forest_scores.h"

#include <algorithm>

namespace claimlens {

RowChooser rowsOutOf(const OutOfBag* outOfBag) {
    if (!outOfBag)
        return {};
    return [outOfBag](std::size_t tree) { return outOfBag->of(tree); };
}

void ShareTotals::add(std::span<const std::uint32_t> shares, std::span<const Arrival> arrivals) {
    const auto addAll = [&](auto width) {
        for (const Arrival arrival : arrivals) {
            std::uint64_t* sums = &sums_[arrival.row * (1 + width)];
            ++sums[0];
            for (std::size_t place = 0; place < width; ++place)
                sums[1 + place] += shares[arrival.leaf * width + place];
        }
    };
    if (width_ == 1)
        addAll(std::integral_constant<std::size_t, 1>{});
    else
        addAll(width_);
}

void ShareTotals::add(const ShareTotals& other) {
    std::ranges::transform(sums_, other.sums_, sums_.begin(), std::plus{});
}

HeldOutScores ShareTotals::means(std::size_t variant) const {
    const std::size_t rowCount = sums_.size() / (1 + width_);
    HeldOutScores means{.scores = Scores::zeros(rowCount, classCount_)};
    for (RowIndex row = 0; row < rowCount; ++row) {
        const std::uint64_t whole = sums_[row * (1 + width_)] * wholeShare;
        if (whole == 0)
            continue;
        const std::uint64_t* sums = &sums_[row * (1 + width_) + variant * (classCount_ - 1)];
        const std::uint64_t first = whole - std::accumulate(sums + 1, sums + classCount_, std::uint64_t{0});
        const std::span<double> scores = means.scores.row(means.rows.size());
        for (std::size_t label = 0; label < classCount_; ++label)
            scores[label] =
                static_cast<double>(label == 0 ? first : sums[label]) / static_cast<double>(whole);
        means.rows.push_back(row);
    }
    means.scores.values.resize(means.rows.size() * classCount_);
    return means;
}

HeldOutScores scoreRows(const Forest& forest, const BinnedRows& rows, const OutOfBag* outOfBag,
                        const JobControl& job) {
    ShareTotals totals(rows.rowCount, forest.classCount);
    const auto addShares = [&](std::size_t tree, std::span<const Arrival> arrivals) {
        totals.add(forest.trees[tree].shares, arrivals);
    };
    routeRows(forest.binnedTrees(), rows, rowsOutOf(outOfBag), addShares, job);
    return totals.means();
}

} // namespace claimlens
