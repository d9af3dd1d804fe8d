#pragma once

#include "engine/models/aligned_array.h"
#include "engine/models/neighbours/planes.h"
#include "engine/models/neighbours/reference_rows.h"
#include "engine/models/neighbours/shortlist.h"

namespace claimlens {

/// Queries, laid out for the scan and padded to whole tiles.
struct RoughQueries {
    std::vector<float> numbers;
    std::vector<PlaneKey> planes;
    /// One for each real query.
    std::vector<RoughError> errors;
};

/// The reference points in single precision, centred, scaled and laid out for the scan.
class RoughPoints {
public:
    RoughPoints(const ReferenceRows& reference, const Schema& schema, std::size_t largestK,
                const JobControl& job);

    std::size_t blockCount() const { return blockCount_; }
    RoughQueries queries(const Points& points, std::span<const RowIndex> chosen) const;
    ScanInput input(const RoughQueries& queries) const;

private:
    void fillBlock(const ReferenceRows& reference, std::span<const double> lengths, std::size_t block);
    /// Writes the centred and scaled numbers, times `factor`, to `room` and returns it.
    std::span<const double> scale(std::span<const double> numbers, double factor,
                                  std::span<double> room) const;
    double squaredLength(std::span<const double> numbers) const;

    ScanShape shape_;
    std::vector<double> centres_;
    std::vector<double> scales_;
    std::vector<Plane> planes_;
    std::size_t blockCount_;
    /// Its squared length.
    double ofLongestPoint_ = 0;
    /// False where the numbers are too large for single precision. Every point is then measured exactly.
    bool fitsFloats_ = true;
    AlignedArray<float> numbers_;
    AlignedArray<std::uint8_t> bytes_;
};

/// What multiplies each number's differences.
std::vector<double> distanceScales(const Schema& schema);

} // namespace claimlens
