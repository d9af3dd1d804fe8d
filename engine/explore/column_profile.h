#pragma once

#include "engine/study/study_plan.h"
#include "engine/table/bands.h"
#include "engine/table/row_query.h"

namespace claimlens {

/// Such as "18 to 90, mean 44.2" or "7 levels".
struct ColumnSummary {
    ColumnType type = ColumnType::Number;
    std::size_t levelCount = 0;
    /// NaN without values.
    double lowest = missingNumber;
    double highest = missingNumber;
    double mean = missingNumber;
};
QString inWords(const ColumnSummary& fact, const Wording& wording);

/// A column at a glance. Once there is a split, all but the missing share comes from training rows.
struct ColumnProfile {
    double missingShare = 0;
    std::vector<Band> bands;
    /// By class, then by band. One class until there is a split.
    std::vector<std::vector<double>> counts;
    ColumnSummary summary;
};

/// Rows with a sealed cell in a column are no part of its profile.
std::vector<ColumnProfile> profileColumns(const StudyPlan& plan, const SealedCells& sealed,
                                          const JobControl& job = {});

/// The places of the test rows of any of these plans among the rows that were read, ascending.
Rows testRowsAsRead(const std::vector<StudyPlanPointer>& plans);

/// The outcome, and whatever is known only afterwards, in the test rows of any of these plans. They and
/// `table` come from the same rows as read, each by steps of its own.
SealedCells sealedCellsOf(const std::vector<StudyPlanPointer>& plans, const Table& table,
                          const Shaping& shaping);
/// The same in the first plan's table.
SealedCells sealedCellsOf(const std::vector<StudyPlanPointer>& plans);

} // namespace claimlens
