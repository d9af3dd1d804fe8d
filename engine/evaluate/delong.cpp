#include "engine/evaluate/delong.h"

#include "engine/evaluate/auc.h"

#include <cmath>
#include <numbers>

namespace claimlens {
namespace {

/// For each claim, the share of the other kind that is ranked rightly against it, a tie counting half.
/// Index 1 is the positives, in the claims' order, and 0 the negatives.
using Placements = std::array<std::vector<double>, 2>;

Placements placementsOf(const Ranking& ranking) {
    std::vector<double> ofClaim(ranking.claimCount());
    std::vector<bool> isPositive(ranking.claimCount());
    for (std::size_t vertex = 1; vertex < ranking.vertexCount(); ++vertex) {
        const BinaryCounts above = ranking.countsAt(vertex - 1);
        const BinaryCounts through = ranking.countsAt(vertex);
        const double ofPositive =
            static_cast<double>(above.tn + through.tn) / static_cast<double>(2 * ranking.negativeCount());
        const double ofNegative =
            static_cast<double>(above.tp + through.tp) / static_cast<double>(2 * ranking.positiveCount());
        for (std::size_t place = ranking.flaggedAt(vertex - 1); place < ranking.flaggedAt(vertex); ++place) {
            const RowIndex claim = ranking.order()[place];
            isPositive[claim] = ranking.countsOfTop(place + 1).tp > ranking.countsOfTop(place).tp;
            ofClaim[claim] = isPositive[claim] ? ofPositive : ofNegative;
        }
    }
    Placements placements;
    for (std::size_t claim = 0; claim < ofClaim.size(); ++claim)
        placements[isPositive[claim] ? 1 : 0].push_back(ofClaim[claim]);
    return placements;
}

/// Of the placements' mean, which is the same for both kinds.
std::optional<double> varianceOf(const Placements& placements, double mean) {
    double variance = 0;
    for (const std::vector<double>& kind : placements) {
        if (kind.size() < 2)
            return std::nullopt;
        double squares = 0;
        for (const double placement : kind)
            squares += (placement - mean) * (placement - mean);
        variance += squares / static_cast<double>(kind.size() * (kind.size() - 1));
    }
    return variance;
}

} // namespace

std::optional<Interval> AucEstimate::interval() const {
    if (!variance)
        return std::nullopt;
    const double margin = z95 * std::sqrt(*variance);
    return Interval{std::max(0.0, auc - margin), std::min(1.0, auc + margin)};
}

std::optional<AucEstimate> estimateAuc(const Ranking& ranking) {
    const std::optional<double> auc = areaUnderRoc(ranking);
    if (!auc)
        return std::nullopt;
    return AucEstimate{*auc, varianceOf(placementsOf(ranking), *auc)};
}

std::optional<PairedAucTest> compareAucs(const Ranking& first, const Ranking& second) {
    const std::optional<double> firstAuc = areaUnderRoc(first);
    const std::optional<double> secondAuc = areaUnderRoc(second);
    if (!firstAuc || !secondAuc)
        return std::nullopt;
    Placements differences = placementsOf(first);
    const Placements subtracted = placementsOf(second);
    for (std::size_t kind = 0; kind < 2; ++kind)
        for (std::size_t claim = 0; claim < differences[kind].size(); ++claim)
            differences[kind][claim] -= subtracted[kind][claim];
    const double difference = *firstAuc - *secondAuc;
    const double standardError = std::sqrt(varianceOf(differences, difference).value_or(0));
    // Where every claim's placement moves alike, rounding is all that is left.
    if (standardError < 1e-14)
        return std::nullopt;
    const double z = difference / standardError;
    return PairedAucTest{difference, standardError, z, std::erfc(std::abs(z) / std::numbers::sqrt2)};
}

} // namespace claimlens
