#pragma once

#include "engine/evaluate/claim_groups.h"
#include "engine/evaluate/interval.h"
#include "engine/study/study_plan.h"
#include "engine/table/bands.h"
#include "engine/table/row_query.h"

namespace claimlens {

/// How many rows of a group are of each class. Without an outcome there is one class.
struct ClassTally {
    std::vector<std::size_t> counts;
    /// For each class, a 95% interval of its rate. Empty without rows.
    std::vector<Interval> intervals{};

    std::size_t total() const { return std::reduce(counts.begin(), counts.end()); }
    /// NaN without rows.
    double rateOf(std::size_t label) const {
        return static_cast<double>(counts[label]) / static_cast<double>(total());
    }
};

/// What may be looked at before any model. All that is said about the outcome comes from `rows`, and none of
/// them is sealed.
struct Exploration {
    StudyPlanPointer plan;
    SealedCells sealed;
    /// The training rows, so that validation stays a fair judge of what is learned here. Until there is a
    /// split, all the rows with an outcome; and until there is an outcome, all the rows.
    Rows rows;
    /// One for each of `rows`.
    Labels labels{};
    ClaimGroups groups{};
    ClassTally overall{};

    const Table& table() const { return plan->table; }
    bool hasOutcome() const { return plan->hasOutcome(); }
    bool isOfTrainingRows() const { return plan->hasSplit() && !plan->split.training.empty(); }
    std::size_t classCount() const { return hasOutcome() ? plan->outcome.classCount() : 1; }
    /// The class whose rate is shown at first: the positive one, or the rarest.
    std::size_t usualClass() const;

    /// A column's cells in `rows`.
    Column cells(std::size_t column) const { return table().column(column).select(rows); }
    /// Every row of the table whose cell in this column is not sealed.
    Rows openRows(std::size_t column) const;
    /// Those that can say something: no identifier, no constant, and none that is sealed throughout.
    std::vector<std::size_t> tellingColumns() const;

    /// Given the group of each of `rows`.
    std::vector<ClassTally> tally(std::span<const std::uint16_t> groupOf, std::size_t groupCount) const;
};

using ExplorationPointer = std::shared_ptr<const Exploration>;

ExplorationPointer explore(StudyPlanPointer plan, SealedCells sealed);

/// A run of bands, with both its ends.
struct BandSpan {
    std::size_t first = 0;
    std::size_t last = 0;

    bool contains(std::size_t band) const { return band >= first && band <= last; }
};

} // namespace claimlens
