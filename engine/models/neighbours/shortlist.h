#pragma once

#include "engine/models/neighbours/scan_simd.h"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

namespace claimlens {

/// How far rounding can have moved one query's rough distances.
struct RoughError {
    double absolute = 0;
    double relative = 0;

    /// Points whose rough distances differ from this one by more are truly nearer or farther, and not tied.
    double around(double rough) const { return absolute + relative * std::max(rough, 0.0); }
};

struct DistanceRange {
    double low;
    double high;
};

/// A narrow range that holds the distance at which the weights, from the nearest on, add up to `rank`. They
/// add up to at least that in all.
template <class WeightOf>
DistanceRange rangeOfRank(std::span<const float> distances, std::size_t rank, WeightOf weightOf) {
    constexpr std::size_t buckets = 256;
    float least = distances.front();
    float most = least;
    for (const float distance : distances) {
        least = std::min(least, distance);
        most = std::max(most, distance);
    }
    if (most - least < 1e-30F)
        return {least, most};

    const float scale = (buckets - 1) / (most - least);
    std::array<std::uint32_t, buckets> weights{};
    for (std::size_t index = 0; index < distances.size(); ++index)
        weights[static_cast<std::uint32_t>((distances[index] - least) * scale)] += weightOf(index);
    std::size_t bucket = 0;
    for (std::size_t below = weights[0]; below < rank; below += weights[bucket])
        ++bucket;
    // The hundredths cover rounding in the choice of bucket.
    const auto edge = static_cast<double>(bucket);
    return {least + (edge - 0.01) / scale, least + (edge + 1.01) / scale};
}

/// The points that may be among one query's nearest, gathered while the scan goes on.
class Shortlist {
public:
    /// Empties the list, and returns the sink that fills it.
    ScanSink start(RoughError error);

    /// Drops what is surely farther than the nearest `rank` points so far, and makes room for more.
    void tighten(ScanSink& sink, std::size_t rank);

    /// Every point at this rough distance or less is listed, with all that might be as near.
    double cut() const { return cut_; }
    const RoughError& error() const { return error_; }

private:
    void makeRoom(ScanSink& sink);

    RoughError error_;
    double cut_ = 0;
    std::vector<float> distances_;
    std::vector<std::uint32_t> points_;
};

/// Keeps, at the front and in order, the entries nearer than `limit`, and returns their number.
std::size_t keepNearerThan(float limit, std::span<float> distances, std::uint32_t* points);

} // namespace claimlens
