#pragma once

#include "engine/models/neighbours/scan_simd.h"

#include <algorithm>
#include <memory>

namespace claimlens {

/// How far rounding can have moved one query's rough distances.
struct RoughError {
    double absolute = 0;
    double relative = 0;

    /// Points whose rough distances differ from this one by more are truly nearer or farther, and not tied.
    double around(double rough) const { return absolute + relative * std::max(rough, 0.0); }
};

/// Equal steps from the least rough distance of some candidates to the greatest.
class Buckets {
public:
    Buckets() = default;
    /// There is at least one candidate.
    Buckets(std::span<const Candidate> candidates, std::size_t count);

    std::uint32_t of(float rough) const { return static_cast<std::uint32_t>((rough - least_) * scale_); }
    /// No distance in the bucket is greater. The margin covers rounding in `of`.
    double top(std::size_t bucket) const {
        return least_ + (static_cast<double>(bucket) + widthWithMargin) / scale_;
    }
    double width() const { return 1.0 / scale_; }

private:
    static constexpr double widthWithMargin = 1.01;

    float least_ = 0;
    float scale_ = 1;
};

/// The points that may be among one query's nearest, gathered while the scan goes on.
class Shortlist {
public:
    /// Empties the list, and returns the sink that fills it.
    ScanSink start(RoughError error);

    /// Drops what is surely farther than the nearest `rank` points so far, and makes room for more.
    void tighten(ScanSink& sink, std::size_t rank);

    /// Once the scan is over: false if the list was tightened too far to be sure of the k nearest points.
    bool holdsNearest(std::span<const Candidate> candidates, std::size_t k) const;

private:
    void makeRoom(ScanSink& sink);

    RoughError error_;
    /// Every point at this rough distance or less is listed, with all that might be as near.
    double cut_ = 0;
    std::unique_ptr<Candidate[]> candidates_;
    std::size_t room_ = 0;
};

} // namespace claimlens
