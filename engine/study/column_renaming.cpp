#include "engine/study/column_renaming.h"

#include "engine/core/errors.h"
#include "engine/shape/formula/expression.h"
#include "engine/shape/formula/writing.h"

#include <algorithm>

namespace claimlens {
namespace {

class ColumnRenamer {
public:
    explicit ColumnRenamer(const ColumnRenaming& renaming) : renaming_(renaming) {}

    void operator()(FilterStep& step) const { inFormula(step.condition); }
    void operator()(DropCopiesStep& step) const { inNames(step.ignored); }
    void operator()(MergeStep& step) const { inName(step.column); }
    void operator()(BandsStep& step) const { inName(step.column); }
    void operator()(AppendStep& /*step*/) const {}

    void operator()(FormulaStep& step) const {
        inFormula(step.formula);
        if (step.replaces)
            inName(step.name);
    }

    void operator()(HistoryStep& step) const {
        inNames(step.keys);
        inName(step.time);
        inName(step.amount);
    }

    void operator()(JoinStep& step) const {
        for (JoinKey& key : step.keys)
            inName(key.here);
    }

    void inName(QString& name) const {
        if (isOldName(name))
            name = renaming_.after;
    }

    void inNames(QStringList& names) const {
        for (QString& name : names)
            inName(name);
    }

    template <class Choice>
    void inKeys(std::map<QString, Choice>& choices) const {
        if (const auto entry = choices.extract(renaming_.before))
            choices[renaming_.after] = entry.mapped();
    }

private:
    bool isOldName(const QString& name) const { return nameKey(name) == nameKey(renaming_.before); }

    void findMentions(const Expression& expression, std::vector<FormulaPlace>& places) const {
        if (expression.operation == Operation::ColumnValue && isOldName(expression.text))
            places.push_back(expression.place);
        for (const Expression& argument : expression.arguments)
            findMentions(argument, places);
    }

    void inFormula(QString& formula) const {
        std::vector<FormulaPlace> places;
        try {
            findMentions(parseFormula(formula), places);
        } catch (const DataError&) {
            return;
        }
        // From the end, so that the places before stay true.
        std::ranges::sort(places, std::greater(), &FormulaPlace::start);
        for (const FormulaPlace& place : places)
            formula.replace(place.start, place.length, formulaName(renaming_.after));
    }

    const ColumnRenaming& renaming_;
};

} // namespace

std::optional<ColumnRenaming> renamingBetween(const Step& before, const Step& after) {
    const std::optional<FormulaStep> old = before.asFormula();
    const std::optional<FormulaStep> fresh = after.asFormula();
    if (!old || !fresh || old->replaces || fresh->replaces || old->name == fresh->name)
        return std::nullopt;
    return ColumnRenaming{old->name, fresh->name};
}

std::vector<ColumnRenaming> renamingsBetween(Steps earlier, const Steps& later) {
    std::vector<ColumnRenaming> renamings;
    for (Step& step : earlier) {
        for (const ColumnRenaming& renaming : renamings)
            followRenaming(step, renaming);
        for (const Step& other : later) {
            const std::optional<ColumnRenaming> renaming = renamingBetween(step, other);
            if (renaming && step.asFormula()->formula == other.asFormula()->formula) {
                renamings.push_back(*renaming);
                break;
            }
        }
    }
    return renamings;
}

void followRenaming(Step& step, const ColumnRenaming& renaming) {
    std::visit(ColumnRenamer(renaming), step.action);
}

void followRenaming(StudySettings& settings, const ColumnRenaming& renaming) {
    const ColumnRenamer renamer(renaming);
    renamer.inName(settings.outcome.column);
    renamer.inKeys(settings.roles);
    renamer.inKeys(settings.types);
    for (const SettingSpec* spec : studySpecs()) {
        if (spec->kind != SettingSpec::Kind::Column && spec->kind != SettingSpec::Kind::NumberPredictors)
            continue;
        const QStringList names = spec->kind == SettingSpec::Kind::Column
                                      ? QStringList(settings.values.text(*spec))
                                      : settings.values.names(*spec);
        QStringList renamed = names;
        renamer.inNames(renamed);
        if (renamed != names)
            settings.values.set(*spec, renamed.join("; "));
    }
}

void followRenaming(DecisionSettings& decision, const ColumnRenaming& renaming) {
    const ColumnRenamer renamer(renaming);
    for (std::size_t actual = 0; actual < decision.losses.classCount(); ++actual)
        for (std::size_t decided = 0; decided < decision.losses.classCount(); ++decided)
            renamer.inName(decision.losses.at(actual, decided).column);
    renamer.inName(decision.sizeColumn);
    renamer.inName(decision.dateColumn);
    renamer.inName(decision.breakdown.column);
    for (Grouping& kept : decision.keptBreakdowns)
        renamer.inName(kept.column);
}

} // namespace claimlens
