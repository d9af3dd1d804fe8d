#include "engine/evaluate/auc.h"

#include "engine/core/value_ranks.h"
#include "engine/evaluate/pair_tally.h"
#include "engine/evaluate/ranking.h"

#include <algorithm>

namespace claimlens {

std::optional<double> areaUnderRoc(std::span<const double> scores, std::span<const ClassIndex> labels,
                                   ClassIndex positive) {
    const ValueRanks ranks = rankValues(scores);
    PairTally tally;
    std::size_t place = 0;
    for (const std::size_t end : ranks.runEnds) {
        const std::size_t tied = end - place;
        std::size_t positives = 0;
        for (; place < end; ++place)
            positives += labels[ranks.order[place]] == positive ? 1 : 0;
        tally.add(positives, tied - positives);
    }
    return tally.area();
}

std::optional<double> areaUnderRoc(const Ranking& ranking) {
    PairTally tally;
    for (std::size_t vertex = ranking.vertexCount() - 1; vertex > 0; --vertex) {
        const BinaryCounts through = ranking.countsAt(vertex);
        const BinaryCounts above = ranking.countsAt(vertex - 1);
        tally.add(through.tp - above.tp, through.fp - above.fp);
    }
    return tally.area();
}

std::optional<double> meanAuc(std::size_t classCount,
                              const std::function<std::optional<double>(ClassIndex)>& aucOf) {
    double sum = 0;
    int defined = 0;
    for (std::size_t positive = classCount == 2 ? 1 : 0; positive < classCount; ++positive) {
        if (const auto area = aucOf(static_cast<ClassIndex>(positive))) {
            sum += *area;
            ++defined;
        }
    }
    return defined > 0 ? std::optional(sum / defined) : std::nullopt;
}

std::optional<double> meanAuc(const Scores& scores, std::span<const ClassIndex> labels) {
    return meanAuc(scores.classCount, [&](ClassIndex positive) {
        return areaUnderRoc(scores.ofClass(positive), labels, positive);
    });
}

} // namespace claimlens
