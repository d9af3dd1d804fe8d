#pragma once

#include "engine/core/job_control.h"
#include "engine/models/tree/coded_feature.h"
#include "engine/prepare/sample.h"

#include <array>

namespace claimlens {

/// The rows of one node, as places in the order of NodeRows.
struct RowRange {
    std::size_t begin;
    std::size_t end;

    std::size_t size() const { return end - begin; }
};

/// The rows of each class with each code of each tallied feature.
using Tally = std::vector<std::uint32_t>;
using CodeSet = std::array<bool, mostTalliedCodes>;

/// A cut of a number, by the bands of the nearest rows on its two sides.
struct BandCut {
    Code lastLeft = 0;
    Code firstRight = 0;
    /// Where those are one band.
    double threshold = 0;
};

/// A sample's rows, rearranged as a tree grows so that each node's are together. Threads may work on separate
/// ranges at once.
class NodeRows {
public:
    NodeRows(const Sample& sample, const JobControl& job);

    const Sample& sample() const { return sample_; }
    const std::vector<CodedFeature>& features() const { return features_; }
    /// The order in which to try them.
    const std::vector<std::uint32_t>& byName() const { return byName_; }
    /// Ascending.
    std::span<const RowIndex> of(RowRange range) const {
        return std::span(rows_).subspan(range.begin, range.size());
    }

    Tally tally(RowRange range) const;
    void takeFromTally(RowRange range, Tally& counts) const;
    /// Those with one of these codes. The list is in the range's spare room, which the next call reuses.
    std::span<const RowIndex> rowsWithCodes(RowRange range, std::size_t feature, const CodeSet& codes);

    /// Deep in a tree, a node's rows may crowd a few of a number's bands. This gives them new codes, in the
    /// same order, that use all the neighbouring mixed bands. The node's tally follows.
    void spreadOverBands(RowRange range, std::size_t feature, Tally& counts);

    /// Puts first the rows that go left. Returns the threshold, halfway between the values on either side.
    double splitAtCut(RowRange range, std::size_t feature, BandCut cut);
    void splitByLevels(RowRange range, std::size_t feature, std::span<const Level> leftLevels);

private:
    template <int Change>
    void changeTally(RowRange range, Tally& counts) const;
    double thresholdOf(RowRange range, std::size_t feature, BandCut cut);
    std::span<RowIndex> movable(RowRange range) {
        return std::span(rows_).subspan(range.begin, range.size());
    }

    const Sample& sample_;
    std::vector<CodedFeature> features_;
    /// The codes of the tallied features: by feature to follow one, and row by row to tally them all.
    std::vector<std::vector<Code>> columns_;
    LargeArray<Code> codes_;
    /// By slot, where its counts start in a tally.
    std::vector<std::uint32_t> tallyStarts_;
    std::size_t tallySize_ = 0;
    Rows rows_;
    Rows spareRows_;
    std::vector<std::uint32_t> byName_;
};

} // namespace claimlens
