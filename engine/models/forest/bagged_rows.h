#pragma once

#include "engine/core/random.h"
#include "engine/models/trees/binning.h"

#include <algorithm>
#include <cstring>

namespace claimlens {

/// Where a record starts, in words, since the processor multiplies an index by eight for nothing.
using RecordPlace = std::uint32_t;
inline constexpr std::size_t recordWord = 8;

inline const std::uint8_t* recordAt(const std::uint8_t* records, RecordPlace place) {
    return records + recordWord * place;
}

/// Room for records, starting on a cache line.
class RecordMemory {
public:
    std::uint8_t* withRoomFor(std::size_t bytes);

private:
    std::vector<std::uint8_t> bytes_;
};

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
    /// In bytes, and a whole number of words.
    std::size_t stride() const { return stride_; }
    const std::uint8_t* records() const { return records_; }
    const std::vector<std::uint32_t>& classDraws() const { return classDraws_; }

private:
    Rows rows_;
    std::vector<std::uint32_t> classDraws_;
    RecordMemory memory_;
    std::uint8_t* records_ = nullptr;
    std::size_t stride_ = 0;
};

/// A record is a few dozen bytes, too few to be worth a call to memmove.
inline void copyRecord(const std::uint8_t* from, std::size_t size, std::uint8_t* to) {
    constexpr std::size_t piece = 16;
    if (size < piece) {
        std::copy_n(from, size, to);
        return;
    }
    for (std::size_t done = 0; done + piece < size; done += piece)
        std::memcpy(to + done, from + done, piece);
    std::memcpy(to + size - piece, from + size - piece, piece);
}

} // namespace claimlens
