#include "engine/models/calibration/score_groups.h"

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
    std::vector<std::pair<double, bool>> rows(scores.size());
    for (std::size_t row = 0; row < rows.size(); ++row)
        rows[row] = {scores[row], labels[row] == positive};
    std::ranges::sort(rows, {}, &std::pair<double, bool>::first);

    std::vector<ScoreGroup> groups;
    for (const auto& [score, isPositive] : rows) {
        if (groups.empty() || groups.back().highest != score)
            groups.push_back({score, score, score});
        ++groups.back().count;
        groups.back().positives += isPositive ? 1 : 0;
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
