#include "engine/evaluate/auc.h"

#include <algorithm>

namespace claimlens {

std::optional<double> areaUnderRoc(std::span<const double> scores, std::span<const ClassIndex> labels,
                                   ClassIndex positive) {
    std::vector<double> positives;
    std::vector<double> negatives;
    for (std::size_t row = 0; row < scores.size(); ++row)
        (labels[row] == positive ? positives : negatives).push_back(scores[row]);
    if (positives.empty() || negatives.empty())
        return std::nullopt;
    std::ranges::sort(positives);
    std::ranges::sort(negatives);

    std::uint64_t halfWins = 0;
    std::size_t below = 0;
    std::size_t notAbove = 0;
    for (const double score : positives) {
        while (below < negatives.size() && negatives[below] < score)
            ++below;
        while (notAbove < negatives.size() && negatives[notAbove] <= score)
            ++notAbove;
        halfWins += below + notAbove;
    }
    return static_cast<double>(halfWins) / static_cast<double>(2 * positives.size() * negatives.size());
}

std::optional<double> meanAuc(const Scores& scores, std::span<const ClassIndex> labels) {
    double sum = 0;
    int defined = 0;
    for (ClassIndex index = scores.classCount == 2 ? 1 : 0; index < scores.classCount; ++index) {
        if (const auto area = areaUnderRoc(scores.ofClass(index), labels, index)) {
            sum += *area;
            ++defined;
        }
    }
    return defined > 0 ? std::optional(sum / defined) : std::nullopt;
}

} // namespace claimlens
