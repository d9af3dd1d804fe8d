#pragma once

#include "engine/models/trees/binning.h"
#include "engine/prepare/sample.h"

#include <array>
#include <cstring>

namespace claimlens {

// A record is all that a growing tree reads of one row: how often it was drawn, its class, the bins that all
// trees share, and then the bins of the categories that each tree orders in its own way.

/// The draws are in one of two bytes, by whether the class is the first, and the other is zero. So the start
/// of a record is PackedDraws but for a mask.
inline constexpr std::size_t firstClassDrawsInRecord = 0;
inline constexpr std::size_t labelInRecord = 1;
inline constexpr std::size_t otherDrawsInRecord = 2;
inline constexpr std::size_t binsInRecord = 3;
inline constexpr std::size_t recordWord = 8;
inline constexpr std::size_t cacheLineBytes = 64;

/// Records are a few dozen bytes, too few to be worth a call to memmove. Their size is a whole number of
/// pieces.
inline constexpr std::size_t recordPiece = 16;
inline void copyRecord(const std::uint8_t* from, std::size_t size, std::uint8_t* to) {
    // The commonest size needs no loop.
    if (size == 2 * recordPiece) {
        std::memcpy(to, from, 2 * recordPiece);
        return;
    }
    for (std::size_t done = 0; done < size; done += recordPiece)
        std::memcpy(to + done, from + done, recordPiece);
}

/// Categories that have few combinations of levels between them. A tree counts each row's combination and
/// looks up its bins, which costs no more than it would for one category.
struct CategoryBundle {
    static constexpr std::size_t mostFeatures = 4;

    std::vector<std::uint32_t> features{};
    /// For each combination, the level of each feature.
    std::vector<std::array<Level, mostFeatures>> combinations{{}};
    /// Each row's combination.
    std::vector<Level> ofRow{};
    /// Where its bins start in a record, which has room for `mostFeatures` from there.
    std::size_t firstByte = 0;
};

/// What the bags of all trees on one sample are made from.
struct BagSource {
    BagSource(const Sample& sample, const Binning& binning, const BinnedRows& rows, const JobControl& job);

    /// A feature's bin in the first of these records. The rest follow at `stride`.
    const Bin* firstBinOf(std::uint32_t feature, const std::uint8_t* someRecords) const {
        return (isInStrips[feature] != 0 ? strips.get() : someRecords) + byteOf[feature];
    }

    /// In the order of their bytes.
    std::vector<CategoryBundle> bundles;
    /// By feature, where its bin is in the first record, or in `strips`.
    std::vector<std::size_t> byteOf;
    std::vector<std::uint8_t> isInStrips;
    /// The size of a record.
    std::size_t stride = 0;
    /// Every row's record, without its draws and its bundles' bins.
    LargeArray<std::uint8_t> records;
    /// A split reads few of a wide table's features, so the bins that its trees share stay here and are never
    /// copied. Each strip is laid out like `records`, with a feature in every byte. Null for a narrow table.
    LargeArray<std::uint8_t> strips;

private:
    void placeBundles(std::size_t firstByte, std::size_t rowCount);
    void placeInStrips(std::span<const RowIndex> features, std::size_t rowCount);
    void writeSharedBytes(const Labels& labels, const BinnedRows& rows, std::span<const RowIndex> shared,
                          const JobControl& job);
};

} // namespace claimlens
