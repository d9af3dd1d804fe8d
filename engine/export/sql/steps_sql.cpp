#include "engine/export/sql/steps_sql.h"

#include "engine/core/errors.h"
#include "engine/export/sql/formula_sql.h"
#include "engine/shape/join.h"

namespace claimlens {
namespace {

Table emptyTableOf(const SqlColumns& columns) {
    std::vector<Column> empty;
    for (const auto& [name, column] : columns)
        empty.push_back(column.type == ColumnType::Category ? Column::ofTexts(name, {})
                        : column.type == ColumnType::Date   ? Column::ofDates(name, {})
                                                            : Column::ofNumbers(name, {}));
    return Table(std::move(empty));
}

void joinInSql(SqlQuery& query, const JoinStep& join, const ExpectedFile& expected, const QString& table,
               ShapedInSql& shaped) {
    if (join.summary)
        throw DataError(NotExportable{NotExportable::Kind::SummarisedJoin, join.file.name()});
    SqlQuery other = query.beside(table);
    const SqlColumns theirs = readColumns(other, expected);
    const auto keyOf = [](SqlQuery& side, const SqlColumns& columns, const QString& name) {
        const SqlColumn& key = sqlColumnOf(columns, name);
        return key.type == ColumnType::Category ? keyOfText(side, name, key.value, {}) : key.value;
    };
    QStringList keys;
    QStringList conditions;
    for (const JoinKey& key : join.keys) {
        keys << keyOf(other, theirs, key.there);
        conditions << keyOf(query, shaped.columns, key.here) + " = " + keys.last();
    }
    const QString window = " OVER (PARTITION BY " + keys.join(", ");
    conditions << other.define("place", "ROW_NUMBER()" + window + " ORDER BY " + keys.front() + ')') + " = 1";
    shaped.undecidedIf << other.define("matches", "COUNT(*)" + window + ')') + " > 1";
    query.leftJoin(other, conditions.join(" AND "));
    for (const JoinedColumn& column : join.columns)
        if (theirs.contains(column.there))
            shaped.columns[column.name] = theirs.at(column.there);
}

} // namespace

ShapedInSql stepsInSql(SqlQuery& query, const FittedSteps& fitted, SqlColumns columns,
                       const QStringList& joinedTables) {
    query.beginStage("steps");
    ShapedInSql shaped{std::move(columns)};
    const auto formulaOf = [&](const QString& name, const QString& formula) {
        return formulaInSql(query, name, typedFormula(formula, emptyTableOf(shaped.columns)), shaped.columns);
    };
    qsizetype joins = 0;
    for (const Step& step : fitted.steps) {
        if (!step.isOn)
            continue;
        if (const auto formula = step.asFormula()) {
            const SqlColumn made = formulaOf(formula->name, formula->formula);
            shaped.columns[formula->name] = made;
        } else if (const auto* filter = step.as<FilterStep>()) {
            const QString holds = "COALESCE(" + formulaOf("filter", filter->condition).value + ", 0)";
            shaped.leftOutIf << holds + (filter->drops ? " <> 0" : " = 0");
        } else if (const auto* join = step.as<JoinStep>()) {
            joinInSql(query, *join, fitted.neededJoins[joins].file,
                      joinedTables.value(joins, join->file.shortName()), shaped);
            ++joins;
        }
    }
    for (const auto& [name, type] : fitted.types)
        if (shaped.columns.contains(name) && shaped.columns[name].type != type)
            throw DataError(NotExportable{NotExportable::Kind::ChangedType, name});
    return shaped;
}

} // namespace claimlens
