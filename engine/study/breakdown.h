#pragma once

#include "engine/study/comparison.h"
#include "engine/table/bands.h"

namespace claimlens {

struct GroupResult {
    QString name;
    Assessment assessment;
    DesignEffects effects{};
    /// The sum of its claims' probabilities. Empty where the scores are none, or there are more than two
    /// classes.
    std::optional<double> expectedPositives{};
    /// The design effect on its share of positives.
    double prevalenceEffect = 1;
};

/// Some of a table's rows, sorted into named groups.
struct GroupedRows {
    QStringList names;
    /// By place among the rows.
    std::vector<std::uint16_t> groupOf;

    /// Throws DataError if the column is absent, or is cut and is no number.
    static GroupedRows of(const Table& table, const Grouping& grouping, std::span<const RowIndex> rows,
                          const Wording& wording);
};

/// Throws as GroupedRows::of does.
const Column& columnOf(const Table& table, const Grouping& grouping);

struct OnlyNumbersAreCut {
    QString column;
};
QString inWords(const OnlyNumbersAreCut& fact, const Wording& wording);

/// One of the bands that a Grouping's cuts make. An end is infinite where it is open.
struct CutBand {
    double low;
    double high;
    bool cutsAbove;
};
QString inWords(const CutBand& band, const Wording& wording);

/// One model's decisions within each group. Empty groups are left out, and there are none if the model cannot
/// decide.
std::vector<GroupResult> breakDown(const Comparison& comparison, std::size_t model, const Grouping& grouping);

/// Which model is cheapest at each cost ratio, under the rule in force. Empty where none saves anything.
std::vector<std::optional<std::size_t>>
cheapestByRatio(const Comparison& comparison, std::span<const double> ratios, const JobControl& job = {});

} // namespace claimlens
