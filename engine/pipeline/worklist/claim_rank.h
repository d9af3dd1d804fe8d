#pragma once

#include "engine/pipeline/fitted_pipeline.h"

#include <tuple>

namespace claimlens {

/// Where a claim stands in an investigator's list. The least comes first.
struct ClaimRank {
    /// Those with an expected saving, then those with only a score, then the rest.
    enum class Tier : std::uint8_t { Priced, Scored, Unscored };

    Tier tier = Tier::Unscored;
    /// The saving or else the score, negated.
    double shortfall = 0;
    bool isPassed = false;
    LineNumber line = 0;

    /// `saving` may be NaN.
    static ClaimRank of(const JudgedClaims& judged, std::size_t claim, double saving, LineNumber line);

    bool operator<(const ClaimRank& other) const {
        return std::tie(tier, shortfall, isPassed, line) <
               std::tie(other.tier, other.shortfall, other.isPassed, other.line);
    }
};

/// The positive class's or, with more than two, the decided one's. NaN if there is none.
double shownScore(const JudgedClaims& judged, std::size_t claim);

/// For each claim. NaN where its score is no probability, or an amount that its losses need is not there.
std::vector<double> expectedSavings(const FittedPipeline& pipeline, const Table& claims,
                                    const JudgedClaims& judged);

/// The columns of a file that a list begins with, as places among its names.
struct LeadingColumns {
    std::optional<std::size_t> identifier{};
    std::optional<std::size_t> amount{};

    static LeadingColumns of(const QStringList& names, const FittedPipeline& pipeline);
};

} // namespace claimlens
