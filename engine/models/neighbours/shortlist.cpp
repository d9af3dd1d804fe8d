#include "engine/models/neighbours/shortlist.h"

#include <array>
#include <cmath>
#include <limits>

namespace claimlens {

Buckets::Buckets(std::span<const Candidate> candidates, std::size_t count) {
    const auto [least, most] = roughRange(candidates);
    least_ = least;
    scale_ = static_cast<float>(count - 1) / std::max(most - least, 1e-30F);
}

ScanSink Shortlist::start(RoughError error) {
    error_ = error;
    cut_ = std::numeric_limits<double>::infinity();
    ScanSink sink{.limit = std::numeric_limits<float>::infinity()};
    makeRoom(sink);
    return sink;
}

void Shortlist::tighten(ScanSink& sink, std::size_t rank) {
    if (sink.size > rank && std::isfinite(error_.absolute)) {
        const std::span<Candidate> candidates(sink.candidates, sink.size);
        constexpr std::size_t bucketCount = 128;
        std::array<std::uint32_t, bucketCount> counts{};
        const Buckets buckets(candidates, counts.size());
        for (const Candidate& candidate : candidates)
            ++counts[buckets.of(candidate.rough)];
        std::size_t bucket = 0;
        for (std::size_t below = counts[0]; below < rank; below += counts[bucket])
            ++bucket;
        cut_ = std::min(cut_, buckets.top(bucket));

        const auto limit = static_cast<float>(cut_ + error_.around(cut_));
        std::uint32_t kept = 0;
        for (const Candidate candidate : candidates) {
            candidates[kept] = candidate;
            kept += candidate.rough < limit ? 1 : 0;
        }
        sink.limit = limit;
        sink.size = kept;
    }
    makeRoom(sink);
}

bool Shortlist::holdsNearest(std::span<const Candidate> candidates, std::size_t k) const {
    const auto isWithinCut = [this](const Candidate& candidate) { return candidate.rough <= cut_; };
    return std::isinf(cut_) || static_cast<std::size_t>(std::ranges::count_if(candidates, isWithinCut)) >= k;
}

void Shortlist::makeRoom(ScanSink& sink) {
    constexpr std::size_t leastGrowth = 16;
    sink.fullAt = 2 * sink.size + leastGrowth;
    if (const std::size_t needed = sink.fullAt + 2 * pointsPerBlock; needed > room_) {
        room_ = 2 * needed;
        auto larger = std::make_unique_for_overwrite<Candidate[]>(room_);
        std::copy_n(sink.candidates, sink.size, larger.get());
        candidates_ = std::move(larger);
    }
    sink.candidates = candidates_.get();
}

} // namespace claimlens
