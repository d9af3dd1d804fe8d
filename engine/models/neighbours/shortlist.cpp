#include "engine/models/neighbours/shortlist.h"

namespace claimlens {

ScanSink Shortlist::start(RoughError error) {
    error_ = error;
    cut_ = std::numeric_limits<double>::infinity();
    ScanSink sink{.limit = std::numeric_limits<float>::infinity()};
    makeRoom(sink);
    return sink;
}

void Shortlist::tighten(ScanSink& sink, std::size_t rank) {
    if (sink.size > rank) {
        const std::span<float> distances(sink.distances, sink.size);
        cut_ = std::min(cut_, rangeOfRank(distances, rank, [](std::size_t) { return 1U; }).high);
        sink.limit = static_cast<float>(cut_ + error_.around(cut_));
        sink.size = static_cast<std::uint32_t>(keepNearerThan(sink.limit, distances, sink.points));
    }
    makeRoom(sink);
}

void Shortlist::makeRoom(ScanSink& sink) {
    sink.fullAt = 2 * sink.size + 16;
    if (const std::size_t room = sink.fullAt + pointsPerBlock; room > points_.size()) {
        distances_.resize(room);
        points_.resize(room);
    }
    sink.distances = distances_.data();
    sink.points = points_.data();
}

std::size_t keepNearerThan(float limit, std::span<float> distances, std::uint32_t* points) {
    std::size_t kept = 0;
    for (std::size_t index = 0; index < distances.size(); ++index) {
        const float distance = distances[index];
        distances[kept] = distance;
        points[kept] = points[index];
        kept += distance < limit ? 1 : 0;
    }
    return kept;
}

} // namespace claimlens
