#pragma once

#include "engine/decide/claim_losses.h"
#include "engine/evaluate/ranking.h"
#include "engine/models/scores.h"

#include <optional>

namespace claimlens {

/// How one model's scores become decisions.
struct DecisionRule {
    /// Empty where each claim takes its own action of least expected loss.
    std::optional<double> threshold{};
    /// The most claims to flag: those of the highest score or, if `weighsEachClaim`, expected saving.
    std::optional<std::size_t> capacity{};
    /// Whether a claim's own losses matter. If not, the flagged claims are the top of the ranking.
    bool weighsEachClaim = false;

    static DecisionRule leastExpectedLoss() { return {.weighsEachClaim = true}; }

    static void fields(auto& self, auto& archive) {
        archive("threshold", self.threshold);
        archive("weighsEachClaim", self.weighsEachClaim);
    }
};

/// Whether, under these losses of two classes, a higher score need not mean a larger expected saving.
bool weighsEachClaimUnder(const LossMatrix& losses);

/// Where the capacity ends among claims that are equally worth a review.
struct CapacityTie {
    std::size_t fitted = 0;
    std::size_t tied = 0;

    bool operator==(const CapacityTie&) const = default;
};
/// "2 of 4 tied claims fit"
QString inWords(const CapacityTie& tie, const Wording& wording);

struct Decisions {
    Labels decided;
    std::optional<CapacityTie> tie{};
};

/// `steering` holds only what is known when the decision is made.
Decisions decide(const Scores& scores, const ClaimLosses& steering, const DecisionRule& rule);

/// The same decisions as `decide`, at once, for a rule that does not weigh each claim.
struct FlaggedTop {
    std::size_t count = 0;
    std::optional<CapacityTie> tie{};
};
FlaggedTop flagTop(const Ranking& ranking, const DecisionRule& rule);

/// With two classes, what a review is expected to save. With more, what the decided class is expected to save
/// over the next best.
double expectedSaving(std::span<const double> probabilities, const ClaimLosses& steering, std::size_t claim);

} // namespace claimlens
