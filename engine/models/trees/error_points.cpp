#include "engine/models/trees/error_points.h"

#include "engine/evaluate/auc.h"
#include "engine/models/trees/pruning.h"

namespace claimlens {

std::vector<std::uint32_t> ensembleSizesUpTo(std::size_t trees) {
    constexpr std::uint32_t stepsPerSize = 6;
    std::vector<std::uint32_t> sizes;
    for (std::uint32_t size = 1; size < trees; size += 1 + size / stepsPerSize)
        sizes.push_back(size);
    sizes.push_back(static_cast<std::uint32_t>(trees));
    return sizes;
}

ErrorPoint errorPointOf(std::uint32_t trees, const Scores& scores, const Labels& labels) {
    const auto meanLoss = [&](PruningLoss loss) {
        double sum = 0;
        for (std::size_t row = 0; row < labels.size(); ++row)
            sum += lossOfRow(scores.row(row), labels[row], loss);
        return sum / static_cast<double>(labels.size());
    };
    return {trees, meanLoss(PruningLoss::Error), meanLoss(PruningLoss::Brier), meanAuc(scores, labels)};
}

} // namespace claimlens
