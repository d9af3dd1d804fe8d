#include "engine/models/splitting/gini.h"

namespace claimlens {

std::vector<double> classShares(std::span<const std::uint32_t> counts, std::span<const double> classWeights) {
    const double weight = std::inner_product(counts.begin(), counts.end(), classWeights.begin(), 0.0);
    std::vector<double> shares(counts.size(), 1 / static_cast<double>(counts.size()));
    if (weight > 0)
        for (std::size_t label = 0; label < counts.size(); ++label)
            shares[label] = counts[label] * classWeights[label] / weight;
    return shares;
}

} // namespace claimlens
