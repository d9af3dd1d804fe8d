#include "engine/decide/bootstrap.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"

#include <boost/random/binomial_distribution.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace claimlens {
namespace {

// A unit is what is resampled: a group of claims, or a claim that stands alone. Units of the same size that
// save the same in every pair are one kind, and under fixed losses there are few kinds. A unit's excess is
// its saving less that of as many average claims.

constexpr std::size_t bootstrapResamples = 1000;

/// Our generator, as Boost wants it. Unlike the standard library's, its distributions are the same
/// everywhere.
struct RandomBits {
    using result_type = std::uint64_t;
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return ~result_type{0}; }
    result_type operator()() { return random.next(); }

    Random random;
};

struct UnitKinds {
    Rows unitsOfKind;
    /// By kind, then by pair.
    std::vector<double> excesses;
    /// The saving on all the claims, by pair.
    std::vector<double> totals;
};

UnitKinds kindsOfUnit(const PricedClaims& claims, const ClaimGroups& groups, const SavingQuestions& questions,
                      const JobControl& job) {
    const std::size_t claimCount = questions.strategies.front().size();
    const std::size_t pairCount = questions.pairs.size();
    UnitKinds kinds{{}, {}, std::vector<double>(pairCount)};
    std::map<std::vector<double>, RowIndex> unitsAlike;
    std::vector<double> losses(questions.strategies.size());
    std::vector<double> savingsThenSize(pairCount + 1);
    groups.forEach(claimCount, [&](std::span<const RowIndex> members) {
        job.throwIfCancelled();
        std::ranges::fill(losses, 0);
        for (const RowIndex claim : members)
            for (std::size_t strategy = 0; strategy < losses.size(); ++strategy)
                losses[strategy] += claims.lossOf(claim, questions.strategies[strategy][claim]);
        for (std::size_t pair = 0; pair < pairCount; ++pair) {
            savingsThenSize[pair] =
                losses[questions.pairs[pair].over] - losses[questions.pairs[pair].strategy];
            kinds.totals[pair] += savingsThenSize[pair];
        }
        savingsThenSize.back() = static_cast<double>(members.size());
        ++unitsAlike[savingsThenSize];
    });
    for (const auto& [kind, units] : unitsAlike) {
        kinds.unitsOfKind.push_back(units);
        const double shareOfClaims = kind.back() / static_cast<double>(claimCount);
        for (std::size_t pair = 0; pair < pairCount; ++pair)
            kinds.excesses.push_back(kind[pair] - shareOfClaims * kinds.totals[pair]);
    }
    return kinds;
}

/// Draws as many units as there are, with replacement, and counts them by kind.
class KindSampler {
public:
    explicit KindSampler(const Rows& unitsOfKind) : unitsOfKind_(unitsOfKind) {
        constexpr RowIndex drawsPerBinomial = 50;
        for (RowIndex kind = 0; kind < unitsOfKind.size(); ++kind) {
            unitCount_ += unitsOfKind[kind];
            if (unitsOfKind[kind] >= drawsPerBinomial)
                commonKinds_.push_back(kind);
            else
                kindOfRareUnit_.insert(kindOfRareUnit_.end(), unitsOfKind[kind], kind);
        }
    }

    std::size_t unitCount() const { return unitCount_; }

    /// Each common kind takes a binomial share of the draws that are left. The rest are drawn one by one.
    Rows draw(std::uint64_t seed) const {
        using Binomial = boost::random::binomial_distribution<std::ptrdiff_t>;
        RandomBits bits{Random(seed)};
        Rows drawn(unitsOfKind_.size());
        auto drawsLeft = static_cast<std::ptrdiff_t>(unitCount_);
        auto unitsLeft = static_cast<double>(unitCount_);
        for (const RowIndex kind : commonKinds_) {
            const double share = unitsOfKind_[kind] / unitsLeft;
            drawn[kind] = static_cast<RowIndex>(share == 1 ? drawsLeft : Binomial(drawsLeft, share)(bits));
            drawsLeft -= drawn[kind];
            unitsLeft -= unitsOfKind_[kind];
        }
        for (; drawsLeft > 0; --drawsLeft)
            ++drawn[kindOfRareUnit_[bits.random.below(kindOfRareUnit_.size())]];
        return drawn;
    }

private:
    Rows unitsOfKind_;
    std::size_t unitCount_ = 0;
    Rows commonKinds_;
    Rows kindOfRareUnit_;
};

