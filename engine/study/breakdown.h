#pragma once

#include "engine/study/comparison.h"

namespace claimlens {

struct GroupResult {
    QString name;
    Assessment assessment;
    DesignEffects effects{};
};

/// One model's decisions within each level of a category, or each band of a number. Empty groups are left
/// out, and there are none if the model cannot decide.
std::vector<GroupResult> breakDown(const Comparison& comparison, std::size_t model, std::size_t column);

/// Which model is cheapest at each cost ratio, under the rule in force. Empty where none saves anything.
std::vector<std::optional<std::size_t>>
cheapestByRatio(const Comparison& comparison, std::span<const double> ratios, const JobControl& job = {});

} // namespace claimlens
