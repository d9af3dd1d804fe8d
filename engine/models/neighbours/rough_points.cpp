#include "engine/models/neighbours/rough_points.h"

#include "engine/core/parallel.h"

namespace claimlens {
namespace {

constexpr double largestSquaredLength = 1e30;

/// How far rounding can move the rough distances of a query with this squared length.
RoughError roughErrorOf(const ScanShape& shape, double squaredLength) {
    // With u for one rounding, each step of the whole sum moves a squared distance d by at most
    // u (|q| + |x|)^2, and each step within the runs by u 2 |q| |x|. Since |x| <= |q| + sqrt(d), those are at
    // most u (8 |q|^2 + 2 d) and u (3 |q|^2 + d). A rough distance is d - |q|^2.
    constexpr double floatRounding = 0x1.0p-24;
    constexpr double lengthsInWhole = 10;
    constexpr double lengthsInRuns = 4;
    constexpr std::size_t stepsOutsideTheSum = 10;
    constexpr std::size_t stepsToMakeProduct = 3;
    // Two distances are compared. A third share of the whole covers ties and the rounding of limits.
    constexpr double sharesOfWhole = 3;
    constexpr double sharesOfRuns = 2;
    constexpr double underflowMargin = 1e-30;
    const bool hasRuns = shape.runs() > 0;
    const std::size_t wholeSteps =
        (hasRuns ? 0 : shape.numbers) + shape.comparisons() / comparisonsPerRound + stepsOutsideTheSum;
    const std::size_t runSteps = hasRuns ? numbersPerRun + shape.runs() + stepsToMakeProduct : 0;
    const double whole = sharesOfWhole * static_cast<double>(wholeSteps) * floatRounding;
    const double runs = sharesOfRuns * static_cast<double>(runSteps) * floatRounding;
    return {(lengthsInWhole * whole + lengthsInRuns * runs) * squaredLength + underflowMargin, 2 * whole + runs};
}

} // namespace

std::vector<double> distanceScales(const Schema& schema) {
    std::vector<double> scales;
    for (const Feature& feature : schema)
        if (!feature.isCategory())
            scales.push_back(1 / feature.spread);
    return scales;
}

RoughPoints::RoughPoints(const ReferenceRows& reference, const Schema& schema, const JobControl& job)
    : shape_{reference.points.numberCount}, centres_(shape_.numbers), scales_(distanceScales(schema)),
      planes_(Plane::allOf(schema, shape_)),
      blockCount_((reference.pointCount() + pointsPerBlock - 1) / pointsPerBlock) {

    // Any centre gives the same distances, and one amid the points gives the least rounding.
    constexpr std::size_t mostAveraged = 1000;
    constexpr std::size_t pointsPerTask = 1024;
    const std::size_t averaged = std::min(reference.pointCount(), mostAveraged);
    const double shareOfEach = 1 / static_cast<double>(averaged);
    for (std::size_t point = 0; point < averaged; ++point)
        for (std::size_t number = 0; number < shape_.numbers; ++number)
            centres_[number] += reference.points.numbersOf(point)[number] * shareOfEach;
    std::vector<double> lengths(reference.pointCount());
    parallelBlocks(lengths.size(), pointsPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t point = begin; point < end; ++point)
            lengths[point] = squaredLength(reference.points.numbersOf(point));
    });
    fitsFloats_ = std::ranges::all_of(lengths, [](double length) { return length < largestSquaredLength; });

    numbers_ = alignedArray<float>(blockCount_ * shape_.floatsPerBlock());
    bytes_ = alignedArray<std::uint8_t>(blockCount_ * shape_.bytesPerBlock());
    parallelFor(blockCount_, [&](std::size_t block) {
        job.throwIfCancelled();
        fillBlock(reference, lengths, block);
    });
}

void RoughPoints::fillBlock(const ReferenceRows& reference, std::span<const double> lengths,
                            std::size_t block) {
    float* const floats = numbers_.get() + block * shape_.floatsPerBlock();
    std::uint8_t* const bytes = bytes_.get() + block * shape_.bytesPerBlock();
    std::fill_n(floats, shape_.floatsPerBlock(), 0.0F);
    std::fill_n(bytes, shape_.bytesPerBlock(), 0);
    for (std::size_t place = 0; place < pointsPerBlock; ++place) {
        const std::size_t point = block * pointsPerBlock + place;
        float* const own = floats + shape_.startOf(place);
        if (point >= reference.pointCount()) {
            *own = std::numeric_limits<float>::infinity();
            continue;
        }
        if (fitsFloats_) {
            const std::span<const double> numbers = reference.points.numbersOf(point);
            *own = static_cast<float>(lengths[point]);
            for (std::size_t number = 0; number < numbers.size(); ++number)
                own[(1 + number) * pointsPerStrip] = static_cast<float>(scaled(numbers[number], number));
        }
        for (std::size_t plane = 0; plane < planes_.size(); ++plane)
            bytes[plane * pointsPerBlock + place] = planes_[plane].byteOf(reference.points.levelsOf(point));
    }
}

double RoughPoints::squaredLength(std::span<const double> numbers) const {
    return scaledSquaredDistance(numbers, centres_, scales_);
}

RoughQueries RoughPoints::queries(const Points& points, std::span<const RowIndex> chosen) const {
    const std::size_t padded = (chosen.size() + queriesPerTile - 1) / queriesPerTile * queriesPerTile;
    RoughQueries queries{
        std::vector<float>(padded * shape_.numbers), std::vector<PlaneKey>(padded * planes_.size()), {}};
    for (std::size_t place = 0; place < chosen.size(); ++place) {
        const RowIndex query = chosen[place];
        const std::size_t inTile = place % queriesPerTile;
        const std::span<const double> numbers = points.numbersOf(query);
        const double length = squaredLength(numbers);
        const bool fits = fitsFloats_ && length < largestSquaredLength;
        for (std::size_t number = 0; number < numbers.size() && fits; ++number)
            queries.numbers[(place - inTile) * numbers.size() + number * queriesPerTile + inTile] =
                static_cast<float>(-2 * scaled(numbers[number], number));
        for (std::size_t plane = 0; plane < planes_.size(); ++plane)
            queries.planes[(place - inTile) * planes_.size() + plane * queriesPerTile + inTile] =
                planes_[plane].keyOf(points.levelsOf(query));
        queries.errors.push_back(fits ? roughErrorOf(shape_, length)
                                      : RoughError{std::numeric_limits<double>::infinity()});
    }
    return queries;
}

ScanInput RoughPoints::input(const RoughQueries& queries) const {
    return {shape_, numbers_.get(), bytes_.get(), queries.numbers.data(), queries.planes.data()};
}

} // namespace claimlens
