#include "engine/evaluate/delong.h"

#include "engine/evaluate/auc.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace claimlens {
namespace {

/// A claim's placement is the share of the other kind that is ranked rightly against it, a tie counting half.
/// The placements of either kind have the AUC as their mean.
struct Placements {
    std::vector<double> ofClaim;
    /// 1 for a positive claim, and otherwise 0.
    Labels kinds;
};

Placements placementsOf(const Ranking& ranking) {
    Placements placements{std::vector<double>(ranking.claimCount()), Labels(ranking.claimCount())};
    for (std::size_t vertex = 1; vertex < ranking.vertexCount(); ++vertex) {
        const BinaryCounts above = ranking.countsAt(vertex - 1);
        const BinaryCounts through = ranking.countsAt(vertex);
        const double ofPositive =
            static_cast<double>(above.tn + through.tn) / static_cast<double>(2 * ranking.negativeCount());
        const double ofNegative =
            static_cast<double>(above.tp + through.tp) / static_cast<double>(2 * ranking.positiveCount());
        for (std::size_t place = ranking.flaggedAt(vertex - 1); place < ranking.flaggedAt(vertex); ++place) {
            const RowIndex claim = ranking.order()[place];
            const bool isPositive = ranking.countsOfTop(place + 1).tp > ranking.countsOfTop(place).tp;
            placements.kinds[claim] = isPositive ? 1 : 0;
            placements.ofClaim[claim] = isPositive ? ofPositive : ofNegative;
        }
    }
    return placements;
}

struct MeanSpread {
    double variance = 0;
    /// Of the kind that fewer groups have. Empty where claims are independent, and the normal curve serves.
    std::optional<std::size_t> groups{};

    double reach() const { return groups ? studentPoint(*groups) : z95; }
};

/// Each group's pull on the mean is summed before it is squared. With one claim a group, that is DeLong's
/// sum.
std::optional<MeanSpread> spreadOfPlacements(const Placements& placements, double mean,
                                             const ClaimGroups& groups) {
    const std::vector<std::size_t> claimsOfKind = countClasses(placements.kinds, 2);
    const std::vector<std::size_t> groupsOfKind = groups.countWithClass(placements.kinds, 2);
    const std::size_t fewest = std::ranges::min(groupsOfKind);
    if (fewest < 2)
        return std::nullopt;
    std::array<double, 2> weights{};
    for (std::size_t kind = 0; kind < 2; ++kind) {
        const auto count = static_cast<double>(groupsOfKind[kind]);
        weights[kind] = std::sqrt(count / (count - 1)) / static_cast<double>(claimsOfKind[kind]);
    }
    MeanSpread spread{.groups = groups.areIndependent() ? std::nullopt : std::optional(fewest)};
    groups.forEach(placements.kinds.size(), [&](std::span<const RowIndex> members) {
        double pull = 0;
        for (const RowIndex claim : members)
            pull += (placements.ofClaim[claim] - mean) * weights[placements.kinds[claim]];
        spread.variance += pull * pull;
    });
    return spread;
}

} // namespace

std::optional<Interval> AucEstimate::interval() const {
    if (!variance)
        return std::nullopt;
    const double margin = reach * std::sqrt(*variance);
    return Interval{std::max(0.0, auc - margin), std::min(1.0, auc + margin)};
}

std::optional<AucEstimate> estimateAuc(const Ranking& ranking, const ClaimGroups& groups) {
    const std::optional<double> auc = areaUnderRoc(ranking);
    if (!auc)
        return std::nullopt;
    const auto spread = spreadOfPlacements(placementsOf(ranking), *auc, groups);
    return spread ? AucEstimate{*auc, spread->variance, spread->reach()} : AucEstimate{*auc};
}

std::optional<PairedAucTest> compareAucs(const Ranking& first, const Ranking& second,
                                         const ClaimGroups& groups) {
    const std::optional<double> firstAuc = areaUnderRoc(first);
    const std::optional<double> secondAuc = areaUnderRoc(second);
    if (!firstAuc || !secondAuc)
        return std::nullopt;
    Placements differences = placementsOf(first);
    const Placements subtracted = placementsOf(second);
    for (std::size_t claim = 0; claim < differences.ofClaim.size(); ++claim)
        differences.ofClaim[claim] -= subtracted.ofClaim[claim];
    const double difference = *firstAuc - *secondAuc;
    const MeanSpread spread = spreadOfPlacements(differences, difference, groups).value_or(MeanSpread());
    const double standardError = std::sqrt(spread.variance);
    // Where every claim's placement moves alike, rounding is all that is left.
    constexpr double rounding = 1e-14;
    if (standardError < rounding)
        return std::nullopt;
    const double z = difference / standardError;
    const double pValue =
        spread.groups ? studentPValue(z, *spread.groups) : std::erfc(std::abs(z) / std::numbers::sqrt2);
    const double margin = spread.reach() * standardError;
    return PairedAucTest{difference, standardError, z, pValue, {difference - margin, difference + margin}};
}

} // namespace claimlens
