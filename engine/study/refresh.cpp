#include "engine/study/refresh.h"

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

void carrySettings(const Study& before, Study& study, RefreshChanges& changes) {
    const Table& table = study.data.table;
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

/// As a copy of the study's file has, whatever else was changed in it.
bool hasSameOutcomes(const Study& study, const Table& table) {
    const auto before = study.data.table.find(study.settings.outcome.column);
    const auto now = table.find(study.settings.outcome.column);
    if (!before || !now || table.rowCount() != study.data.table.rowCount())
        return false;
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        if (table.column(*now).text(row) != study.data.table.column(*before).text(row))
            return false;
    return true;
}

void carryDecision(Study& study, RefreshChanges& changes) {
    const auto isGone = [&](const QString& name) { return !name.isEmpty() && !study.data.table.find(name); };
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
    carryDecision(fresh, changes);
    carrySettings(study, fresh, changes);
    return {std::move(fresh), std::move(changes)};
}

RefreshedStudy refreshStudy(const Study& study, const QString& path, const ImportOptions& options,
                            const JobControl& job) {
    return refreshStudy(study, readAfresh(path, options, job), job);
}

} // namespace claimlens
