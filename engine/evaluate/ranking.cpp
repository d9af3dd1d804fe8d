#include "engine/evaluate/ranking.h"

#include "engine/core/parallel.h"

#include <algorithm>

namespace claimlens {

Ranking::Ranking(std::span<const double> scores, std::span<const ClassIndex> labels, ClassIndex positive) {
    struct Entry {
        double score;
        std::uint32_t tie;
        RowIndex place;
    };
    std::vector<Entry> entries(scores.size());
    for (RowIndex place = 0; place < entries.size(); ++place)
        entries[place] = {scores[place], tieBreak(place), place};
    const auto ranksHigher = [](const Entry& a, const Entry& b) {
        return a.score != b.score ? a.score > b.score : a.tie < b.tie;
    };
    // Large rankings are sorted in two halves at once.
    constexpr std::size_t fewestToHalve = 20'000;
    const std::size_t half = entries.size() < fewestToHalve ? fewestToHalve : (entries.size() + 1) / 2;
    const auto at = [&](std::size_t place) {
        return entries.begin() + static_cast<std::ptrdiff_t>(std::min(place, entries.size()));
    };
    parallelBlocks(entries.size(), half,
                   [&](std::size_t begin, std::size_t end) { std::sort(at(begin), at(end), ranksHigher); });
    std::inplace_merge(at(0), at(half), entries.end(), ranksHigher);

    order_.reserve(entries.size());
    positivesInTop_.reserve(entries.size() + 1);
    for (const Entry& entry : entries) {
        order_.push_back(entry.place);
        positivesInTop_.push_back(positivesInTop_.back() + (labels[entry.place] == positive ? 1 : 0));
        if (order_.size() == entries.size() || entries[order_.size()].score != entry.score) {
            thresholds_.push_back(entry.score);
            flagged_.push_back(static_cast<RowIndex>(order_.size()));
        }
    }
}

std::size_t Ranking::vertexAt(double threshold) const {
    const auto scores = thresholds_.begin() + 1;
    return std::partition_point(scores, thresholds_.end(),
                                [&](double score) { return isFlagged(score, threshold); }) -
           scores;
}

std::size_t Ranking::vertexCovering(std::size_t claims) const {
    return std::ranges::lower_bound(flagged_, std::min(claims, claimCount())) - flagged_.begin();
}

Rows Ranking::outline(std::size_t resolution) const {
    if (vertexCount() <= 2 * resolution)
        return allRows(vertexCount());
    Rows kept{0};
    BinaryCounts last = countsAt(0);
    for (RowIndex vertex = 1; vertex + 1 < vertexCount(); ++vertex) {
        // Looking one ahead keeps the foot of a long step.
        const BinaryCounts next = countsAt(vertex + 1);
        if ((next.tp - last.tp) * resolution > positiveCount() ||
            (next.fp - last.fp) * resolution > negativeCount()) {
            kept.push_back(vertex);
            last = countsAt(vertex);
        }
    }
    kept.push_back(static_cast<RowIndex>(vertexCount() - 1));
    return kept;
}

} // namespace claimlens
