#pragma once

#include "engine/decide/claim_losses.h"
#include "engine/models/scores.h"

namespace claimlens {

inline constexpr std::size_t claimsAWord = 64;

/// Limits on what a review is expected to save. Claims that score below the threshold are passed over.
struct SavingLimits {
    double threshold;
    double low;
    double high;
};

/// A bit for each of 64 claims in a row, the first lowest.
struct SavingMarks {
    std::uint64_t aboveHigh = 0;
    /// Both limits included.
    std::uint64_t withinLimits = 0;
};

/// Marks claims of two classes, from word `firstWord` on. The claims of a last word that is not full are all
/// marked as within the limits, whatever their scores.
void markSavings(const Scores& scores, const ClaimLosses& losses, const SavingLimits& limits,
                 std::size_t firstWord, std::span<SavingMarks> marks);

} // namespace claimlens
