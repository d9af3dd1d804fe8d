#include "engine/explore/column_profile.h"

#include "engine/core/parallel.h"
#include "engine/explore/drivers.h"

namespace claimlens {
namespace {

ColumnSummary summaryOf(const Column& column) {
    if (column.isCategory()) {
        std::vector<bool> occurs(column.levels().size() + 1);
        for (const LevelCode code : column.codes())
            occurs[code - missingCode] = code != missingCode;
        return {column.type(), static_cast<std::size_t>(std::ranges::count(occurs, true))};
    }
    std::vector<double> values(column.numbers().begin(), column.numbers().end());
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty())
        return {column.type()};
    const auto [lowest, highest] = std::ranges::minmax(values);
    const double mean = std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
    return {column.type(), 0, lowest, highest, mean};
}

ColumnProfile profileOf(const StudyPlan& plan, std::size_t index, const SealedCells& sealed) {
    constexpr std::size_t mostBands = 16;
    const Column& whole = plan.table.column(index);
    const bool byClass = plan.hasSplit() && !plan.split.training.empty();
    Rows rows = byClass ? plan.split.training : allRows(whole.size());
    std::erase_if(rows, [&](RowIndex row) {
        return sealed.contains(row, index) || (byClass && sealed.contains(row, plan.outcome.column));
    });
    const Column column = whole.select(rows);
    const Labels labels = byClass ? gather(plan.outcome.labels, rows) : Labels(rows.size());
    const std::size_t classCount = byClass ? plan.outcome.classCount() : 1;
    const Bands bands =
        bandsOf(column, mostBands, {.keptLevels = strikingLevels(column, labels, classCount)});

    std::size_t missing = 0;
    for (std::size_t row = 0; row < whole.size(); ++row)
        missing += whole.isMissing(row) ? 1 : 0;
    ColumnProfile profile{static_cast<double>(missing) / static_cast<double>(whole.size()), bands.all,
                          std::vector(classCount, std::vector<double>(bands.all.size())), summaryOf(column)};
    for (std::size_t place = 0; place < rows.size(); ++place)
        ++profile.counts[labels[place]][bands.bandOf[place]];
    return profile;
}

} // namespace

std::vector<ColumnProfile> profileColumns(const StudyPlan& plan, const SealedCells& sealed,
                                          const JobControl& job) {
    std::vector<ColumnProfile> profiles(plan.table.columnCount());
    parallelFor(profiles.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        profiles[index] = profileOf(plan, index, sealed);
    });
    return profiles;
}

Rows testRowsAsRead(const std::vector<StudyPlanPointer>& plans) {
    std::vector<bool> isTest;
    for (const StudyPlanPointer& plan : plans) {
        const std::size_t lastRead =
            plan->shaping.originOf(static_cast<RowIndex>(plan->table.rowCount() - 1));
        isTest.resize(std::max(isTest.size(), lastRead + 1));
        for (const RowIndex row : plan->split.test)
            isTest[plan->shaping.originOf(row)] = true;
    }
    return rowsWhere(isTest.size(), [&](RowIndex row) { return isTest[row]; });
}

SealedCells sealedCellsOf(const std::vector<StudyPlanPointer>& plans, const Table& table,
                          const Shaping& shaping) {
    if (plans.empty())
        return {};
    const std::vector<bool> noColumns(table.columnCount());
    SealedCells sealed{std::vector<bool>(table.rowCount()), noColumns, noColumns};
    // Steps never change the order of rows.
    RowIndex row = 0;
    for (const RowIndex origin : testRowsAsRead(plans)) {
        while (row < table.rowCount() && shaping.originOf(row) < origin)
            ++row;
        if (row < table.rowCount() && shaping.originOf(row) == origin)
            sealed.rows[row] = true;
    }

    const QStringList names = table.names();
    for (const StudyPlanPointer& plan : plans) {
        for (std::size_t index = 0; index < plan->uses.size(); ++index) {
            const ColumnUse& use = plan->uses[index];
            if (!use.isKnownAfterwards() && !use.givesOutcomeAway && !use.makesOutcome &&
                use.role != Role::Score)
                continue;
            const QString& name = plan->table.column(index).name();
            if (const qsizetype place = names.indexOf(name); place >= 0)
                sealed.columns[place] = true;
            // Read in another way, a column may have another name in the same place.
            else if (index < table.columnCount() && !plan->shaping.lineage.contains(name))
                sealed.columns[index] = true;
        }
    }
    const auto isSealed = [&](const QString& name) { return sealed.columns[names.indexOf(name)]; };
    for (const auto& [name, lineage] : shaping.lineage) {
        if (std::ranges::any_of(lineage.all, isSealed))
            sealed.columns[names.indexOf(name)] = true;
        sealed.wholeColumns[names.indexOf(name)] = std::ranges::any_of(lineage.inOtherRows, isSealed);
    }
    return sealed;
}

SealedCells sealedCellsOf(const std::vector<StudyPlanPointer>& plans) {
    return plans.empty() ? SealedCells() : sealedCellsOf(plans, plans.front()->table, plans.front()->shaping);
}

} // namespace claimlens
