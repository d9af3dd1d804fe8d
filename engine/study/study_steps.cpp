#include "engine/study/study_steps.h"

#include "engine/prepare/second_file.h"
#include "engine/shape/formula/expression.h"
#include "engine/shape/join.h"
#include "engine/table/read/read_table.h"

#include <algorithm>

namespace claimlens {
namespace {

/// Goes through the steps from the last, keeping those that make a column which is still wanted.
class StepPruning {
public:
    StepPruning(const StudyPlan& plan, const QStringList& wanted, const JobControl& job)
        : plan_(plan), job_(job), wanted_(wanted), wantedAsValues_(wanted) {}

    FittedSteps run(const Table& unshaped) && {
        fitted_.steps = plan_.settings.steps;
        for (std::size_t index = fitted_.steps.size(); index-- > 0;) {
            Step& step = fitted_.steps[index];
            if (step.isOn && step.as<JoinStep>())
                fitted_.studyJoins.insert(fitted_.studyJoins.begin(), index);
            if (!step.isOn || !keep(step, index))
                step = {.isOn = false};
        }
        for (const QString& name : unshaped.names()) {
            if (!read_.contains(name) || !wanted_.contains(name))
                continue;
            fitted_.read << name;
            if (!wantedAsValues_.contains(name))
                fitted_.readAsKeys << name;
            if (readByHistory_.contains(name))
                fitted_.readByHistory << name;
        }
        for (const auto& [name, type] : plan_.settings.types)
            if (fitted_.made.contains(name))
                fitted_.types[name] = type;
        return std::move(fitted_);
    }

private:
    bool keep(Step& step, std::size_t index) {
        const StepEffect& effect = plan_.shaping.effects[index];
        if (auto* filter = std::get_if<FilterStep>(&step.action))
            return keepFilter(*filter, effect);
        if (auto* joining = std::get_if<JoinStep>(&step.action))
            return keepJoin(*joining, index);
        const std::optional<FormulaStep> formula = step.asFormula();
        if (!formula || !wanted_.contains(effect.made.front()))
            return false;
        const bool isValue = wantedAsValues_.contains(effect.made.front());
        const bool isForHistory = readByHistory_.contains(effect.made.front());
        noteMade(effect.made);
        if (formula->replaces)
            noteRead(effect.made.front(), false);
        noteReadBy(parseFormula(formula->formula), effect, isValue);
        if (isForHistory)
            readByHistory_ += effect.read;
        return true;
    }

    void noteMade(const QStringList& names) {
        fitted_.made += names;
        wanted_.removeIf([&](const QString& name) { return names.contains(name); });
    }

    void noteRead(const QString& name, bool isValue) {
        read_ << name;
        wanted_ << name;
        if (isValue)
            wantedAsValues_ << name;
    }

    /// As the table spells it.
    static QString nameAmong(const StepEffect& effect, const QString& written) {
        return effect.read[static_cast<qsizetype>(requireName(effect.read, written))];
    }

    void noteReadBy(const Expression& expression, const StepEffect& effect, bool isValue) {
        if (expression.operation == Operation::ColumnValue)
            noteRead(nameAmong(effect, expression.text), isValue);
        constexpr std::size_t keyAndTime = 2;
        for (std::size_t place = 0; place < expression.arguments.size(); ++place) {
            const Expression& argument = expression.arguments[place];
            const bool isKeyOrTime = expression.readsEarlierRows() && place < keyAndTime;
            noteReadBy(argument, effect, isValue && !isKeyOrTime);
            for (const QString& name : isKeyOrTime ? columnsReadBy(argument).all : QStringList())
                readByHistory_ << nameAmong(effect, name);
        }
    }

    bool isUnknownForNewClaims(const QString& name) const {
        const std::size_t index = plan_.table.indexOf(name);
        return plan_.uses[index].isKnownAfterwards() || isPartColumn(plan_.table.column(index));
    }

