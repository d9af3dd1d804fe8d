#pragma once

#include "engine/models/trees/binning.h"
#include "engine/prepare/sample.h"

// A booster sees each value as a cell, which fits in a byte: a number's bin, or a category's level. A
// category with too many levels to learn one by one has its levels pooled into cells by their outcomes.

namespace claimlens {

/// A cell for each row.
using CellColumn = std::vector<Bin>;

struct CellMap {
    Binning binning{};
    /// By feature, the cell of each level where levels are pooled; otherwise empty.
    std::vector<std::vector<Bin>> pooledCells{};

    std::size_t featureCount() const { return binning.featureCount(); }
    std::size_t cellCount(std::size_t feature) const;
    /// Writes the cells of as many rows as `cells` holds, from `firstRow` on.
    void findCells(const Features& features, std::size_t feature, std::size_t firstRow,
                   std::span<Bin> cells) const;

    static CellMap load(const ArchiveReader& archive, const Schema& schema);
    bool operator==(const CellMap&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("binning", self.binning);
        archive("pooledCells", self.pooledCells);
    }
};

/// The rows that a booster is fitted to and, after them, any that it is only judged on.
struct CellRows {
    CellMap map{};
    /// By feature. A fitted row's pooled cell owes nothing to the outcomes of its own part.
    std::vector<CellColumn> columns{};
    /// By feature, whether neighbouring cells are alike: a number's bins, or levels pooled by their rate.
    std::vector<bool> isOrdered{};
    /// The features in the order of their names, which draws and ties follow.
    std::vector<std::uint32_t> byName{};
    /// Of the fitted rows.
    Labels labels{};
    std::vector<double> classWeights{};
    std::size_t rowCount = 0;

    std::size_t fittedCount() const { return labels.size(); }
    std::size_t classCount() const { return classWeights.size(); }
};

/// `parts` deals the sample's rows, as they were before resampling, into a few parts that keep related rows
/// together. `judged` may be null.
CellRows cellRowsOf(const Sample& sample, std::span<const std::uint8_t> parts, const Features* judged,
                    std::size_t mostBins, const JobControl& job);

} // namespace claimlens
