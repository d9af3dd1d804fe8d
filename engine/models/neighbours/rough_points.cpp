#include "engine/models/neighbours/rough_points.h"

#include "engine/core/memory.h"
#include "engine/core/parallel.h"

namespace claimlens {
namespace {

constexpr double largestSquaredLength = 1e30;

template <class Value>
hwy::AlignedFreeUniquePtr<Value[]> alignedArray(std::size_t size) {
    auto values = hwy::AllocateAligned<Value>(size + 1);
    if (!values)
        throw std::bad_alloc();
    askForLargePages(values.get(), size * sizeof(Value));
    return values;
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
    for (std::size_t point = 0; point < averaged; ++point)
        for (std::size_t number = 0; number < shape_.numbers; ++number)
            centres_[number] += reference.points.numbersOf(point)[number] / static_cast<double>(averaged);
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
    double sum = 0;
    for (std::size_t number = 0; number < numbers.size(); ++number)
        sum += scaled(numbers[number], number) * scaled(numbers[number], number);
    return sum;
}

RoughQueries RoughPoints::queries(const Points& points, std::span<const RowIndex> chosen) const {
    // With u the rounding of the whole sum, a squared distance d is off by at most u (|q| + |x|)^2 for the
    // numbers, and |x| <= |q| + sqrt(d) makes that u (8 |q|^2 + 2 d) in all. Two distances are compared, and
    // a third share covers ties and the rounding of limits. A rough distance is d - |q|^2.
    constexpr std::size_t roundingsOutsideTheSum = 10;
    constexpr double shares = 3;
    constexpr double floatRounding = 0x1.0p-24;
    // The 8 above, and the 2 d that falls on |q|^2.
    constexpr double lengthFactor = 10;
    constexpr double underflowMargin = 1e-30;
    const std::size_t roundings =
        shape_.numbers + shape_.comparisons() / comparisonsPerRound + roundingsOutsideTheSum;
    const double rounding = shares * static_cast<double>(roundings) * floatRounding;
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
        queries.errors.push_back({fits ? lengthFactor * rounding * length + underflowMargin
                                       : std::numeric_limits<double>::infinity(),
                                  2 * rounding});
    }
    return queries;
}

ScanInput RoughPoints::input(const RoughQueries& queries) const {
    return {shape_, numbers_.get(), bytes_.get(), queries.numbers.data(), queries.planes.data()};
}

} // namespace claimlens
