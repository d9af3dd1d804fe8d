#pragma once

#include "engine/core/job_control.h"
#include "engine/decide/priced_claims.h"
#include "engine/evaluate/claim_groups.h"
#include "engine/evaluate/interval.h"

namespace claimlens {

/// Strategies to set against each other on the same claims. Each is a decision for every claim.
struct SavingQuestions {
    struct Pair {
        std::size_t strategy;
        std::size_t over;
    };

    std::vector<Labels> strategies{};
    std::vector<Pair> pairs{};
};

/// For each pair, the interval of what one strategy saves over the other in total, from the same 1,000
/// resamples of whole groups. It is the studentised bootstrap's, which allows for a few large claims carrying
/// the sum, and is never narrower than Student's. Undefined with fewer than two groups.
std::vector<std::optional<Interval>> savingIntervals(const PricedClaims& claims, const ClaimGroups& groups,
                                                     const SavingQuestions& questions, std::uint64_t seed,
                                                     const JobControl& job = {});

} // namespace claimlens
