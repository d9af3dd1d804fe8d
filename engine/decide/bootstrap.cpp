#include "engine/decide/bootstrap.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"

#include <algorithm>
#include <map>

namespace claimlens {

PairedBootstrap::PairedBootstrap(const PricedClaims& claims, const std::vector<Labels>& strategies,
                                 std::uint64_t seed, const JobControl& job)
    : totals_(1000, std::vector<double>(strategies.size())) {
    // Claims that cost the same under every strategy are one kind, and under fixed losses there are few
    // kinds.
    const std::size_t claimCount = strategies.front().size();
    std::map<std::vector<double>, RowIndex> kinds;
    std::vector<double> lossesOfKinds;
    Rows kindOf(claimCount);
    std::vector<double> losses(strategies.size());
    for (std::size_t claim = 0; claim < claimCount; ++claim) {
        job.throwIfCancelled();
        for (std::size_t strategy = 0; strategy < strategies.size(); ++strategy)
            losses[strategy] = claims.lossOf(claim, strategies[strategy][claim]);
        const auto [kind, isNew] = kinds.try_emplace(losses, kinds.size());
        kindOf[claim] = kind->second;
        if (isNew)
            lossesOfKinds.insert(lossesOfKinds.end(), losses.begin(), losses.end());
    }

    parallelFor(totals_.size(), [&](std::size_t resample) {
        job.throwIfCancelled();
        Random random(Random::derive(seed, resample));
        Rows drawn(kinds.size());
        for (std::size_t draw = 0; draw < claimCount; ++draw)
            ++drawn[kindOf[random.below(claimCount)]];
        std::vector<double>& totals = totals_[resample];
        for (std::size_t kind = 0; kind < drawn.size(); ++kind)
            for (std::size_t strategy = 0; strategy < totals.size(); ++strategy)
                totals[strategy] += drawn[kind] * lossesOfKinds[kind * totals.size() + strategy];
    });
}

Interval PairedBootstrap::saving(std::size_t strategy, std::size_t over) const {
    std::vector<double> savings;
    savings.reserve(totals_.size());
    for (const std::vector<double>& totals : totals_)
        savings.push_back(totals[over] - totals[strategy]);
    std::ranges::sort(savings);
    const std::size_t tail = savings.size() / 40;
    return {savings[tail - 1], savings[savings.size() - tail]};
}

} // namespace claimlens
