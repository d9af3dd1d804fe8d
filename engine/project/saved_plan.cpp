#include "engine/project/saved_parts.h"
#include "engine/shape/apply_steps.h"

#include <algorithm>

namespace claimlens::saved {
namespace {

Table loadTypedTable(const ArchiveReader& archive, const Table& asRead) {
    Table table = asRead;
    const std::vector<ArchiveReader> records = archive.records("converted");
    ArchiveReader::require(records.size() == asRead.columnCount());
    for (std::size_t index = 0; index < records.size(); ++index) {
        if (!records[index].has("name"))
            continue;
        Column converted = loadColumn(records[index]);
        ArchiveReader::require(converted.size() == asRead.rowCount() &&
                               converted.name() == asRead.column(index).name());
        table = table.withColumn(index, std::move(converted));
    }
    return table;
}

void checkOutcome(const Outcome& outcome, const Table& table) {
    ArchiveReader::require(outcome.column < table.columnCount() &&
                           outcome.labels.size() == table.rowCount() && outcome.classCount() >= 2 &&
                           outcome.classCount() <= maxClasses);
    std::vector<std::uint64_t> counts(outcome.classCount());
    std::uint64_t missing = 0;
    for (const ClassIndex label : outcome.labels) {
        ArchiveReader::require(label == noClass || label < counts.size());
        ++(label == noClass ? missing : counts[label]);
    }
    ArchiveReader::require(counts == outcome.classCounts && missing == outcome.missingCount);
}

void checkSplit(const StudyPlan& plan) {
    const Split& split = plan.split;
    Labels unplaced = plan.outcome.labels;
    std::vector parts{&split.validation, &split.test};
    if (setsNoRowsAside(plan.settings.values))
        ArchiveReader::require(split.training.empty() || split.training == split.validation);
    else
        parts.push_back(&split.training);
    for (const Rows* part : parts) {
        ArchiveReader::require(std::ranges::is_sorted(*part));
        for (const RowIndex row : *part)
            ArchiveReader::require(row < unplaced.size() && std::exchange(unplaced[row], noClass) != noClass);
    }
    ArchiveReader::require(!split.validation.empty());
    if (plan.settings.values.choice<SplitMethod>(splitMethodSetting) != SplitMethod::Time)
        return;
    const Column& times = plan.table.column(plan.settings.values.text(splitColumnSetting));
    ArchiveReader::require(!times.isCategory() && std::ranges::none_of(split.training, [&](RowIndex row) {
        return times.isMissing(row);
    }));
}

void dependenceFields(auto& plan, auto& archive) {
    archive("dependence", plan.dependence);
    archive("relatedInValidation", plan.relatedInValidation);
    archive("relatedInTest", plan.relatedInTest);
    archive("derivedUses", plan.derivedUses);
}

void checkGroups(const Rows& groups, const Table& table) {
    ArchiveReader::require(groups.empty() ||
                           (groups.size() == table.rowCount() && std::ranges::max(groups) < groups.size()));
}

void checkPredictors(const StudyPlan& plan) {
    using Kind = PredictorSource::Kind;
    ArchiveReader::require(plan.uses.size() == plan.table.columnCount() &&
                           plan.predictors.size() == plan.preparation.predictors().size());
    for (const PredictorSource& source : plan.predictors) {
        ArchiveReader::require(plan.table.column(source.column).type() == source.columnType &&
                               (source.kind == Kind::AsItIs) != (source.columnType == ColumnType::Date));
        if (source.kind == Kind::DaysBetween)
            ArchiveReader::require(plan.table.column(source.secondColumn).type() == ColumnType::Date);
    }
}

WordScores loadWordScores(const ArchiveReader& archive, const StudyPlan& plan) {
    const std::size_t scoresEach = wordScoreCount(plan.outcome.classCount());
    std::size_t expected = 0;
    for (std::size_t index = 0; index < plan.predictors.size(); ++index) {
        const PredictorSource& source = plan.predictors[index];
        const std::optional<WordModel>& words = plan.preparation.predictors()[index].words;
        ArchiveReader::require(source.isText == words.has_value());
        if (!words)
            continue;
        ArchiveReader::require(source.columnType == ColumnType::Category &&
                               words->scoreCount() == scoresEach);
        expected += scoresEach;
    }
    // An earlier run may have let go of them.
    WordScores scores;
    archive("wordScores", scores);
    ArchiveReader::require(scores.empty() || scores.size() == expected);
    for (const std::vector<double>& values : scores)
        ArchiveReader::require(
            values.size() == plan.split.training.size() &&
            std::ranges::all_of(values, [](double value) { return std::isfinite(value); }));
    return scores;
}

std::shared_ptr<const TrainingSet> loadTrainingSet(const ArchiveReader& archive, const StudyPlan& plan,
                                                   const JobControl& job) {
    const std::size_t rowCount = plan.split.training.size();
    const auto resampling = plan.settings.values.choice<Resampling>(resamplingSetting);
    const bool drawsRows = resampling == Resampling::Undersample || resampling == Resampling::Oversample;
    auto resampledRows = archive.take<Rows>("resampledRows");
    ArchiveReader::require(resampledRows.empty() ? !drawsRows : std::ranges::max(resampledRows) < rowCount);
    return restoreTrainingSet(plan, Folds::load(archive.record("folds"), rowCount), std::move(resampledRows),
                              job, loadWordScores(archive, plan));
}

} // namespace

void savePlan(ArchiveWriter& archive, const StudyPlan& plan, const Table& asRead) {
    archive.record("settings", [&] { saveSettings(archive, plan.settings); });
    if (plan.settings.steps.empty())
        archive.records("converted", asRead.columnCount(), [&](std::size_t index) {
            if (const Column& column = plan.table.column(index); column.type() != asRead.column(index).type())
                saveColumn(archive, column);
        });
    archive("uses", plan.uses);
    archive("outcome", plan.outcome);
    archive("split", plan.split);
    dependenceFields(plan, archive);
    archive("predictors", plan.predictors);
    archive("preparation", plan.preparation);
    if (plan.training) {
        archive("folds", plan.training->folds());
        archive("resampledRows", plan.training->whole().origins);
        archive("wordScores", plan.training->wordScores());
    }
}

StudyPlanPointer loadPlan(const ArchiveReader& archive, const Table& asRead, const StepTables& stepTables,
                          const JobControl& job) {
    const auto plan = std::make_shared<StudyPlan>();
    plan->settings = loadSettings(archive.record("settings"), asRead, stepTables);
    const StudySettings& settings = plan->settings;
    ShapedTable shaped = settings.steps.empty() ? ShapedTable{loadTypedTable(archive, asRead)}
                                                : applySteps(asRead, settings.steps, settings.types, job);
    plan->table = std::move(shaped.table);
    plan->shaping = std::move(shaped.shaping);
    archive("uses", plan->uses);
    archive("outcome", plan->outcome);
    archive("split", plan->split);
    dependenceFields(*plan, archive);
    archive("predictors", plan->predictors);
    plan->preparation = Preparation::load(archive.record("preparation"));
    checkOutcome(plan->outcome, plan->table);
    checkSplit(*plan);
    checkGroups(plan->dependence.groups, plan->table);
    checkPredictors(*plan);
    if (plan->predictors.empty()) {
        ArchiveReader::require(!plan->columnsWith(Role::Score).isEmpty());
    } else {
        ArchiveReader::require(!plan->split.training.empty() && !plan->preparation.schema().empty());
        plan->training = loadTrainingSet(archive, *plan, job);
    }
    return plan;
}

} // namespace claimlens::saved
