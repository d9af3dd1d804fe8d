#include "engine/decide/bootstrap.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"

#include <boost/random/binomial_distribution.hpp>

#include <algorithm>
#include <map>

namespace claimlens {
namespace {

/// Our generator, as Boost wants it. Unlike the standard library's, its distributions are the same
/// everywhere.
struct RandomBits {
    using result_type = std::uint64_t;
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~result_type{0}; }
    result_type operator()() { return random.next(); }

    Random random;
};

/// How many claims of each kind a resample has.
Rows drawKinds(const Rows& kindOf, const Rows& claimsOfKind, Random random) {
    constexpr std::size_t drawsPerBinomial = 50;
    Rows drawn(claimsOfKind.size());
    if (claimsOfKind.size() * drawsPerBinomial > kindOf.size()) {
        for (std::size_t draw = 0; draw < kindOf.size(); ++draw)
            ++drawn[kindOf[random.below(kindOf.size())]];
        return drawn;
    }
    // Each kind takes a binomial share of the draws that are left, and the last takes the rest.
    RandomBits bits{random};
    auto drawsLeft = std::ssize(kindOf);
    auto claimsLeft = static_cast<double>(kindOf.size());
    for (std::size_t kind = 0; kind + 1 < drawn.size(); ++kind) {
        drawn[kind] = static_cast<RowIndex>(boost::random::binomial_distribution<std::ptrdiff_t>(
            drawsLeft, claimsOfKind[kind] / claimsLeft)(bits));
        drawsLeft -= drawn[kind];
        claimsLeft -= claimsOfKind[kind];
    }
    drawn.back() = static_cast<RowIndex>(drawsLeft);
    return drawn;
}

} // namespace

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

    Rows claimsOfKind(kinds.size());
    for (const RowIndex kind : kindOf)
        ++claimsOfKind[kind];

    parallelFor(totals_.size(), [&](std::size_t resample) {
        job.throwIfCancelled();
        const Rows drawn = drawKinds(kindOf, claimsOfKind, Random(Random::derive(seed, resample)));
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
