#include "engine/evaluate/score_histogram.h"

#include <cmath>

namespace claimlens {

ScoreHistogram scoreHistogram(const Ranking& ranking, std::size_t bins) {
    const double lowest = ranking.thresholdOf(ranking.vertexCount() - 1);
    const double highest = ranking.vertexCount() > 2 ? ranking.thresholdOf(1) : lowest + 0.01;
    const auto share = [](std::uint64_t count, std::size_t total) {
        return static_cast<double>(count) / static_cast<double>(std::max<std::size_t>(1, total));
    };
    ScoreHistogram histogram{{lowest}, {}};
    for (std::size_t bin = 1; bin <= bins; ++bin) {
        const BinaryCounts from = ranking.countsAt(ranking.vertexAt(histogram.edges.back()));
        histogram.edges.push_back(
            std::lerp(lowest, highest, static_cast<double>(bin) / static_cast<double>(bins)));
        const BinaryCounts beyond =
            ranking.countsAt(bin == bins ? 0 : ranking.vertexAt(histogram.edges.back()));
        histogram.shares[0].push_back(share(from.fp - beyond.fp, ranking.negativeCount()));
        histogram.shares[1].push_back(share(from.tp - beyond.tp, ranking.positiveCount()));
    }
    return histogram;
}

} // namespace claimlens
