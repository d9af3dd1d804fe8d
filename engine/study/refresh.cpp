#include "engine/study/refresh.h"

#include "engine/core/text.h"
#include "engine/table/read/batch_reader.h"

namespace claimlens {
namespace {

StudyData readAfresh(const StudyData& before, const QString& path, ImportOptions options,
                     const JobControl& job) {
    if (!options.columns.empty()) {
        const QStringList names = BatchReader(path, options, {}, job.withoutProgress()).names();
        std::erase_if(options.columns, [&](const auto& entry) { return !findName(names, entry.first); });
    }
    const StudyData data = StudyData::read(path, options, job);
    return before.second ? data.withSecondFile(before.second->source.path, before.second->use, job) : data;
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

void carrySettings(const Study& before, Study& study, QStringList& changes) {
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
        changes << "Choose the outcome again in Setup.";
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

void carryDecision(Study& study, QStringList& changes) {
    const auto isGone = [&](const QString& name) { return !name.isEmpty() && !study.data.table.find(name); };
    DecisionSettings& decision = study.decision;
    if (isGone(decision.sizeColumn))
        decision.sizeColumn.clear();
    if (std::ranges::any_of(decision.losses.cells(), isGone, &Loss::column)) {
        decision.losses = LossMatrix(decision.losses.classCount());
        changes << "The costs used one of them, so they are back at their defaults.";
    }
}

} // namespace

RefreshedStudy refreshStudy(const Study& study, const QString& path, const ImportOptions& options,
                            const JobControl& job) {
    Study fresh{readAfresh(study.data, path, options, job), study.settings, study.decision};
    // Reading the same claims again does not unsee their test rows.
    if (fresh.data.source.path == study.data.source.path || hasSameOutcomes(study, fresh.data.table))
        fresh.ledger = study.ledger;

    QStringList changes;
    if (const QStringList gone = namesOnlyIn(study.data.table, fresh.data.table); !gone.isEmpty())
        changes << QString("Columns that are gone: %1.").arg(listed(gone, 12));
    carryDecision(fresh, changes);
    carrySettings(study, fresh, changes);
    if (const QStringList added = namesOnlyIn(fresh.data.table, study.data.table); !added.isEmpty())
        changes << QString("New columns, whose roles need a look: %1.").arg(listed(added, 12));
    return {std::move(fresh), changes.join(' ')};
}

} // namespace claimlens
