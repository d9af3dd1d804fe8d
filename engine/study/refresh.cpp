#include "engine/study/refresh.h"

#include "engine/shape/apply_steps.h"
#include "engine/study/date_steps.h"
#include "engine/table/read/batch_reader.h"

namespace claimlens {
namespace {

StudyData readAfresh(const QString& path, ImportOptions options, const JobControl& job) {
    if (!options.columns.empty()) {
        const QStringList names = BatchReader(path, options, {}, job.withoutProgress()).names();
        std::erase_if(options.columns, [&](const auto& entry) { return !findName(names, entry.first); });
    }
    return StudyData::read(path, options, job);
}

QStringList namesOnlyIn(const Table& table, const Table& other) {
    const QStringList others = other.names();
    QStringList names = table.names();
    names.removeIf([&](const QString& name) { return others.contains(name) || findName(others, name); });
    return names;
}

/// The entries whose columns are still there, under the table's own spelling of their names.
template <class Value>
std::map<QString, Value> stillIn(const Table& table, const std::map<QString, Value>& entries) {
    std::map<QString, Value> kept;
    for (const auto& [name, value] : entries)
        if (const auto index = table.find(name))
            kept[table.column(*index).name()] = value;
    return kept;
}

std::optional<ColumnType> typeAskedOf(const StudyData& data, const QString& column) {
    const auto found = data.source.options.columns.find(column);
    return found == data.source.options.columns.end() ? std::nullopt : found->second.type;
}

/// A step that is off keeps the table that it has, so that its file need not be there.
void readStepFilesAgain(Study& study, const JobControl& job) {
    for (Step& step : study.settings.steps) {
        StepFile* file = step.file();
        if (!file || !step.isOn)
            continue;
        if (step.as<JoinStep>()) {
            *file = StepFile::read(file->path, file->options, job);
            continue;
        }
        const bool wasAccepted = std::ranges::count(file->contents->report.findings,
                                                    ImportNote::Kind::UnlikeStudy, &ImportNote::kind) > 0;
        *file = study.data.readToAppend(file->path, file->options, job,
                                        wasAccepted ? OnChanges::Accept : OnChanges::Refuse);
    }
}

/// Only its names matter: those that were read, and those that the steps made before. What was chosen for a
/// step's column so outlasts a fault in that step.
Table columnsToChooseFrom(const Study& before, const Table& read, const JobControl& job) {
    if (before.settings.steps.empty())
        return read;
    auto columns = read.columns();
    const Table shaped =
        draftSteps(before.data.table, before.settings.steps, before.settings.types, job).table;
    for (const auto& column : shaped.columns())
        if (!before.data.table.find(column->name()) && !read.find(column->name()))
            columns.push_back(column);
    return Table(std::move(columns));
}

void carrySettings(const Study& before, Study& study, const Table& table, RefreshChanges& changes) {
    StudySettings& settings = study.settings;
    settings.roles = stillIn(table, settings.roles);
    settings.types = stillIn(table, settings.types);
    // A type just chosen for reading replaces an earlier change of type.
    std::erase_if(settings.types, [&](const auto& entry) {
        return typeAskedOf(study.data, entry.first) != typeAskedOf(before.data, entry.first);
    });
    if (const auto column = table.find(settings.outcome.column)) {
        settings.outcome.column = table.column(*column).name();
    } else if (settings.outcome.column.isEmpty()) {
        settings.outcome = Study::of(study.data).settings.outcome;
    } else {
        settings.outcome = {};
        changes.outcomeIsGone = true;
    }
}

/// As a copy of the study's file has, whatever else was changed in it. Where a step brings the outcome, the
/// first column stands in for it.
bool hasSameOutcomes(const Study& study, const Table& table) {
    const Table& old = study.data.table;
    const QString& outcome = study.settings.outcome.column;
    const QString name = study.settings.steps.empty() || old.find(outcome) ? outcome : old.column(0).name();
    const auto before = old.find(name);
    const auto now = table.find(name);
    if (!before || !now || table.rowCount() != old.rowCount())
        return false;
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        if (table.column(*now).text(row) != old.column(*before).text(row))
            return false;
    return true;
}

void carryDecision(Study& study, const Table& table, RefreshChanges& changes) {
    const auto isGone = [&](const QString& name) { return !name.isEmpty() && !table.find(name); };
    DecisionSettings& decision = study.decision;
    if (isGone(decision.sizeColumn))
        decision.sizeColumn.clear();
    if (std::ranges::any_of(decision.losses.cells(), isGone, &Loss::column)) {
        decision.losses = LossMatrix(decision.losses.classCount());
        changes.costsWereReset = true;
    }
}

} // namespace

RefreshedStudy refreshStudy(const Study& study, const StudyData& read, const JobControl& job) {
    const std::optional<SecondFile>& second = study.data.second;
    Study fresh = study.withData(
        second ? read.withSecondFile(second->source.path, second->use, job, second->onChanges) : read);
    if (read.source.path != study.data.source.path) {
        fresh.runs = {};
        // Reading the same claims again does not unsee their test rows.
        if (!hasSameOutcomes(study, fresh.data.table))
            fresh.ledger = {};
    }
    RefreshChanges changes{namesOnlyIn(study.data.table, fresh.data.table),
                           namesOnlyIn(fresh.data.table, study.data.table)};
    readStepFilesAgain(fresh, job.withoutProgress());
    const Table columns = columnsToChooseFrom(study, fresh.data.table, job);
    carryDecision(fresh, columns, changes);
    carrySettings(study, fresh, columns, changes);
    fresh.settings = withDateOptionsAsSteps(std::move(fresh.settings), columns);
    return {std::move(fresh), std::move(changes)};
}

RefreshedStudy refreshStudy(const Study& study, const QString& path, const ImportOptions& options,
                            const JobControl& job) {
    return refreshStudy(study, readAfresh(path, options, job), job);
}

} // namespace claimlens
