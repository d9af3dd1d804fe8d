#include "engine/study/inherited_roles.h"

#include <algorithm>

namespace claimlens {

ColumnUses withInheritedRoles(ColumnUses uses, const Table& table, const Shaping& shaping) {
    const QStringList names = table.names();
    const auto useOf = [&](const QString& name) -> ColumnUse& { return uses[requireName(names, name)]; };
    for (const auto& [name, lineage] : shaping.lineage) {
        if (useOf(name).role != Role::Outcome)
            continue;
        for (const QString& source : lineage.values) {
            ColumnUse& use = useOf(source);
            use.makesOutcome = source != name;
            if (!use.wasChosen && (isPredicting(use.role) || use.role == Role::Date))
                use.role = Role::Afterwards;
        }
    }
    for (const auto& entry : shaping.lineage) {
        const QStringList& sources = entry.second.all;
        const auto late = std::ranges::find_if(sources, [&](const QString& source) {
            return source != entry.first && useOf(source).isKnownAfterwards();
        });
        ColumnUse& use = useOf(entry.first);
        if (late == sources.end() || use.role == Role::Outcome)
            continue;
        use.madeFromLate = *late;
        if (isPredicting(use.role) || use.role == Role::Date || use.role == Role::Score)
            use.role = Role::Afterwards;
    }
    return uses;
}

void refuseLatePredictors(const ColumnUses& uses, const Table& table, const ChosenRoles& chosen) {
    for (const auto& [name, role] : chosen) {
        if (!isPredicting(role) && role != Role::Score)
            continue;
        if (const QString& source = uses[table.indexOf(name)].madeFromLate; !source.isEmpty())
            throw DataError(
                PredictorFromLateColumn{name, source, uses[table.indexOf(source)].role == Role::Outcome});
    }
}

} // namespace claimlens
