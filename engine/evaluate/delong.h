#pragma once

#include "engine/evaluate/claim_groups.h"
#include "engine/evaluate/interval.h"
#include "engine/evaluate/ranking.h"

#include <optional>

namespace claimlens {

struct AucEstimate {
    double auc = 0.5;
    /// DeLong's, or for grouped claims Obuchowski's extension of it. Undefined with fewer than two claims, or
    /// groups, of either kind.
    std::optional<double> variance{};
    /// How many standard errors the interval reaches to each side.
    double reach = z95;

    std::optional<Interval> interval() const;
};

/// Undefined without claims of both kinds.
std::optional<AucEstimate> estimateAuc(const Ranking& ranking, const ClaimGroups& groups = {});

struct PairedAucTest {
    double difference = 0;
    double standardError = 0;
    double z = 0;
    double pValue = 1;
    Interval interval{};
};

/// DeLong's two-sided test of the first AUC against the second, on the same claims. Undefined where the
/// difference has no variance.
std::optional<PairedAucTest> compareAucs(const Ranking& first, const Ranking& second,
                                         const ClaimGroups& groups = {});

} // namespace claimlens
