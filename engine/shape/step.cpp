#include "engine/shape/step.h"

#include "engine/shape/formula/expression.h"
#include "engine/shape/formula/writing.h"
#include "engine/shape/step_faults.h"

namespace claimlens {
namespace {

QString callOf(const QString& function, const QStringList& arguments) {
    return function + '(' + arguments.join(", ") + ')';
}

QString historyFormula(const HistoryStep& step) {
    using Measure = HistoryStep::Measure;
    QStringList keys;
    for (const QString& key : step.keys)
        keys << formulaName(key);
    QStringList arguments{keys.size() == 1 ? keys.front() : callOf("KEY", keys), formulaName(step.time)};
    if (step.measure == Measure::DaysSinceLast)
        return callOf("DAYS_SINCE_LAST", arguments);
    if (step.measure == Measure::Sum)
        arguments << formulaName(step.amount);
    if (step.period)
        arguments << formulaValue(*step.period);
    return callOf(step.measure == Measure::Sum ? "EARLIER_SUM" : "EARLIER_COUNT", arguments);
}

} // namespace

const StepFile* Step::file() const {
    if (const auto* joining = as<JoinStep>())
        return &joining->file;
    const auto* appending = as<AppendStep>();
    return appending ? &appending->file : nullptr;
}

StepFile* Step::file() {
    return const_cast<StepFile*>(std::as_const(*this).file());
}

std::optional<FormulaStep> Step::asFormula() const {
    if (const auto* formula = as<FormulaStep>())
        return *formula;
    if (const auto* history = as<HistoryStep>())
        return FormulaStep{history->name, historyFormula(*history)};
    if (const auto* merge = as<MergeStep>()) {
        QStringList arguments{formulaName(merge->column)};
        for (const auto& [old, fresh] : merge->newNames)
            arguments << formulaText(old) << formulaText(fresh);
        return FormulaStep{merge->column, callOf("RECODE", arguments), true};
    }
    if (const auto* bands = as<BandsStep>()) {
        QStringList arguments{formulaName(bands->column)};
        for (const double cut : bands->cuts)
            arguments << formulaValue(cut);
        return FormulaStep{bands->name, callOf("BANDS", arguments)};
    }
    return std::nullopt;
}

std::size_t requireStepColumn(const Table& table, const QString& name, bool isThere) {
    if (const std::optional<std::size_t> index = table.find(name))
        return *index;
    throw DataError(UnknownStepColumn{name, nearestName(name, table.names()), isThere});
}

} // namespace claimlens
