#pragma once

#include "engine/core/random.h"
#include "engine/models/forest/binning.h"

namespace claimlens {

/// The distinct rows of one tree's bag, packed together. A row's record holds how often it was drawn, its
/// class, and then its bins.
class BaggedRows {
public:
    static constexpr std::size_t drawsAt = 0;
    static constexpr std::size_t labelAt = 1;
    static constexpr std::size_t binsAt = 2;

    /// Draws a bag in place of the last. Returns the bins of levels, as in ForestTree, which it finds from
    /// that bag alone.
    std::vector<std::vector<Bin>> draw(const BinnedRows& rows, const Binning& binning, const Labels& labels,
                                       std::size_t classCount, Random& random);

    std::size_t size() const { return rows_.size(); }
    std::size_t stride() const { return stride_; }
    const std::uint8_t* records() const { return records_.data(); }

private:
    Rows rows_;
    std::vector<std::uint8_t> records_;
    std::size_t stride_ = 0;
};

} // namespace claimlens
