#pragma once

#include "engine/explore/exploration.h"

namespace claimlens {

enum class CorrelationMethod : std::uint8_t { Pearson, Spearman };

/// Each pair is of the rows that have both values.
struct Correlations {
    CorrelationMethod method = CorrelationMethod::Pearson;
    /// All the number columns or, of many, those that are most closely tied to another.
    std::vector<std::size_t> columns{};
    std::size_t numberColumnCount = 0;
    /// Row by row. NaN where a column does not vary.
    std::vector<double> values{};

    double at(std::size_t one, std::size_t other) const { return values[one * columns.size() + other]; }
};

Correlations correlationsOf(const Exploration& exploration, CorrelationMethod method,
                            const JobControl& job = {});

} // namespace claimlens
