#pragma once

#include "engine/shape/step.h"
#include "engine/table/table.h"

namespace claimlens {

struct HistoryQuery {
    HistoryStep::Measure measure = HistoryStep::Measure::Count;
    Table keys;
    std::span<const double> times;
    /// For a sum, to which a gap adds nothing.
    std::span<const double> amounts{};
    /// A row exactly this much earlier still counts.
    double period = HUGE_VAL;
};

/// For each row, the measure of those with its keys and a strictly earlier time. A row with a gap in either
/// gets a gap, and is no other's past. The order of the rows makes no difference.
std::vector<double> measureHistory(const HistoryQuery& query, const JobControl& job = {});

} // namespace claimlens
