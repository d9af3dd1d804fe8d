#include "engine/models/neighbours/rough_points.h"

#include "engine/core/parallel.h"
#include "engine/models/neighbours/rough_words.h"

namespace claimlens {
namespace {

constexpr double largestSquaredLength = 1e30;

} // namespace

std::vector<double> distanceScales(const Schema& schema) {
    std::vector<double> scales;
    for (const Feature& feature : schema)
        if (!feature.isCategory())
            scales.push_back(1 / feature.spread);
    return scales;
}

RoughPoints::RoughPoints(const ReferenceRows& reference, const Schema& schema, std::size_t largestK,
                         const JobControl& job)
    : shape_(shapeOfNumbers(reference.points.numberCount, largestK)), centres_(reference.points.numberCount),
      scales_(distanceScales(schema)), planes_(Plane::allOf(schema, shape_)),
      blockCount_((reference.pointCount() + pointsPerBlock - 1) / pointsPerBlock) {

    // Any centre gives the same distances, and one amid the points gives the least rounding.
    constexpr std::size_t mostAveraged = 256;
    constexpr std::size_t pointsPerTask = 1024;
    const std::size_t averaged = std::min(reference.pointCount(), mostAveraged);
    const double shareOfEach = 1 / static_cast<double>(averaged);
    for (std::size_t point = 0; point < averaged; ++point)
        for (std::size_t number = 0; number < centres_.size(); ++number)
            centres_[number] += reference.points.numbersOf(point)[number] * shareOfEach;
    std::vector<double> lengths(reference.pointCount());
    parallelBlocks(lengths.size(), pointsPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t point = begin; point < end; ++point)
            lengths[point] = squaredLength(reference.points.numbersOf(point));
    });
    ofLongestPoint_ = std::ranges::max(lengths);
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
    std::vector<double> scaled(centres_.size());
    for (std::size_t place = 0; place < pointsPerBlock; ++place) {
        const std::size_t point = block * pointsPerBlock + place;
        float* const own = floats + shape_.startOf(place);
        if (point >= reference.pointCount()) {
            *own = std::numeric_limits<float>::infinity();
            continue;
        }
        if (fitsFloats_) {
            *own = static_cast<float>(lengths[point]);
            writeWords(shape_, scale(reference.points.numbersOf(point), 1, scaled), own + pointsPerStrip,
                       pointsPerStrip);
        }
        for (std::size_t plane = 0; plane < planes_.size(); ++plane)
            bytes[plane * pointsPerBlock + place] = planes_[plane].byteOf(reference.points.levelsOf(point));
    }
}

std::span<const double> RoughPoints::scale(std::span<const double> numbers, double factor,
                                           std::span<double> room) const {
    for (std::size_t number = 0; number < numbers.size(); ++number)
        room[number] = (numbers[number] - centres_[number]) * scales_[number] * factor;
    return room;
}

double RoughPoints::squaredLength(std::span<const double> numbers) const {
    return scaledSquaredDistance(numbers, centres_, scales_);
}

RoughQueries RoughPoints::queries(const Points& points, std::span<const RowIndex> chosen) const {
    const std::size_t padded = (chosen.size() + queriesPerTile - 1) / queriesPerTile * queriesPerTile;
    RoughQueries queries{
        std::vector<float>(padded * shape_.words), std::vector<PlaneKey>(padded * planes_.size()), {}};
    std::vector<double> scaled(centres_.size());
    for (std::size_t place = 0; place < chosen.size(); ++place) {
        const RowIndex query = chosen[place];
        const std::size_t inTile = place % queriesPerTile;
        const std::span<const double> numbers = points.numbersOf(query);
        const double length = squaredLength(numbers);
        const bool fits = fitsFloats_ && length < largestSquaredLength;
        if (fits && !numbers.empty())
            writeWords(shape_, scale(numbers, -2, scaled),
                       &queries.numbers[(place - inTile) * shape_.words + inTile], queriesPerTile);
        for (std::size_t plane = 0; plane < planes_.size(); ++plane)
            queries.planes[(place - inTile) * planes_.size() + plane * queriesPerTile + inTile] =
                planes_[plane].keyOf(points.levelsOf(query));
        queries.errors.push_back(fits ? roughErrorOf(shape_, length, ofLongestPoint_)
                                      : RoughError{std::numeric_limits<double>::infinity()});
    }
    return queries;
}

ScanInput RoughPoints::input(const RoughQueries& queries) const {
    return {shape_, numbers_.get(), bytes_.get(), queries.numbers.data(), queries.planes.data()};
}

} // namespace claimlens
