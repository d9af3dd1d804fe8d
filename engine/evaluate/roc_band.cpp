#include "engine/evaluate/roc_band.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"

#include <boost/random/binomial_distribution.hpp>

#include <algorithm>
#include <array>
#include <numeric>

// A stretch is the claims between two drawn vertices of a ROC curve. A bootstrap sample changes only how many
// claims each stretch has, so nothing is sorted again.

namespace claimlens {
namespace {

/// The negatives, then the positives, in each stretch.
using StretchCounts = std::array<std::vector<std::int64_t>, 2>;

constexpr std::size_t bandSamples = 2000;
/// A curve of up to twice this many vertices is exact, and a longer one strays by under its reciprocal.
constexpr std::size_t bandResolution = 2000;

/// Random, as Boost's distributions take it. Unlike the standard ones, they are the same everywhere.
struct BandBits {
    using result_type = std::uint64_t;
    Random random;

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
    result_type operator()() { return random.next(); }
};

StretchCounts stretchesOf(const Ranking& ranking, const Rows& vertices) {
    StretchCounts counts;
    for (std::size_t end = 1; end < vertices.size(); ++end) {
        const BinaryCounts from = ranking.countsAt(vertices[end - 1]);
        const BinaryCounts to = ranking.countsAt(vertices[end]);
        counts[0].push_back(static_cast<std::int64_t>(to.fp - from.fp));
        counts[1].push_back(static_cast<std::int64_t>(to.tp - from.tp));
    }
    return counts;
}

std::int64_t claimsIn(const std::vector<std::int64_t>& stretches) {
    return std::reduce(stretches.begin(), stretches.end());
}

/// Empty without claims of both kinds.
std::vector<double> heightsOf(const StretchCounts& counts, std::span<const double> rates) {
    const auto& [negatives, positives] = counts;
    const auto allNegatives = static_cast<double>(claimsIn(negatives));
    const auto allPositives = static_cast<double>(claimsIn(positives));
    if (allNegatives == 0 || allPositives == 0)
        return {};
    constexpr double roundingSlack = 1e-7;
    std::vector<double> heights;
    std::size_t stretch = 0;
    double falseAlarms = 0;
    double caught = 0;
    for (const double rate : rates) {
        const double allowed = rate * allNegatives;
        for (; stretch < negatives.size() &&
               falseAlarms + static_cast<double>(negatives[stretch]) <= allowed + roundingSlack;
             ++stretch) {
            falseAlarms += static_cast<double>(negatives[stretch]);
            caught += static_cast<double>(positives[stretch]);
        }
        const double slope = stretch < negatives.size() ? static_cast<double>(positives[stretch]) /
                                                              static_cast<double>(negatives[stretch])
                                                        : 0;
        heights.push_back((caught + slope * std::max(0.0, allowed - falseAlarms)) / allPositives);
    }
    return heights;
}

/// A multinomial draw, as one binomial after another, so that its cost does not grow with the claims.
std::vector<std::int64_t> redrawn(std::vector<std::int64_t> counts, BandBits& bits) {
    std::int64_t toDraw = claimsIn(counts);
    std::int64_t remaining = toDraw;
    for (std::int64_t& count : counts) {
        if (count == 0)
            continue;
        const double share = static_cast<double>(count) / static_cast<double>(remaining);
        remaining -= count;
        count =
            remaining == 0 ? toDraw : boost::random::binomial_distribution<std::int64_t>(toDraw, share)(bits);
        toDraw -= count;
    }
    return counts;
}

class GroupedStretches {
public:
    GroupedStretches(const Ranking& ranking, const Rows& vertices, const ClaimGroups& groups)
        : stretchCount_(vertices.size() - 1) {
        Rows groupOf(ranking.claimCount());
        groups.forEach(ranking.claimCount(), [&](std::span<const RowIndex> members) {
            for (const RowIndex claim : members)
                groupOf[claim] = static_cast<RowIndex>(groupCount_);
            ++groupCount_;
        });
        RowIndex stretch = 0;
        for (std::size_t rank = 0; rank < ranking.claimCount(); ++rank) {
            if (rank == ranking.flaggedAt(vertices[stretch + 1]))
                ++stretch;
            claims_.push_back({groupOf[ranking.order()[rank]], stretch,
                               ranking.countsOfTop(rank + 1).tp > ranking.countsOfTop(rank).tp});
        }
    }

    StretchCounts drawn(Random& random) const {
        Rows times(groupCount_);
        for (std::size_t draw = 0; draw < groupCount_; ++draw)
            ++times[random.below(groupCount_)];
        StretchCounts counts;
        counts.fill(std::vector<std::int64_t>(stretchCount_));
        for (const RankedClaim& claim : claims_)
            counts[claim.isPositive ? 1 : 0][claim.stretch] += times[claim.group];
        return counts;
    }

private:
    struct RankedClaim {
        RowIndex group;
        RowIndex stretch;
        bool isPositive;
    };

    std::size_t stretchCount_;
    std::size_t groupCount_ = 0;
    std::vector<RankedClaim> claims_;
};

/// R's default quantile.
double quantileOfHeights(const std::vector<double>& sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                     place - static_cast<double>(below));
}

} // namespace

std::vector<double> falsePositiveGrid() {
    constexpr int steps = 200;
    std::vector<double> rates;
    for (int step = 0; step <= steps; ++step)
        rates.push_back(static_cast<double>(step) / steps);
    return rates;
}

std::vector<double> sensitivitiesAt(const Ranking& ranking, std::span<const double> rates) {
    return heightsOf(stretchesOf(ranking, ranking.outline(bandResolution)), rates);
}

std::vector<Interval> rocBand(const Ranking& ranking, std::span<const double> rates,
                              const ClaimGroups& groups, const JobControl& job) {
    if (ranking.positiveCount() == 0 || ranking.negativeCount() == 0)
        return {};
    const Rows vertices = ranking.outline(bandResolution);
    const StretchCounts counts = stretchesOf(ranking, vertices);
    const auto grouped =
        groups.areIndependent() ? std::nullopt : std::optional(GroupedStretches(ranking, vertices, groups));
    // Drawing groups takes a pass over the claims each time.
    constexpr std::size_t mostClaimsPassed = 400'000'000;
    constexpr std::size_t fewestSamples = 400;
    std::vector<std::vector<double>> samples(
        grouped ? std::clamp(mostClaimsPassed / ranking.claimCount(), fewestSamples, bandSamples)
                : bandSamples);
    parallelFor(samples.size(), [&](std::size_t sample) {
        job.throwIfCancelled();
        BandBits bits{Random(Random::derive(1, sample))};
        samples[sample] =
            heightsOf(grouped ? grouped->drawn(bits.random)
                              : StretchCounts{redrawn(counts[0], bits), redrawn(counts[1], bits)},
                      rates);
    });
    std::erase(samples, std::vector<double>());

    std::vector<Interval> band;
    for (std::size_t rate = 0; rate < rates.size() && !samples.empty(); ++rate) {
        std::vector<double> heights;
        heights.reserve(samples.size());
        for (const std::vector<double>& sample : samples)
            heights.push_back(sample[rate]);
        std::ranges::sort(heights);
        band.push_back({quantileOfHeights(heights, 0.025), quantileOfHeights(heights, 0.975)});
    }
    return band;
}

} // namespace claimlens
