#include "engine/decide/capacity_queue.h"

namespace claimlens {

std::optional<CapacityTie> putBestInFront(std::span<ReviewCandidate> candidates, std::size_t places) {
    const auto firstOut = candidates.begin() + static_cast<std::ptrdiff_t>(places);
    std::ranges::nth_element(candidates, firstOut,
                             [](const auto& a, const auto& b) { return goesBefore(a, b); });
    const auto tiedUpTo = [&](auto end) {
        return static_cast<std::size_t>(
            std::ranges::count(candidates.begin(), end, firstOut->worth, &ReviewCandidate::worth));
    };
    const std::size_t fitted = tiedUpTo(firstOut);
    return fitted > 0 ? std::optional(CapacityTie{fitted, tiedUpTo(candidates.end())}) : std::nullopt;
}

CapacityQueue::CapacityQueue(std::size_t capacity, double leastWorth, double mostWorth)
    : capacity_(capacity), topBits_(std::bit_cast<std::int64_t>(std::max(1.0, mostWorth))),
      floor_(leastWorth), bands_(bandCount) {}

void CapacityQueue::dropBandsThatCannotFit() {
    for (; held_ - bands_[lastBand_].count > capacity_; --lastBand_) {
        held_ -= bands_[lastBand_].count;
        heldEffect_ -= bands_[lastBand_].effect;
    }
    floor_ =
        std::bit_cast<double>(topBits_ - (static_cast<std::int64_t>(lastBand_ + 1) << bitsWithinABand) + 1);
}

double CapacityQueue::effectOfThoseThatFit() const {
    if (held_ <= capacity_)
        return heldEffect_;
    std::vector<ReviewCandidate> rivals(bands_[lastBand_].count);
    RowIndex arrival = bands_[lastBand_].latest;
    for (ReviewCandidate& rival : rivals) {
        rival = {arrivals_[arrival].worth, tieBreak(arrivals_[arrival].claim), arrival};
        arrival = arrivals_[arrival].previous;
    }
    const std::size_t places = rivals.size() - (held_ - capacity_);
    putBestInFront(rivals, places);
    double effect = heldEffect_;
    for (const ReviewCandidate& leftOut : std::span(rivals).subspan(places))
        effect -= arrivals_[leftOut.claim].effect;
    return effect;
}

} // namespace claimlens
