#pragma once

#include "engine/decide/decision_rule.h"
#include "engine/evaluate/review_order.h"

#include <algorithm>
#include <bit>

namespace claimlens {

/// Moves the best `places` candidates, of more than that many, to the front in any order.
std::optional<CapacityTie> putBestInFront(std::span<ReviewCandidate> candidates, std::size_t places);

/// Finds which of the claims that arrive fit within a capacity, without sorting them. Claims are filed in
/// narrow bands of worth, the best band first, so only those in the band where the capacity ends are
/// compared.
class CapacityQueue {
public:
    /// Claims are worth `leastWorth` to `mostWorth`.
    CapacityQueue(std::size_t capacity, double leastWorth, double mostWorth);

    /// A claim that is worth less can no longer get a place.
    double floor() const { return floor_; }

    /// `worth` is at least the floor. `effect` is what reviewing the claim adds to the cost.
    void add(double worth, RowIndex claim, double effect) {
        Band& band = bands_[bandOf(worth)];
        arrivals_.push_back({worth, effect, claim, band.latest});
        band.latest = static_cast<RowIndex>(arrivals_.size() - 1);
        ++band.count;
        band.effect += effect;
        ++held_;
        heldEffect_ += effect;
        if (held_ - bands_[lastBand_].count > capacity_)
            dropBandsThatCannotFit();
    }

    double effectOfThoseThatFit() const;

private:
    struct Arrival {
        double worth;
        double effect;
        RowIndex claim;
        /// The place among the arrivals of the one before it in its band.
        RowIndex previous;
    };

    struct Band {
        RowIndex count = 0;
        RowIndex latest = 0;
        double effect = 0;
    };

    /// A positive double's bits rise with its value, and dropping this many leaves 128 bands to a doubling.
    static constexpr int bitsWithinABand = 45;
    /// The last one takes all that is worth less than the others.
    static constexpr std::int64_t bandCount = 4096;

    std::size_t bandOf(double worth) const {
        const std::int64_t bits = std::max<std::int64_t>(0, std::bit_cast<std::int64_t>(worth));
        return std::clamp<std::int64_t>((topBits_ - bits) >> bitsWithinABand, 0, bandCount - 1);
    }
    void dropBandsThatCannotFit();

    std::size_t capacity_;
    std::int64_t topBits_;
    double floor_;
    std::vector<Band> bands_;
    std::vector<Arrival> arrivals_;
    /// The bands up to this one are held. The claims in those before it all fit.
    std::size_t lastBand_ = bandCount - 1;
    std::size_t held_ = 0;
    double heldEffect_ = 0;
};

} // namespace claimlens