/// By pair: the sum of some units' excesses, and its standard error.
struct ExcessSums {
    std::vector<double> sums;
    std::vector<double> errors;
};

ExcessSums sumExcesses(const UnitKinds& kinds, const Rows& unitsOfKind, std::size_t unitCount) {
    const std::size_t pairCount = kinds.totals.size();
    std::vector<double> sums(pairCount);
    std::vector<double> squares(pairCount);
    const Rows present = rowsWhere(unitsOfKind.size(), [&](RowIndex kind) { return unitsOfKind[kind] > 0; });
    for (const RowIndex kind : present) {
        const double units = unitsOfKind[kind];
        const double* excesses = &kinds.excesses[kind * pairCount];
        for (std::size_t pair = 0; pair < pairCount; ++pair) {
            const double excess = excesses[pair];
            sums[pair] += units * excess;
            squares[pair] += units * excess * excess;
        }
    }
    const auto count = static_cast<double>(unitCount);
    std::vector<double> errors;
    errors.reserve(pairCount);
    for (std::size_t pair = 0; pair < pairCount; ++pair)
        errors.push_back(
            std::sqrt(std::max(0.0, count * squares[pair] - sums[pair] * sums[pair]) / (count - 1)));
    return {std::move(sums), std::move(errors)};
}

/// How many standard errors an interval reaches below its estimate, and above it.
struct Reach {
    double below = 0;
    double above = 0;
};

Reach studentisedReach(std::span<const ExcessSums> resamples, std::size_t pair, double error) {
    // A resample that misses the few units that differ has next to no error, and would make the reach
    // endless.
    constexpr double leastShareOfError = 0.25;
    std::vector<double> pivots;
    pivots.reserve(resamples.size());
    for (const ExcessSums& resample : resamples)
        pivots.push_back(resample.sums[pair] / std::max(resample.errors[pair], leastShareOfError * error));
    std::ranges::sort(pivots);
    constexpr std::size_t inEachTail = bootstrapResamples * 25 / 1000;
    return {pivots[pivots.size() - inEachTail], -pivots[inEachTail - 1]};
}

/// Where one unit makes up much of the variance, larger ones are probably still unseen, and no resample can
/// show them. So each side reaches beyond Student's point by the share of the variance that its largest unit
/// has.
Reach leastReach(const UnitKinds& kinds, std::size_t pair, double error, std::size_t unitCount) {
    // Chosen by simulation with lognormal amounts, as in coverage_test.
    constexpr double errorsForWholeVariance = 8;
    double lowest = 0;
    double highest = 0;
    for (std::size_t place = pair; place < kinds.excesses.size(); place += kinds.totals.size()) {
        lowest = std::min(lowest, kinds.excesses[place]);
        highest = std::max(highest, kinds.excesses[place]);
    }
    const auto reachFor = [&](double excess) {
        return studentPoint(unitCount) + errorsForWholeVariance * std::pow(excess / error, 2);
    };
    return {reachFor(lowest), reachFor(highest)};
}

} // namespace

std::vector<std::optional<Interval>> savingIntervals(const PricedClaims& claims, const ClaimGroups& groups,
                                                     const SavingQuestions& questions, std::uint64_t seed,
                                                     const JobControl& job) {
    const UnitKinds kinds = kindsOfUnit(claims, groups, questions, job);
    const KindSampler sampler(kinds.unitsOfKind);
    const std::size_t units = sampler.unitCount();
    std::vector<std::optional<Interval>> intervals(questions.pairs.size());
    if (units < 2)
        return intervals;

    std::vector<ExcessSums> resamples(bootstrapResamples);
    parallelFor(resamples.size(), [&](std::size_t resample) {
        job.throwIfCancelled();
        resamples[resample] = sumExcesses(kinds, sampler.draw(Random::derive(seed, resample)), units);
    });
    const ExcessSums seen = sumExcesses(kinds, kinds.unitsOfKind, units);
    for (std::size_t pair = 0; pair < intervals.size(); ++pair) {
        const double total = kinds.totals[pair];
        const double error = seen.errors[pair];
        const Reach resampled = error > 0 ? studentisedReach(resamples, pair, error) : Reach();
        const Reach least = error > 0 ? leastReach(kinds, pair, error, units) : Reach();
        intervals[pair] = {total - error * std::max(resampled.below, least.below),
                           total + error * std::max(resampled.above, least.above)};
    }
    return intervals;
}

} // namespace claimlens
