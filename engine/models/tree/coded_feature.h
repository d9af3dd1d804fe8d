#pragma once

#include "engine/prepare/features.h"

namespace claimlens {

// The tree tallies a node's rows by code. A category's codes are its levels. A number's codes are bands of
// its values, and a band is mixed if it has more than one. The tally bounds what any cut inside a mixed band
// can gain, so the search sorts only the few that could hold the best cut. It is exact, whatever the bands.

using Code = std::uint8_t;
inline constexpr std::size_t mostTalliedCodes = 256;

struct CodedFeature {
    bool isCategory = false;
    std::size_t codeCount = 0;
    /// For each band, one of its values.
    std::vector<double> values{};
    /// For each band, 1 or 0. It is padded to whole steps of the vector code, as is a number's part of a
    /// tally.
    std::vector<std::int32_t> isMixed{};
    /// A tallied feature's place among a row's codes, and that of its first code in a tally.
    std::size_t slot = 0;
    std::size_t firstTally = 0;

    /// A category with more levels is counted in each node from its column.
    bool isTallied() const { return codeCount <= mostTalliedCodes; }
};

/// Bands are narrower towards each end, where a few rows make more difference to a gain.
std::size_t bandAtQuantile(double quantile, std::size_t bands);

/// Codes the features of one sample.
class FeatureCoder {
public:
    explicit FeatureCoder(const Features& features);

    /// Fills `codes`, by row, if the feature is tallied.
    CodedFeature code(std::size_t feature, std::vector<Code>& codes) const;

private:
    const Features& features_;
    std::size_t mostBands_;
    /// The rows that bands are found from.
    Rows sampled_;
};

} // namespace claimlens
