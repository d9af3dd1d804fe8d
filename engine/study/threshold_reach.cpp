#include "engine/study/threshold_reach.h"

namespace claimlens {
namespace {

bool anyScoreIs(bool flagged, const Scores& scores, double threshold) {
    for (std::size_t claim = 0; claim < scores.rowCount(); ++claim)
        if (isFlagged(scores.row(claim)[1], threshold) == flagged)
            return true;
    return false;
}

} // namespace

Findings thresholdsOutOfReach(const Comparison& comparison) {
    Findings findings;
    for (const Standing& standing : comparison.standings()) {
        const ModelResult& model = *standing.model;
        if (!comparison.isBinary() || !standing.rule || !standing.rule->threshold ||
            model.uncalibrated.values.empty())
            continue;
        const double threshold = *standing.rule->threshold;
        const Ranking& ranking = model.assessed.ranking();
        const double highest = ranking.thresholdOf(1);
        const double lowest = ranking.thresholdOf(ranking.vertexCount() - 1);
        if (!isFlagged(highest, threshold) && anyScoreIs(true, model.uncalibrated, threshold))
            findings.emplace_back(ThresholdOutOfReach{model.title, threshold, highest});
        else if (isFlagged(lowest, threshold) && anyScoreIs(false, model.uncalibrated, threshold))
            findings.emplace_back(ThresholdOutOfReach{model.title, threshold, lowest});
    }
    return findings;
}

} // namespace claimlens
