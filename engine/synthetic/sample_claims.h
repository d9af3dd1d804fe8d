#pragma once

#include "engine/table/table.h"

namespace claimlens {

inline constexpr std::size_t defaultSampleRows = 12'000;

/// Synthetic motor claims, about 8% of them with `fraud_found` = Yes. `amount_paid` and `days_to_settle` are
/// known only afterwards.
Table sampleClaims(std::size_t rows = defaultSampleRows, std::uint64_t seed = 1);

} // namespace claimlens
