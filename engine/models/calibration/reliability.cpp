#include "engine/models/calibration/reliability.h"

namespace claimlens {

std::optional<double> brierScore(const Scores& scores, std::span<const ClassIndex> labels) {
    if (labels.empty())
        return std::nullopt;
    double sum = 0;
    for (std::size_t row = 0; row < labels.size(); ++row) {
        for (std::size_t index = scores.classCount == 2 ? 1 : 0; index < scores.classCount; ++index) {
            const double error = scores.row(row)[index] - (labels[row] == index ? 1 : 0);
            sum += error * error;
        }
    }
    return sum / static_cast<double>(labels.size());
}

std::vector<ScoreGroup> reliabilityCurve(std::span<const double> scores, std::span<const ClassIndex> labels,
                                         ClassIndex positive, std::size_t bins) {
    return pooled(groupByScore(scores, labels, positive), bins);
}

} // namespace claimlens
