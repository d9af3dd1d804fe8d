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

/// Does what binOf does, several times as quickly, for many values.
class BinFinder {
public:
    explicit BinFinder(std::span<const double> cuts);
    void find(std::span<const double> values, Bin* bins) const;

private:
    /// The cuts as integers, which are quicker to compare, padded to a power of two with the greatest.
    std::vector<std::uint64_t> keys_;
};

inline constexpr std::size_t rowsPerTile = 64;

/// Rows in the form that an ensemble reads. They stand in tiles, and a tile has all its rows' bins of one
/// feature, then those of the next.
struct BinnedRows {
    BinnedRows(std::size_t count, std::size_t width);

    std::size_t rowCount;
    /// A category has its level here, if its levels fit a bin.
    std::vector<Bin> bins;
    /// By feature, the values of a category whose levels do not fit; otherwise empty.
    std::vector<std::vector<Level>> levels;

    std::size_t width() const { return levels.size(); }
    std::size_t placeOf(std::size_t row, std::size_t feature) const {
        return (row / rowsPerTile * width() + feature) * rowsPerTile + row % rowsPerTile;
    }
    /// A number's bin or a category's level.
    Level at(std::size_t row, std::size_t feature) const {
        return levels[feature].empty() ? bins[placeOf(row, feature)] : levels[feature][row];
    }
    /// Gives each row the value of one feature that `source` has in the row named for it.
    void copyFeature(const BinnedRows& source, std::span<const RowIndex> rows, std::size_t feature);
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
