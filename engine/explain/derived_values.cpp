#include "engine/explain/derived_values.h"

#include "engine/shape/formula/evaluate.h"
#include "engine/shape/formula/expression.h"
#include "engine/table/read/read_table.h"

#include <algorithm>
#include <span>

namespace claimlens {
namespace {

std::vector<FormulaStep> formulasAmong(const Steps& steps) {
    std::vector<FormulaStep> formulas;
    for (const Step& step : steps)
        if (const std::optional<FormulaStep> formula = step.asFormula(); formula && step.isOn)
            formulas.push_back(*formula);
    return formulas;
}

bool isReplacedBy(std::span<const FormulaStep> formulas, const Table& claim, const QString& column) {
    return std::ranges::any_of(formulas, [&](const FormulaStep& step) {
        return step.replaces && claim.column(step.name).name() == column;
    });
}

bool readsAnyOf(const Lineage& lineage, const QStringList& columns) {
    return std::ranges::any_of(columns, [&](const QString& column) { return lineage.all.contains(column); });
}

Column workedOut(const FormulaStep& step, const QString& name, const Table& claim,
                 const StudySettings& settings) {
    const Column column =
        FormulaEvaluation(step.formula, claim).column(typedFormula(step.formula, claim), name);
    const auto chosen = settings.types.find(name);
    return step.replaces || chosen == settings.types.end() ? column : convertColumn(column, chosen->second);
}

} // namespace

RederivedClaim rederived(const StudyPlan& plan, const Table& claim, const QStringList& edited) {
    const std::vector<FormulaStep> formulas = formulasAmong(plan.settings.steps);
    RederivedClaim result{claim};
    for (std::size_t index = 0; index < formulas.size(); ++index) {
        const FormulaStep& step = formulas[index];
        const std::size_t place = claim.indexOf(step.name.trimmed());
        const QString name = claim.column(place).name();
        const Lineage read = columnsReadBy(parseFormula(step.formula));
        bool readsAChange = false;
        bool hasItsInputs = read.inOtherRows.isEmpty();
        for (const QString& written : read.all) {
            const QString input = claim.column(written).name();
            const bool isFresh = result.followed.contains(input);
            readsAChange |= isFresh || edited.contains(input);
            // The table holds only the last values of a column.
            hasItsInputs &= isFresh || !isReplacedBy(std::span(formulas).subspan(index), claim, input);
        }
        const bool isSuperseded = step.replaces && result.followed.contains(name);
        if (edited.contains(name) || !(readsAChange || isSuperseded))
            continue;
        result.followed.removeAll(name);
        if (hasItsInputs)
            result.followed << name;
        result.claim = result.claim.withColumn(
            place, hasItsInputs ? workedOut(step, name, result.claim, plan.settings) : claim.column(place));
    }
    for (const auto& [name, lineage] : plan.shaping.lineage)
        if (!edited.contains(name) && !result.followed.contains(name) && readsAnyOf(lineage, edited))
            result.held << name;
    return result;
}

} // namespace claimlens
