#include "engine/models/forest/bagged_rows.h"

#include "engine/core/memory.h"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>
#include <cstring>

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

/// A random byte deals out so many rows, by its digits.
constexpr std::size_t partsPerByte = 4;
constexpr auto partsOfByte = [] {
    std::array<std::array<std::uint8_t, partsPerByte>, 1U << CHAR_BIT> parts{};
    for (std::size_t byte = 0; byte < parts.size(); ++byte)
        for (std::size_t place = 0, rest = byte; place < partsPerByte; ++place, rest /= bagParts)
            parts[byte][place] = static_cast<std::uint8_t>(rest % bagParts);
    return parts;
}();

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
    BinFinder(cuts).find(rates, bins.forScoring.data());
    for (std::size_t level = 0; level < byLevel.size(); ++level) {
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

using BundleBins = std::array<Bin, CategoryBundle::mostFeatures>;

/// What one tree makes of a bundle, by combination and then by part of the bag.
struct TreeBundle {
    const CategoryBundle* shared;
    std::vector<TargetSum> sums;
    std::vector<BundleBins> bins;
};

/// Passes up to four bundles at a time, which then share the work of finding each row.
template <std::size_t Size = 4, class Visit>
void inGroups(std::span<TreeBundle> bundles, const Visit& visit) {
    for (; bundles.size() >= Size; bundles = bundles.subspan(Size))
        visit(bundles.first<Size>());
    if constexpr (Size > 1)
        inGroups<Size - 1>(bundles, visit);
}

template <std::size_t Size>
void sumTargets(std::span<TreeBundle, Size> group, std::span<const RowIndex> drawn, const std::uint8_t* parts,
                const ClassIndex* labels, const TargetSum* targets) {
    std::array<const Level*, Size> combinations{};
    std::array<TargetSum*, Size> sums{};
    for (std::size_t each = 0; each < Size; ++each) {
        combinations[each] = group[each].shared->ofRow.data();
        sums[each] = group[each].sums.data();
    }
    for (const RowIndex row : drawn) {
        const std::uint64_t target = targets[labels[row]].packed;
        const std::size_t part = *parts++;
        for (std::size_t each = 0; each < Size; ++each)
            sums[each][combinations[each][row] * bagParts + part].packed += target;
    }
}

/// Sets the bins of one of a bundle's features from its sums, and returns those for scoring.
std::vector<Bin> binMember(TreeBundle& bundle, std::size_t member, std::size_t levelCount) {
    const auto& combinations = bundle.shared->combinations;
    std::vector<TargetSum> byLevelAndPart(levelCount * bagParts);
    for (std::size_t index = 0; index < combinations.size(); ++index)
        for (std::size_t part = 0; part < bagParts; ++part)
            byLevelAndPart[combinations[index][member] * bagParts + part].packed +=
                bundle.sums[index * bagParts + part].packed;
    LevelBins found = binLevels(byLevelAndPart);
    BundleBins* bins = bundle.bins.data();
    const Bin* const forGrowing = found.forGrowing.data();
    for (const auto& levels : combinations) {
        const Bin* const ofLevel = forGrowing + levels[member] * bagParts;
        for (std::size_t part = 0; part < bagParts; ++part)
            (*bins++)[member] = ofLevel[part];
    }
    return std::move(found.forScoring);
}

/// A bundle of few features writes over the first bins of the next, which is written after it.
template <std::size_t Size>
void writeLevelBins(std::span<TreeBundle, Size> group, std::span<const RowIndex> drawn,
                    const std::uint8_t* parts, std::uint8_t* record, std::size_t stride) {
    std::array<const Level*, Size> combinations{};
    std::array<const BundleBins*, Size> bins{};
    std::array<std::size_t, Size> firstBytes{};
    for (std::size_t each = 0; each < Size; ++each) {
        combinations[each] = group[each].shared->ofRow.data();
        bins[each] = group[each].bins.data();
        firstBytes[each] = group[each].shared->firstByte;
    }
    for (const RowIndex row : drawn) {
        const std::size_t part = *parts++;
        for (std::size_t each = 0; each < Size; ++each)
            std::memcpy(record + firstBytes[each], &bins[each][combinations[each][row] * bagParts + part],
                        sizeof(BundleBins));
        record += stride;
    }
}

void copyDrawnRecords(const BagSource& source, std::span<const RowIndex> drawn, const std::uint8_t* draws,
                      std::uint8_t* record) {
    static_assert(firstClassDrawsInRecord == 0);
    // Copied, since a byte that is written might be part of `source`.
    const std::uint8_t* const records = source.records.get();
    const std::size_t stride = source.stride;
    for (const RowIndex row : drawn) {
        copyRecord(records + row * stride, stride, record);
        record[(records[row * stride + labelInRecord] != 0) * otherDrawsInRecord] = draws[row];
        record += stride;
    }
}

} // namespace

