#pragma once

#include "engine/evaluate/interval.h"
#include "engine/evaluate/ranking.h"

#include <optional>

namespace claimlens {

struct AucEstimate {
    double auc = 0.5;
    /// DeLong's. Undefined with fewer than two claims of either kind.
    std::optional<double> variance{};

    std::optional<Interval> interval() const;
};

/// Undefined without claims of both kinds.
std::optional<AucEstimate> estimateAuc(const Ranking& ranking);

struct PairedAucTest {
    double difference = 0;
    double standardError = 0;
    double z = 0;
    double pValue = 1;
};

/// DeLong's two-sided test of the first AUC against the second, on the same claims. Undefined where the
/// difference has no variance.
std::optional<PairedAucTest> compareAucs(const Ranking& first, const Ranking& second);

} // namespace claimlens
