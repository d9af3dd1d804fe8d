#include "engine/models/neighbours/shortlist.h"

#include "engine/models/neighbours/sink_simd.h"

#include <cmath>
#include <limits>

namespace claimlens {
namespace {

/// A rough distance within which lie `rank` of the sink's points, and usually few more.
float cutHolding(const ScanSink& sink, std::size_t rank) {
    constexpr int mostHalvings = 10;
    constexpr std::size_t ranksPerSpare = 16;
    auto [tooNear, cut] = roughRange(sink);
    std::size_t held = sink.size;
    for (int halving = 0; halving < mostHalvings && held > rank + 1 + rank / ranksPerSpare; ++halving) {
        const float middle = tooNear / 2 + cut / 2;
        const std::size_t count = countWithin(sink, middle);
        const bool isEnough = count >= rank;
        (isEnough ? cut : tooNear) = middle;
        held = isEnough ? count : held;
    }
    return cut;
}

template <class Value>
void enlarge(std::unique_ptr<Value[]>& values, std::size_t kept, std::size_t room) {
    auto larger = std::make_unique_for_overwrite<Value[]>(room);
    std::copy_n(values.get(), kept, larger.get());
    values = std::move(larger);
}

} // namespace

ScanSink Shortlist::start(RoughError error) {
    error_ = error;
    cut_ = std::numeric_limits<float>::infinity();
    ScanSink sink{.limit = cut_};
    makeRoom(sink);
    return sink;
}

void Shortlist::tighten(ScanSink& sink, std::size_t rank) {
    // A long list grows about as fast as its rank does, and cutting it would then drop next to nothing.
    if (2 * sink.size > 3 * rank)
        cutTo(sink, rank);
    makeRoom(sink);
}

bool Shortlist::finish(ScanSink& sink, std::size_t k) {
    if (!std::isinf(cut_) && countWithin(sink, cut_) < k)
        return false;
    cutTo(sink, k);
    return true;
}

void Shortlist::cutTo(ScanSink& sink, std::size_t rank) {
    if (sink.size <= rank || !std::isfinite(error_.absolute))
        return;
    cut_ = std::min(cut_, cutHolding(sink, rank));
    sink.limit = static_cast<float>(cut_ + error_.around(cut_));
    applyLimit(sink);
}

void Shortlist::makeRoom(ScanSink& sink) {
    constexpr std::size_t leastGrowth = 16;
    sink.fullAt = 2 * sink.size + leastGrowth;
    if (const std::size_t needed = sink.fullAt + 2 * pointsPerBlock; needed > room_) {
        room_ = 4 * needed;
        enlarge(roughs_, sink.size, room_);
        enlarge(points_, sink.size, room_);
    }
    sink.roughs = roughs_.get();
    sink.points = points_.get();
}

} // namespace claimlens
