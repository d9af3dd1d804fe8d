#include "engine/present/step_words.h"

#include "engine/core/text.h"
#include "engine/shape/join.h"
#include "engine/shape/step_faults.h"
#include "engine/study/inherited_roles.h"

namespace claimlens {
namespace {

QString stepInWords(const FilterStep& step, const Wording& wording) {
    return wording.say("%1 rows where %2", step.drops ? "Drop" : "Keep", step.condition);
}

QString stepInWords(const DropCopiesStep& step, const Wording& wording) {
    return step.ignored.isEmpty() ? "Drop copied rows"
                                  : wording.say("Drop copied rows, whatever their %1", listed(step.ignored));
}

QString stepInWords(const FormulaStep& step, const Wording& wording) {
    return wording.say(step.replaces ? "Replace %1 by %2" : "%1 = %2", step.name, step.formula);
}

QString stepInWords(const MergeStep& step, const Wording& wording) {
    std::map<QString, QStringList> oldNames;
    for (const auto& [old, fresh] : step.newNames)
        oldNames[fresh] << quoted(old);
    QStringList changes;
    for (const auto& [fresh, olds] : oldNames)
        changes << wording.say("%1 %2 %3", listed(olds), olds.size() == 1 ? "becomes" : "become",
                               fresh.isEmpty() ? "a gap" : quoted(fresh));
    return wording.say("In %1, %2", step.column, changes.isEmpty() ? "no level changes" : changes.join("; "));
}

QString stepInWords(const BandsStep& step, const Wording& wording) {
    QStringList cuts;
    for (const double cut : step.cuts)
        cuts << formatExact(cut);
    return wording.say("%1 = bands of %2, cut at %3", step.name, step.column, listed(cuts, cuts.size()));
}

QString stepInWords(const HistoryStep& step, const Wording& wording) {
    using Measure = HistoryStep::Measure;
    const QString alike = wording.say("with the same %1, by %2", listed(step.keys), step.time);
    if (step.measure == Measure::DaysSinceLast)
        return wording.say("%1 = days since the last {claim} %2", step.name, alike);
    const QString what = step.measure == Measure::Sum ? "total " + step.amount : "count";
    const QString period = step.period ? ", looking back " + formatExact(*step.period) : QString();
    return wording.say("%1 = %2 of earlier {claims} %3%4", step.name, what, alike, period);
}

QString stepInWords(const JoinStep& step, const Wording& wording) {
    QStringList keys;
    for (const JoinKey& key : step.keys)
        keys << (key.here == key.there ? key.here : key.here + " = " + key.there);
    const QString repeats =
        step.summary ? "; where a key repeats, " + summaryName(*step.summary).toLower() : QString();
    return wording.say("Join %1 on %2%3", step.file.name(), listed(keys), repeats);
}

QString stepInWords(const AppendStep& step, const Wording& wording) {
    return wording.say("Append %1", step.file.name());
}

QString typeOfKey(ColumnType type) {
    return type == ColumnType::Category ? "text" : "a " + typeName(type);
}

} // namespace

QString describeStep(const Step& step, const Wording& wording) {
    return std::visit([&](const auto& action) { return stepInWords(action, wording); }, step.action);
}

QString describeEffect(const Step& step, const StepEffect& effect, const Wording& wording) {
    if (!effect.wasApplied)
        return {};
    if (effect.join)
        return wording.say("adds %1; %2", counted(effect.made.size(), "column"),
                           inWords(*effect.join, wording));
    if (step.as<AppendStep>())
        return "adds " + counted(effect.rowsAfter - effect.rowsBefore, "row");
    if (const std::optional<FormulaStep> formula = step.asFormula()) {
        if (formula->replaces)
            return "changes " + counted(effect.changed, "cell");
        return effect.gaps == 0 ? "adds a column" : "adds a column with " + counted(effect.gaps, "gap");
    }
    const std::size_t dropped = effect.rowsBefore - effect.rowsAfter;
    QString words = dropped == 0 ? "drops no rows" : "drops " + counted(dropped, "row");
    if (const auto* filter = step.as<FilterStep>(); filter && effect.gaps > 0)
        words += wording.say(filter->drops ? ", and keeps %1 with a gap" : ", %1 of them for a gap",
                             formatCount(effect.gaps));
    return words;
}

QStringList describeSteps(const Steps& steps, const Shaping& shaping, const Wording& wording) {
    QStringList sentences;
    for (std::size_t index = 0; index < shaping.effects.size(); ++index) {
        const StepEffect& effect = shaping.effects[index];
        if (!effect.wasApplied)
            continue;
        sentences << wording.say("Step %1. %2: %3.", formatCount(index + 1),
                                 describeStep(steps[index], wording),
                                 describeEffect(steps[index], effect, wording));
        for (const ZeroDivisions& each : effect.zeroDivisions)
            sentences << "Warning: " + inWords(each, wording);
    }
    return sentences;
}

QString inWords(const PredictorFromLateColumn& fact, const Wording& wording) {
    return wording.say("%1 cannot be a predictor, since a step makes it from %2, which is %3.",
                       quoted(fact.column), quoted(fact.source),
                       fact.isOutcome ? "the outcome" : "known only afterwards");
}

QString summaryName(JoinSummary summary) {
    static const QStringList names{"Take the first", "Take the last",     "Add them up",
                                   "Take the mean",  "Take the smallest", "Take the largest"};
    return names[static_cast<qsizetype>(summary)];
}

QString inWords(const JoinCounts& fact, const Wording& wording) {
    QString words = counted(fact.matched, "row matches", "rows match");
    if (fact.repeated > 0)
        words += wording.say(" (%1 more than once)", formatCount(fact.repeated));
    return words + ", " +
           (fact.unmatched == 0 ? "none is left over" : counted(fact.unmatched, "does not", "do not"));
}

QString inWords(const ZeroDivisions& fact, const Wording& wording) {
    return wording.say("Division by zero leaves a gap in %1 where %2 is 0, first in row %3. IFERROR gives "
                       "such rows another value.",
                       counted(fact.rowCount, "row"), fact.divisor,
                       formatCount(fact.firstRow + std::size_t{1}));
}

QString inWords(const StepProblem& fact, const Wording& wording) {
    constexpr qsizetype shownBefore = 40;
    constexpr qsizetype shownInAll = 100;
    const QString step = formatCount(fact.step + 1);
    if (!fact.place)
        return wording.say("Step %1: %2", step, fact.cause.text(wording));
    const qsizetype from =
        fact.formula.size() > shownInAll ? std::max<qsizetype>(fact.place->start - shownBefore, 0) : 0;
    const QString shown = (from > 0 ? "..." : "") + fact.formula.mid(from, shownInAll) +
                          (from + shownInAll < fact.formula.size() ? "..." : "");
    return wording.say("Step %1, at character %2 of `%3`: %4", step, formatCount(fact.place->start + 1),
                       shown, fact.cause.text(wording));
}

QString inWords(StepFault fact, const Wording& /*wording*/) {
    if (fact == StepFault::NoName)
        return "The new column needs a name.";
    return fact == StepFault::NoKeys ? "A join needs a key: a column whose values both tables share."
                                     : "No rows would be left.";
}

QString inWords(const ColumnNameTaken& fact, const Wording& wording) {
    return wording.say("There is already a column %1. Give the new one another name.", quoted(fact.name));
}

QString inWords(const UnknownStepColumn& fact, const Wording& wording) {
    return wording.say(
        "%1 no column %2.%3", fact.isThere ? "The joined table has" : "There is", quoted(fact.name),
        fact.nearest.isEmpty() ? QString() : wording.say(" Did you mean %1?", quoted(fact.nearest)));
}

QString inWords(const KeyTypesDiffer& fact, const Wording& wording) {
    return wording.say("The keys are of different types: %1 is %2 here, but %3 is %4 in the joined table. "
                       "Read both as the same type.",
                       quoted(fact.here), typeOfKey(fact.typeHere), quoted(fact.there),
                       typeOfKey(fact.typeThere));
}

QString inWords(const NoKeyMatches& fact, const Wording& wording) {
    return wording.say("No {claim} matches a row of %1. The first {claim} has %2, and the first row there "
                       "has %3. Check the keys.",
                       fact.file, fact.exampleHere, fact.exampleThere);
}

QString inWords(const RepeatedKey& fact, const Wording& wording) {
    return wording.say("The key repeats in %1, which has %2 rows with %3. That would multiply %4. Add a key, "
                       "or choose how to summarise such rows.",
                       fact.file, formatCount(fact.times), fact.example, wording.counted(fact.rowCount));
}

QString inWords(const AppendedLacksColumn& fact, const Wording& wording) {
    return wording.say(
        "%1 has no column like %2. If a step makes or changes that column, append before that step.",
        fact.file, quoted(fact.column));
}

QString inWords(const MatchCountName& fact, const Wording& wording) {
    return wording.say("rows in %1", fact.table);
}

} // namespace claimlens
