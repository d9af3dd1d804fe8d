#include "engine/models/calibration/score_groups.h"

#include "engine/core/value_ranks.h"

#include <algorithm>
#include <utility>

namespace claimlens {

void ScoreGroup::absorb(const ScoreGroup& next) {
    highest = next.highest;
    count += next.count;
    positives += next.positives;
    const double share = static_cast<double>(next.count) / static_cast<double>(count);
    meanScore = meanScore * (1 - share) + next.meanScore * share;
}

std::vector<ScoreGroup> groupByScore(std::span<const double> scores, std::span<const ClassIndex> labels,
                                     ClassIndex positive) {
    const ValueRanks ranks = rankValues(scores);
    std::vector<ScoreGroup> groups;
    std::size_t place = 0;
    for (const std::size_t end : ranks.runEnds) {
        const double score = ranks.distinctValues[groups.size()];
        ScoreGroup& group = groups.emplace_back(ScoreGroup{score, score, score, end - place});
        for (; place < end; ++place)
            group.positives += labels[ranks.order[place]] == positive ? 1 : 0;
    }
    return groups;
}

std::vector<ScoreGroup> pooled(std::span<const ScoreGroup> groups, std::size_t limit) {
    if (groups.size() <= limit)
        return {groups.begin(), groups.end()};
    std::size_t total = 0;
    for (const ScoreGroup& group : groups)
        total += group.count;

    std::vector<ScoreGroup> pools;
    std::size_t before = 0;
    std::size_t currentBin = limit;
    for (const ScoreGroup& group : groups) {
        const std::size_t binOfMiddleRow = (before + group.count / 2) * limit / total;
        if (std::exchange(currentBin, binOfMiddleRow) == binOfMiddleRow)
            pools.back().absorb(group);
        else
            pools.push_back(group);
        before += group.count;
    }
    return pools;
}

} // namespace claimlens
