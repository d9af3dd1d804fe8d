#include "engine/evaluate/ranking.h"

#include "engine/evaluate/review_order.h"

#include <algorithm>

namespace claimlens {

Ranking::Ranking(std::span<const double> scores, std::span<const ClassIndex> labels, ClassIndex positive) {
    auto entries = largeVector<ReviewCandidate>(scores.size());
    for (RowIndex place = 0; place < entries.size(); ++place)
        entries[place] = {scores[place], tieBreak(place), place};
    sortBestFirst(entries);

    order_.reserve(entries.size());
    positivesInTop_.reserve(entries.size() + 1);
    for (const ReviewCandidate& entry : entries) {
        order_.push_back(entry.claim);
        positivesInTop_.push_back(positivesInTop_.back() + (labels[entry.claim] == positive ? 1 : 0));
        if (order_.size() == entries.size() || entries[order_.size()].worth != entry.worth) {
            thresholds_.push_back(entry.worth);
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
