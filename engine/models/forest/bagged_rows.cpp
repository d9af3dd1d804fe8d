#include "engine/models/forest/bagged_rows.h"

#include "engine/core/memory.h"
#include "engine/models/forest/bag.h"

#include <algorithm>
#include <array>
#include <bit>

// A tree splits a category as if it were a number: the outcome rate of each level in the tree's bag. The rate
// of a small level mostly repeats its own rows' outcomes, and a tree that grew on it would take noise for the
// best predictor of all. So the bag is dealt into parts, and while the tree grows, a row of a small level has
// the rate that its level has in the other parts.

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

std::uint32_t drawsOfClass(std::span<const std::uint8_t> draws, std::span<const ClassIndex> labels,
                           ClassIndex label) {
    std::uint32_t sum = 0;
    for (std::size_t row = 0; row < draws.size(); ++row)
        sum += static_cast<std::uint8_t>(draws[row] * (labels[row] == label));
    return sum;
}

constexpr std::size_t cacheLine = 64;

/// A short record is padded, so that fetching it takes one cache line and never two.
std::size_t strideFor(std::size_t bytes) {
    const std::size_t words = (bytes + recordWord - 1) / recordWord;
    return recordWord * (bytes < cacheLine ? std::bit_ceil(words) : words);
}

/// A category that each tree bins in its own way.
struct TreeCategory {
    std::size_t feature;
    const Level* levels;
    std::vector<TargetSum> byLevelAndPart;
    std::vector<Bin> forGrowing{};
};

/// Passes up to four categories at a time, which then share the work of finding each row.
template <std::size_t Size = 4, class Visit>
void inGroups(std::span<TreeCategory> categories, const Visit& visit) {
    for (; categories.size() >= Size; categories = categories.subspan(Size))
        visit(categories.first<Size>());
    if constexpr (Size > 1)
        inGroups<Size - 1>(categories, visit);
}

template <std::size_t Size>
void sumTargets(std::span<TreeCategory, Size> group, std::span<const RowIndex> drawn,
                const std::uint8_t* parts, const ClassIndex* labels, const TargetSum* targets) {
    std::array<const Level*, Size> levels{};
    std::array<TargetSum*, Size> sums{};
    for (std::size_t each = 0; each < Size; ++each) {
        levels[each] = group[each].levels;
        sums[each] = group[each].byLevelAndPart.data();
    }
    for (const RowIndex row : drawn) {
        const std::uint64_t target = targets[labels[row]].packed;
        const std::size_t part = *parts++;
        for (std::size_t each = 0; each < Size; ++each)
            sums[each][levels[each][row] * bagParts + part].packed += target;
    }
}

template <std::size_t Size>
void writeLevelBins(std::span<TreeCategory, Size> group, std::span<const RowIndex> drawn,
                    const std::uint8_t* parts, Bin* bins, std::size_t stride) {
    std::array<const Level*, Size> levels{};
    std::array<const Bin*, Size> binOfLevel{};
    std::array<std::size_t, Size> features{};
    for (std::size_t each = 0; each < Size; ++each) {
        levels[each] = group[each].levels;
        binOfLevel[each] = group[each].forGrowing.data();
        features[each] = group[each].feature;
    }
    for (const RowIndex row : drawn) {
        const std::size_t part = *parts++;
        for (std::size_t each = 0; each < Size; ++each)
            bins[features[each]] = binOfLevel[each][levels[each][row] * bagParts + part];
        bins += stride;
    }
}

} // namespace

std::uint8_t* RecordMemory::withRoomFor(std::size_t bytes) {
    // Bags differ a little in size, and the next should fit too.
    constexpr std::size_t bytesPerSpareByte = 32;
    if (bytes + cacheLine > bytes_.size())
        bytes_ = largeVector<std::uint8_t>(bytes + bytes / bytesPerSpareByte + cacheLine);
    return bytes_.data() + (cacheLine - std::bit_cast<std::uintptr_t>(bytes_.data()) % cacheLine);
}

std::vector<std::vector<Bin>> BaggedRows::draw(const BinnedRows& rows, const Binning& binning,
                                               const Labels& labels, std::size_t classCount, Random& random) {
    const std::vector<std::uint8_t> draws = drawBag(rows.rowCount, random);
    rows_ = rowsWhere(draws.size(), [&](RowIndex row) { return draws[row] > 0; });
    const std::span<const RowIndex> drawn = rows_;
    const std::array<TargetSum, maxClasses> targets = drawTargets(classCount, random);

    constexpr std::size_t rowsDealtPerNumber = 32;
    std::vector<std::uint8_t> parts(drawn.size());
    for (std::size_t first = 0; first < parts.size(); first += rowsDealtPerNumber) {
        std::uint64_t bits = random.next();
        for (std::size_t place = first; place < std::min(parts.size(), first + rowsDealtPerNumber); ++place) {
            parts[place] = bits % bagParts;
            bits /= bagParts;
        }
    }

    classDraws_.assign(classCount, 0);
    for (std::size_t label = 0; label < classCount; ++label)
        classDraws_[label] = drawsOfClass(draws, labels, static_cast<ClassIndex>(label));

    const std::size_t width = rows.width();
    std::vector<TreeCategory> categories;
    for (std::size_t feature = 0; feature < width; ++feature)
        if (binning.isBinnedByTree(feature))
            categories.push_back({feature, rows.levels[feature].data(),
                                  std::vector<TargetSum>(binning.levelCounts[feature] * bagParts)});
    inGroups(categories,
             [&](auto group) { sumTargets(group, drawn, parts.data(), labels.data(), targets.data()); });
    std::vector<std::vector<Bin>> forScoring(width);
    for (TreeCategory& category : categories) {
        LevelBins bins = binLevels(category.byLevelAndPart);
        forScoring[category.feature] = std::move(bins.forScoring);
        category.forGrowing = std::move(bins.forGrowing);
    }

    const std::size_t stride = stride_ = strideFor(binsAt + width);
    records_ = memory_.withRoomFor(drawn.size() * stride);
    constexpr std::size_t rowsInCache = 512;
    for (std::size_t begin = 0; begin < drawn.size(); begin += rowsInCache) {
        const std::span<const RowIndex> some =
            drawn.subspan(begin, std::min(rowsInCache, drawn.size() - begin));
        std::uint8_t* const first = records_ + begin * stride;
        // Pointers are copied, since a byte that is written might be part of any vector.
        const std::uint8_t* const drawsOf = draws.data();
        const ClassIndex* const labelOf = labels.data();
        const Bin* const binsOf = rows.bins.data();
        std::uint8_t* record = first;
        for (const RowIndex row : some) {
            record[drawsAt] = drawsOf[row];
            record[labelAt] = labelOf[row];
            copyRecord(binsOf + row * width, width, record + binsAt);
            record += stride;
        }
        inGroups(categories,
                 [&](auto group) { writeLevelBins(group, some, &parts[begin], first + binsAt, stride); });
    }
    return forScoring;
}

} // namespace claimlens