    /// Of AND(age > 0, status <> "open"), the first condition can be put to new claims whatever the second.
    bool keepFilter(FilterStep& step, const StepEffect& effect) {
        const Expression whole = parseFormula(step.condition);
        const bool isInParts = whole.operation == (step.drops ? Operation::Or : Operation::And);
        const std::span parts = isInParts ? std::span(whole.arguments) : std::span(&whole, 1);
        QStringList kept;
        for (const Expression& part : parts) {
            const QString written = step.condition.mid(part.place.start, part.place.length);
            if (std::ranges::any_of(columnsReadBy(part).all, [&](const QString& name) {
                    return isUnknownForNewClaims(nameAmong(effect, name));
                })) {
                fitted_.conditionsPassedOver << written;
            } else {
                kept << written;
                noteReadBy(part, effect, true);
            }
        }
        if (kept.size() < std::ssize(parts))
            step.condition = whole.text + '(' + kept.join(", ") + ')';
        return !kept.isEmpty();
    }

    bool keepJoin(JoinStep& step, std::size_t index) {
        const StepEffect& effect = plan_.shaping.effects[index];
        const Table& there = step.file.table();
        std::vector<JoinedColumn> columns = joinedColumns(step, {});
        for (std::size_t place = 0; place < columns.size(); ++place)
            columns[place].name = effect.made[static_cast<qsizetype>(place)];
        std::erase_if(columns, [&](const JoinedColumn& column) { return !wanted_.contains(column.name); });
        if (columns.empty())
            return false;
        step.columns = columns;
        QStringList keys;
        for (const JoinKey& key : step.keys)
            keys << there.column(key.there).name();
        QStringList names = keys;
        for (const JoinedColumn& column : columns) {
            if (!column.countsMatches())
                names << column.there;
            if (readByHistory_.contains(column.name))
                readByHistory_ += effect.read;
            noteMade({column.name});
        }
        for (const QString& name : effect.read)
            noteRead(name, false);
        names.removeDuplicates();
        ExpectedFile expected = ExpectedFile::of(there, step.file.options, step.file.contents->report, names,
                                                 allRows(there.rowCount()), job_);
        for (ExpectedColumn& column : expected.columns)
            if (keys.contains(column.name))
                column.need = ExpectedColumn::Need::Nothing;
        const double unmatched =
            static_cast<double>(effect.join->unmatched) / static_cast<double>(effect.rowsBefore);
        fitted_.neededJoins.insert(fitted_.neededJoins.begin(), {index, std::move(expected), unmatched});
        return true;
    }

    const StudyPlan& plan_;
    const JobControl& job_;
    FittedSteps fitted_;
    QStringList wanted_;
    QStringList wantedAsValues_;
    QStringList read_;
    QStringList readByHistory_;
};

} // namespace

Table unshapedTable(const Table& asRead, const StudySettings& settings, const JobControl& job) {
    Steps appends = settings.steps;
    std::erase_if(appends, [](const Step& step) { return !step.as<AppendStep>(); });
    return applySteps(asRead, appends, settings.types, job).table;
}

FittedSteps fitSteps(const StudyPlan& plan, const Table& asRead, const Table& unshaped,
                     const QStringList& wanted, const JobControl& job) {
    FittedSteps fitted = StepPruning(plan, wanted, job).run(unshaped);
    if (fitted.readByHistory.isEmpty())
        return fitted;
    applySteps(asRead, plan.settings.steps, plan.settings.types, job, {&fitted.earlier});
    for (std::size_t index = 0; index < fitted.steps.size(); ++index)
        if (!fitted.steps[index].isOn)
            fitted.earlier.forget(index);
    std::vector<std::shared_ptr<const Column>> columns;
    for (const auto& column : unshaped.columns()) {
        const QString& name = column->name();
        const ColumnUse& use = plan.uses[plan.table.indexOf(name)];
        const bool identifies = use.role == Role::Identifier && !use.isKnownAfterwards();
        if (identifies)
            fitted.identifiers << name;
        if (identifies || wanted.contains(name) || fitted.read.contains(name))
            columns.push_back(column);
    }
    fitted.studyClaims = Table(std::move(columns));
    return fitted;
}

} // namespace claimlens