std::uint8_t* RecordMemory::withRoomFor(std::size_t bytes) {
    // Bags differ a little in size, and the next should fit too.
    constexpr std::size_t bytesPerSpareByte = 32;
    if (bytes + cacheLineBytes > bytes_.size())
        bytes_ = largeVector<std::uint8_t>(bytes + bytes / bytesPerSpareByte + cacheLineBytes);
    return bytes_.data() + (cacheLineBytes - std::bit_cast<std::uintptr_t>(bytes_.data()) % cacheLineBytes);
}

void BaggedRows::listRows(std::span<const std::uint8_t> draws) {
    reserveLarge(rows_, draws.size());
    rows_.resize(draws.size());
    std::size_t size = 0;
    for (RowIndex row = 0; row < draws.size(); ++row) {
        rows_[size] = row;
        size += draws[row] > 0 ? 1 : 0;
    }
    size_ = size;
}

void BaggedRows::dealIntoParts(Random& random) {
    constexpr std::size_t rowsPerNumber = sizeof(std::uint64_t) * partsPerByte;
    parts_.resize(size_ + rowsPerNumber);
    std::uint8_t* const end = parts_.data() + size_;
    for (std::uint8_t* part = parts_.data(); part < end;) {
        std::uint64_t bits = random.next();
        for (std::size_t byte = 0; byte < sizeof(bits); ++byte, bits >>= CHAR_BIT, part += partsPerByte)
            std::memcpy(part, &partsOfByte[static_cast<std::uint8_t>(bits)], partsPerByte);
    }
}

std::vector<std::vector<Bin>> BaggedRows::fill(const BagSource& source, const Sample& sample,
                                               std::span<const std::uint8_t> draws, Random& random) {
    listRows(draws);
    const std::array<TargetSum, maxClasses> targets = drawTargets(sample.classCount(), random);
    dealIntoParts(random);
    const std::span<const RowIndex> drawn(rows_.data(), size_);
    // There are as many draws as rows, so the first class has the rest.
    classDraws_.assign(sample.classCount(), static_cast<std::uint32_t>(draws.size()));
    for (std::size_t label = 1; label < classDraws_.size(); ++label) {
        classDraws_[label] = drawsOfClass(draws, sample.labels, static_cast<ClassIndex>(label));
        classDraws_[0] -= classDraws_[label];
    }

    std::vector<TreeBundle> bundles;
    for (const CategoryBundle& shared : source.bundles) {
        const std::size_t size = shared.combinations.size() * bagParts;
        bundles.push_back({&shared, std::vector<TargetSum>(size), std::vector<BundleBins>(size)});
    }
    inGroups(bundles, [&](auto group) {
        sumTargets(group, drawn, parts_.data(), sample.labels.data(), targets.data());
    });
    const Schema& schema = sample.features.schema;
    std::vector<std::vector<Bin>> forScoring(schema.size());
    for (TreeBundle& bundle : bundles) {
        for (std::size_t member = 0; member < bundle.shared->features.size(); ++member) {
            const std::uint32_t feature = bundle.shared->features[member];
            forScoring[feature] = binMember(bundle, member, schema[feature].levels.size());
        }
    }

    stride_ = source.stride;
    isPacked_ = !source.strips;
    records_ = memory_.withRoomFor((isPacked_ ? size_ : draws.size()) * stride_);
    constexpr std::size_t rowsInCache = 256;
    for (std::size_t begin = 0; begin < size_; begin += rowsInCache) {
        const std::span<const RowIndex> some = drawn.subspan(begin, std::min(rowsInCache, size_ - begin));
        std::uint8_t* const first = records_ + begin * stride_;
        copyDrawnRecords(source, some, draws.data(), first);
        inGroups(bundles, [&](auto group) { writeLevelBins(group, some, &parts_[begin], first, stride_); });
    }
    for (std::size_t index = size_; !isPacked_ && index-- > 0 && drawn[index] > index;)
        copyRecord(records_ + index * stride_, stride_, records_ + drawn[index] * stride_);
    return forScoring;
}

} // namespace claimlens
