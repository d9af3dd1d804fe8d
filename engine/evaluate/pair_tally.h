#pragma once

#include <cstdint>
#include <optional>

namespace claimlens {

/// Counts the pairs that are ranked rightly, exactly, from the lowest score up.
class PairTally {
public:
    /// Rows that tie with each other, and outscore all that came before.
    void add(std::uint64_t positives, std::uint64_t negatives) {
        halfWins_ += positives * (2 * negatives_ + negatives);
        positives_ += positives;
        negatives_ += negatives;
    }

    std::optional<double> area() const {
        if (positives_ == 0 || negatives_ == 0)
            return std::nullopt;
        return static_cast<double>(halfWins_) / static_cast<double>(2 * positives_ * negatives_);
    }

private:
    std::uint64_t positives_ = 0;
    std::uint64_t negatives_ = 0;
    std::uint64_t halfWins_ = 0;
};

} // namespace claimlens
