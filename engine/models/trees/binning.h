#pragma once

#include "engine/core/job_control.h"
#include "engine/prepare/features.h"

namespace claimlens {

class ArchiveReader;

/// All that an ensemble sees of a value.
using Bin = std::uint8_t;
inline constexpr std::size_t maxBins = 256;

/// Ascending cuts that give each distinct value a bin or, where there are too many, bins of about equal size.
std::vector<double> findCuts(std::span<const double> values, std::size_t mostBins = maxBins);

/// The number of cuts below `value`.
inline Bin binOf(std::span<const double> cuts, double value) {
    if (cuts.empty())
        return 0;
    // Unlike std::lower_bound, this has no branch that depends on the value.
    std::size_t first = 0;
    for (std::size_t size = cuts.size(); size > 1; size -= size / 2)
        first += cuts[first + size / 2 - 1] < value ? size / 2 : 0;
    return static_cast<Bin>(first + (cuts[first] < value ? 1 : 0));
}

/// Rows in the form that an ensemble reads.
struct BinnedRows {
    std::size_t rowCount = 0;
    /// Row by row, a bin for each feature. Those of features that have `levels` are left to each tree.
    std::vector<Bin> bins{};
    /// By feature, the values of a category that each tree bins in its own way; otherwise empty.
    std::vector<std::vector<Level>> levels{};

    std::size_t width() const { return levels.size(); }
    const Bin* row(std::size_t index) const { return bins.data() + index * width(); }
    BinnedRows select(std::span<const RowIndex> rows) const;
};

/// The bins that all of an ensemble's trees share. They owe nothing to the outcome.
struct Binning {
    /// By feature; empty for a category.
    std::vector<std::vector<double>> cuts{};
    /// By feature; zero for a number.
    std::vector<std::uint32_t> levelCounts{};

    static Binning fit(const Features& features, const JobControl& job, std::size_t mostBins = maxBins);
    BinnedRows apply(const Features& features, const JobControl& job) const;

    std::size_t featureCount() const { return cuts.size(); }
    /// Two levels can be split in only one way. More must first be put in an order.
    bool isBinnedByTree(std::size_t feature) const { return levelCounts[feature] > 2; }
    std::size_t binCount(std::size_t feature) const {
        return levelCounts[feature] == 0 ? cuts[feature].size() + 1
                                         : std::min<std::size_t>(levelCounts[feature], maxBins);
    }

    static Binning load(const ArchiveReader& archive, const Schema& schema);
    bool operator==(const Binning&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("cuts", self.cuts);
        archive("levelCounts", self.levelCounts);
    }
};

} // namespace claimlens
