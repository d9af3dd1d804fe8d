#pragma once

#include "engine/explore/exploration.h"

namespace claimlens {

/// How some numbers are spread. What is undefined is NaN.
struct Spread {
    std::size_t count = 0;
    double mean = missingNumber;
    /// The sample's standard deviation, over n - 1.
    double deviation = missingNumber;
    double least = missingNumber;
    /// Interpolated, as R's quantile() and a spreadsheet's QUARTILE do.
    double lowerQuartile = missingNumber;
    double median = missingNumber;
    double upperQuartile = missingNumber;
    double most = missingNumber;
    /// The furthest values within one and a half boxes of the box, and how many lie beyond.
    double lowerWhisker = missingNumber;
    double upperWhisker = missingNumber;
    std::size_t outliers = 0;
};

/// Gaps are passed over.
Spread spreadOf(std::vector<double> values);

struct ColumnSpread {
    std::size_t column = 0;
    Spread spread{};
};

/// The telling columns that hold numbers, and not dates.
std::vector<std::size_t> numberColumnsOf(const Exploration& exploration);
std::vector<ColumnSpread> spreadsOf(const Exploration& exploration, const JobControl& job = {});

/// One number's spread in each band of another column, or in each class.
struct BoxPlots {
    std::size_t column = 0;
    /// Empty for the classes.
    std::optional<std::size_t> by{};
    std::vector<Band> bands{};
    std::vector<Spread> spreads{};
};

BoxPlots boxPlotsOf(const Exploration& exploration, std::size_t column, std::optional<std::size_t> by);
/// The rows of these boxes whose value is from `low` to `high`.
Rows rowsInBoxes(const Exploration& exploration, const BoxPlots& plots, BandSpan boxes, double low,
                 double high);

} // namespace claimlens
