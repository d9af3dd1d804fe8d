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

/// The points that may be among one query's nearest, gathered while the scan goes on.
class Shortlist {
public:
    /// Empties the list, and returns the sink that fills it.
    ScanSink start(RoughError error);

    /// Drops what is surely farther than the nearest `rank` points so far, and makes room for more.
    void tighten(ScanSink& sink, std::size_t rank);

    /// Once the scan is over, drops what is surely not among the k nearest points. False if the list was
    /// tightened too far to be sure of them.
    bool finish(ScanSink& sink, std::size_t k);

private:
    void cutTo(ScanSink& sink, std::size_t rank);
    void makeRoom(ScanSink& sink);

    RoughError error_;
    /// Every point at this rough distance or less is listed, with all that might be as near.
    float cut_ = 0;
    std::unique_ptr<float[]> roughs_;
    std::unique_ptr<std::uint32_t[]> points_;
    std::size_t room_ = 0;
};

} // namespace claimlens
