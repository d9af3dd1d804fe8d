#include "engine/models/forest/bagged_rows.h"

#include "engine/models/forest/bag.h"

#include <algorithm>
#include <array>

// A tree splits a category as if it were a number: the outcome rate of each level in the tree's bag. The rate
// of a small level mostly repeats its own rows' outcomes, and a tree that grew on it would take noise for the
// best predictor of all. So the bag is dealt into parts, and while the tree grows, a row of a small level has
// the rate that its level has in the other parts.

#include <bit>

namespace claimlens {
namespace {

constexpr std::size_t bagParts = 4;
/// A level is small if it has less than one in this many of the bag's rows.
constexpr std::size_t smallLevelRatio = 40;
/// Each level's rate is pulled towards the overall rate as if by this many rows.
constexpr double priorRows = 10;

/// A count of rows and the sum of their targets, added in one step.
struct TargetSum {
    std::uint64_t packed = 0;

    static TargetSum ofRow(std::uint64_t target) { return {target << 32U | 1U}; }
    std::uint32_t rows() const { return static_cast<std::uint32_t>(packed); }
    double targets() const { return static_cast<double>(packed >> 32U); }
};

/// What stands for each class in a rate. With more than two, each tree draws its own, so that between them
/// the trees order the levels by every contrast.
std::array<TargetSum, maxClasses> drawTargets(std::size_t classCount, Random& random) {
    std::vector<std::uint64_t> targets(classCount);
    std::iota(targets.begin(), targets.end(), 0);
    if (classCount > 2)
        random.shuffle(targets);
    std::array<TargetSum, maxClasses> ofClass{};
    std::ranges::transform(targets, ofClass.begin(), TargetSum::ofRow);
    return ofClass;
}

struct LevelBins {
    std::vector<Bin> forScoring;
    /// For each level, a bin for each part of the bag.
    std::vector<Bin> forGrowing;
};

LevelBins binLevels(std::span<const TargetSum> byLevelAndPart) {
    std::vector<TargetSum> byLevel(byLevelAndPart.size() / bagParts);
    TargetSum all;
    for (std::size_t index = 0; index < byLevelAndPart.size(); ++index) {
        byLevel[index / bagParts].packed += byLevelAndPart[index].packed;
        all.packed += byLevelAndPart[index].packed;
    }
    const double priorTargets = priorRows * all.targets() / std::max(1U, all.rows());
    const auto rateOf = [&](TargetSum sum) {
        return (sum.targets() + priorTargets) / (sum.rows() + priorRows);
    };
    std::vector<double> rates(byLevel.size());
    std::ranges::transform(byLevel, rates.begin(), rateOf);
    const std::vector<double> cuts = findCuts(rates);

    LevelBins bins{std::vector<Bin>(byLevel.size()), std::vector<Bin>(byLevelAndPart.size())};
    for (std::size_t level = 0; level < byLevel.size(); ++level) {
        bins.forScoring[level] = binOf(cuts, rates[level]);
        const bool isSmall = byLevel[level].rows() * smallLevelRatio < all.rows();
        for (std::size_t index = level * bagParts; index < (level + 1) * bagParts; ++index)
            bins.forGrowing[index] =
                isSmall ? binOf(cuts, rateOf({byLevel[level].packed - byLevelAndPart[index].packed}))
                        : bins.forScoring[level];
    }
    return bins;
}

Rows rowsDrawn(std::span<const std::uint8_t> draws) {
    Rows rows(draws.size());
    std::size_t size = 0;
    for (RowIndex row = 0; row < draws.size(); ++row) {
        rows[size] = row;
        size += draws[row] > 0;
    }
    rows.resize(size);
    return rows;
}

} // namespace

std::vector<std::vector<Bin>> BaggedRows::draw(const BinnedRows& rows, const Binning& binning,
                                               const Labels& labels, std::size_t classCount, Random& random) {
    const std::vector<std::uint8_t> draws = drawBag(rows.rowCount, random);
    rows_ = rowsDrawn(draws);
    const std::span<const RowIndex> drawn = rows_;
    const std::array<TargetSum, maxClasses> targets = drawTargets(classCount, random);

    // One random number deals 32 rows.
    std::vector<std::uint8_t> parts(drawn.size());
    for (std::size_t first = 0; first < parts.size(); first += 32)
        for (std::uint64_t place = first, bits = random.next(); place < std::min(parts.size(), first + 32);
             ++place, bits /= bagParts)
            parts[place] = bits % bagParts;

    std::vector<std::vector<Bin>> forScoring(rows.width());
    std::vector<std::vector<Bin>> forGrowing(rows.width());
    for (std::size_t feature = 0; feature < rows.width(); ++feature) {
        if (!binning.isBinnedByTree(feature))
            continue;
        std::vector<TargetSum> sums(binning.levelCounts[feature] * bagParts);
        const Level* levels = rows.levels[feature].data();
        for (std::size_t place = 0; place < drawn.size(); ++place)
            sums[levels[drawn[place]] * bagParts + parts[place]].packed +=
                targets[labels[drawn[place]]].packed;
        LevelBins bins = binLevels(sums);
        forScoring[feature] = std::move(bins.forScoring);
        forGrowing[feature] = std::move(bins.forGrowing);
    }

    const std::size_t width = rows.width();
    // A short record is padded and aligned, so that fetching it takes one cache line and never two.
    constexpr std::size_t cacheLine = 64;
    const std::size_t stride = stride_ =
        binsAt + width < cacheLine ? std::bit_ceil(binsAt + width) : binsAt + width;
    memory_.resize(drawn.size() * stride + cacheLine);
    std::uint8_t* records = records_ =
        memory_.data() + (cacheLine - std::bit_cast<std::uintptr_t>(memory_.data()) % cacheLine);
    const std::uint8_t* partOf = parts.data();
    constexpr std::size_t rowsInCache = 512;
    for (std::size_t begin = 0; begin < drawn.size(); begin += rowsInCache) {
        const std::size_t end = std::min(drawn.size(), begin + rowsInCache);
        for (std::size_t place = begin; place < end; ++place) {
            std::uint8_t* record = records + place * stride;
            record[drawsAt] = draws[drawn[place]];
            record[labelAt] = labels[drawn[place]];
            copyRecord(rows.row(drawn[place]), width, record + binsAt);
        }
        for (std::size_t feature = 0; feature < width; ++feature) {
            if (forGrowing[feature].empty())
                continue;
            const Level* levels = rows.levels[feature].data();
            const Bin* bins = forGrowing[feature].data();
            for (std::size_t place = begin; place < end; ++place)
                records[place * stride + binsAt + feature] =
                    bins[levels[drawn[place]] * bagParts + partOf[place]];
        }
    }
    return forScoring;
}

} // namespace claimlens
