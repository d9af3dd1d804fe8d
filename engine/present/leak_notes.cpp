#include "engine/present/leak_notes.h"

#include "engine/core/text.h"

#include <algorithm>

namespace claimlens {
namespace {

QString whatOnlyTheClassHas(const LeakSign& sign) {
    if (sign.kind == LeakSign::Kind::OneValue)
        return sign.value.isEmpty() ? "is empty" : "is " + sign.value;
    if (sign.kind == LeakSign::Kind::AllButOneValue)
        return sign.value.isEmpty() ? "has a value" : "differs from " + sign.value;
    return "takes certain values";
}

QString leakEvidence(const QString& name, const ColumnUse& use, const Outcome& outcome) {
    if (!use.sign)
        return QString("%1 predicts the outcome unusually well by itself (AUC %2)")
            .arg(quoted(name), formatFixed(use.aloneAuc.value_or(0), 3));
    const LeakSign& sign = *use.sign;
    const QString rows = outcome.isBinary() ? QString(sign.label == 1 ? "positive rows" : "negative rows")
                                            : quoted(outcome.classNames.value(sign.label)) + " rows";
    if (sign.kind == LeakSign::Kind::SomeWords) {
        QStringList phrases;
        for (const QString& phrase : sign.value.split(','))
            phrases << quoted(phrase);
        return QString("The %1 (%2) are in %3 of the %4 and in almost no others")
            .arg(name, listed(phrases, 3), formatPercent(sign.strength, 0), rows);
    }
    if (sign.kind == LeakSign::Kind::RanksClass)
        return QString("%1 tells the %2 from the rest by itself (AUC %3)")
            .arg(quoted(name), rows, formatFixed(sign.strength, 3));
    return QString("%1 %2 in %3 of the %4 and in almost no others")
        .arg(quoted(name), whatOnlyTheClassHas(sign), formatPercent(sign.strength, 0), rows);
}

/// A stray match or two, as postcodes have, could not move a figure. And where the people have been found,
/// they are described with the split.
bool mayNamePeople(const ColumnUse& use, const StudyPlan& plan) {
    constexpr double leastShareOfHeldOut = 0.02;
    constexpr std::uint64_t fewestValues = 3;
    const auto heldOut = static_cast<double>(plan.split.validation.size() + plan.split.test.size());
    return plan.dependence.people.isEmpty() && use.valuesOnBothSides >= fewestValues &&
           static_cast<double>(use.valuesOnBothSides) >= leastShareOfHeldOut * heldOut;
}

QString leakSentence(const QString& name, const ColumnUse& use, const StudyPlan& plan) {
    if (mayNamePeople(use, plan))
        return QString("%1 has %2 both in training and outside it. If it names a person or a policy, split "
                       "by it, so that models are judged on people that they have not seen.")
            .arg(quoted(name), counted(use.valuesOnBothSides, "value"));
    if (!use.madeFromLate.isEmpty() && use.role == Role::Afterwards)
        return QString("%1 is made from %2, so it too is known only afterwards.")
            .arg(quoted(name), quoted(use.madeFromLate));
    if (use.makesOutcome && use.role == Role::Afterwards)
        return QString("The outcome is made from %1, so that is marked as known only afterwards.")
            .arg(quoted(name));
    if (use.sign && use.sign->kind == LeakSign::Kind::SomeWords)
        return leakEvidence(name, use, plan.outcome) +
               (use.role == Role::Afterwards
                    ? ", so the models read the text without them."
                    : ". They stay in: check that they are written before the decision.");
    if (use.givesOutcomeAway && use.role == Role::Afterwards)
        return leakEvidence(name, use, plan.outcome) + ", so it is marked as known only afterwards.";
    if (use.isSuspect())
        return leakEvidence(name, use, plan.outcome) +
               ". It stays in: check that it is known when the decision is made.";
    return {};
}

} // namespace

std::vector<LeakNote> leakNotes(const StudyPlan& plan) {
    std::vector<LeakNote> notes;
    const auto consider = [&](const QString& name, const ColumnUse& use, bool isDerived) {
        if (const QString text = leakSentence(name, use, plan); !text.isEmpty())
            notes.push_back({name, use, isDerived, text, mayNamePeople(use, plan)});
    };
    for (std::size_t index = 0; index < plan.uses.size(); ++index)
        consider(plan.table.column(index).name(), plan.uses[index], false);
    for (const DerivedUse& derived : plan.derivedUses)
        consider(derived.name, derived.use, true);
    // One that is put back keeps its place, so that its button does not move from under the pointer.
    std::stable_partition(notes.begin(), notes.end(),
                          [](const LeakNote& note) { return note.use.givesOutcomeAway; });
    return notes;
}

QStringList describeLeaks(const StudyPlan& plan) {
    QStringList sentences;
    for (const LeakNote& note : leakNotes(plan))
        sentences << note.text;
    return sentences;
}

} // namespace claimlens
