#pragma once

#include "engine/core/job_control.h"
#include "engine/decide/priced_claims.h"
#include "engine/evaluate/interval.h"

namespace claimlens {

/// The total cost of several strategies on the same 1,000 resamples of the claims.
class PairedBootstrap {
public:
    /// Each strategy is a decision for every claim.
    PairedBootstrap(const PricedClaims& claims, const std::vector<Labels>& strategies, std::uint64_t seed,
                    const JobControl& job = {});

    /// The percentile interval of what one strategy saves over another.
    Interval saving(std::size_t strategy, std::size_t over) const;

private:
    /// By resample, then by strategy.
    std::vector<std::vector<double>> totals_;
};

} // namespace claimlens
