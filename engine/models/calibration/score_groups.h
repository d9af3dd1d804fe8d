#pragma once

#include "engine/core/rows.h"

namespace claimlens {

/// Rows whose scores lie next to each other.
struct ScoreGroup {
    double lowest = 0;
    double highest = 0;
    double meanScore = 0;
    std::size_t count = 0;
    std::size_t positives = 0;

    double observedRate() const { return static_cast<double>(positives) / static_cast<double>(count); }
    /// `next` has the higher scores.
    void absorb(const ScoreGroup& next);

    bool operator==(const ScoreGroup&) const = default;
};

/// One group for each distinct score, in ascending order.
std::vector<ScoreGroup> groupByScore(std::span<const double> scores, std::span<const ClassIndex> labels,
                                     ClassIndex positive);

/// At most `limit` groups, of about equal size as far as ties allow.
std::vector<ScoreGroup> pooled(std::span<const ScoreGroup> groups, std::size_t limit);

} // namespace claimlens
