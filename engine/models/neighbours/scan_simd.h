#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

// The inner loop of the search. It finds, in single precision, each point's *rough distance* from a query:
// the squared distance less the query's own squared length, which is |x|^2 - 2 q.x + 2 for each differing
// category.

namespace claimlens {

inline constexpr std::size_t pointsPerBlock = 64;
/// A block's numbers stand in strips of this many points, so that the scan reads them in order.
inline constexpr std::size_t pointsPerStrip = 16;
/// Planes are compared in rounds, so that twice the categories that differ fits a byte.
inline constexpr std::size_t comparisonsPerRound = 31;
/// More words than this are summed in runs, and the runs' sums are added up. That keeps a run in the nearest
/// cache, and the rounding of thousands of numbers as small as that of a hundred.
inline constexpr std::size_t wordsPerRun = 64;
/// Queries are scanned in whole tiles.
inline constexpr std::size_t queriesPerTile = 6;
inline constexpr std::size_t mostQueriesPerScan = 10 * queriesPerTile;

/// What a query knows of one plane: for a packed one, how many categories differ at each value of its byte,
/// and otherwise its own byte, repeated.
using PlaneKey = std::array<std::uint8_t, 16>;
inline constexpr std::size_t mostPackedCategories = 4;

/// A plane holds one byte for each point of a block.
struct ScanShape {
    /// The 32-bit words that hold a point's numbers.
    std::size_t words = 0;
    /// Otherwise each word is a float. A paired run is one float, its unit, and then pairs of 16-bit
    /// multiples of that unit. It is rougher, and takes half the time.
    bool isPaired = false;
    /// Planes that hold one or more categories, with no more combinations of levels than a key has bytes.
    /// They come first.
    std::size_t packedPlanes = 0;
    /// Categories that take one plane each.
    std::size_t narrowCategories = 0;
    /// Categories that take two.
    std::size_t wideCategories = 0;

    std::size_t comparisons() const { return packedPlanes + narrowCategories + wideCategories; }
    std::size_t planes() const { return comparisons() + wideCategories; }
    /// None where the words are so few that they are summed with the rest of the distance.
    std::size_t runs() const {
        return isPaired || words > wordsPerRun ? (words + wordsPerRun - 1) / wordsPerRun : 0;
    }
    std::size_t floatsPerBlock() const { return (1 + words) * pointsPerBlock; }
    /// Where in a block a point's squared length is. Its words follow, a strip's width apart.
    std::size_t startOf(std::size_t place) const {
        return place / pointsPerStrip * pointsPerStrip * (1 + words) + place % pointsPerStrip;
    }
    std::size_t bytesPerBlock() const { return planes() * pointsPerBlock; }
};

/// Where a scan puts the points that lie nearer to one query than `limit`.
struct ScanSink {
    float* roughs = nullptr;
    std::uint32_t* points = nullptr;
    std::uint32_t size = 0;
    /// The scan stops after the block that brings `size` to this. There is room for two blocks more.
    std::uint32_t fullAt = 1;
    float limit = 0;
};

struct ScanInput {
    ScanShape shape;
    /// Both arrays are aligned for vectors.
    const float* pointNumbers;
    const std::uint8_t* pointPlanes;
    /// For each tile and each word: that of each query, whose numbers are multiplied by -2.
    const float* queryNumbers;
    /// For each tile and each plane: the key of each query.
    const PlaneKey* queryPlanes;
};

/// Scans blocks from `first` until `last` or until a sink is full, and returns the next block to scan.
std::size_t scanBlocks(const ScanInput& input, std::span<ScanSink> sinks, std::size_t first,
                       std::size_t last);

} // namespace claimlens
