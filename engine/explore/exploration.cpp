#include "engine/explore/exploration.h"

#include "engine/evaluate/metrics.h"
#include "engine/study/row_groups.h"

#include <algorithm>

namespace claimlens {
namespace {

/// A class's rate is the flag rate of a model that is never wrong. `members` are places among the explored
/// rows, and are needed only where rows are related.
void addRateIntervals(ClassTally& tally, const Exploration& exploration, const Rows& members) {
    const Labels labels = gather(exploration.labels, members);
    const ClaimGroups groups = exploration.groups.among(members);
    for (std::size_t label = 0; label < tally.counts.size(); ++label) {
        const BinaryCounts counts{.tp = tally.counts[label], .tn = tally.total() - tally.counts[label]};
        if (const auto interval =
                intervalOf(Metric::FlagRate, counts, designEffectsOf(labels, labels, groups, label)))
            tally.intervals.push_back(*interval);
    }
}

} // namespace

std::size_t Exploration::usualClass() const {
    return classCount() == 2 ? 1 : std::ranges::min_element(overall.counts) - overall.counts.begin();
}

Rows Exploration::openRows(std::size_t column) const {
    return rowsWhere(table().rowCount(), [&](RowIndex row) { return !sealed.contains(row, column); });
}

std::vector<std::size_t> Exploration::tellingColumns() const {
    std::vector<std::size_t> columns;
    for (std::size_t index = 0; index < plan->uses.size(); ++index)
        if (const Role role = plan->uses[index].role; role != Role::Identifier && role != Role::Text &&
                                                      role != Role::Constant && !sealed.hidesWhole(index))
            columns.push_back(index);
    return columns;
}

std::vector<ClassTally> Exploration::tally(std::span<const std::uint16_t> groupOf,
                                           std::size_t groupCount) const {
    std::vector<ClassTally> tallies(groupCount, {std::vector<std::size_t>(classCount())});
    std::vector<Rows> members(groupCount);
    for (RowIndex place = 0; place < groupOf.size(); ++place) {
        ++tallies[groupOf[place]].counts[labels[place]];
        if (!groups.areIndependent())
            members[groupOf[place]].push_back(place);
    }
    for (std::size_t group = 0; group < groupCount; ++group)
        addRateIntervals(tallies[group], *this, members[group]);
    return tallies;
}

ExplorationPointer explore(StudyPlanPointer plan, SealedCells sealed) {
    Rows rows = plan->hasSplit()     ? plan->split.studied()
                : plan->hasOutcome() ? labelledRows(plan->outcome)
                                     : allRows(plan->table.rowCount());
    // They can be the test rows of an earlier split.
    if (!sealed.rows.empty())
        std::erase_if(rows, [&](RowIndex row) { return sealed.rows[row]; });
    Exploration found{std::move(plan), std::move(sealed), std::move(rows)};
    found.labels =
        found.hasOutcome() ? gather(found.plan->outcome.labels, found.rows) : Labels(found.rows.size());
    if (const Rows groups = found.plan->hasSplit() ? rowGroups(*found.plan) : Rows(); !groups.empty())
        found.groups = ClaimGroups(gather(groups, found.rows));
    found.overall = found.tally(std::vector<std::uint16_t>(found.rows.size()), 1).front();
    return std::make_shared<const Exploration>(std::move(found));
}

} // namespace claimlens
