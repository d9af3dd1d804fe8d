#include "engine/present/outcome_words.h"

#include "engine/core/text.h"
#include "engine/core/typed_number.h"

#include <algorithm>

namespace claimlens {

QString describeOutcome(const Outcome& outcome) {
    const auto known = static_cast<double>(outcome.labels.size() - outcome.missingCount);
    // A bare 1 or 0 among counts would read as one more of them.
    const auto nameOf = [](const QString& name) { return readingsOf(name).empty() ? name : "Value " + name; };
    QStringList parts;
    for (qsizetype index = 0; index < outcome.classNames.size(); ++index)
        parts << QString("%1: %2 (%3)")
                     .arg(nameOf(outcome.classNames[index]), formatCount(outcome.classCounts[index]),
                          formatPercent(static_cast<double>(outcome.classCounts[index]) / known));
    if (outcome.isBinary())
        std::ranges::reverse(parts);
    if (outcome.undecidedCount > 0)
        parts << QString("Left out as undecided (%1): %2")
                     .arg(listed(outcome.undecided), counted(outcome.undecidedCount, "row"));
    if (outcome.missingCount > outcome.undecidedCount)
        parts << "Left out with no outcome: " + counted(outcome.missingCount - outcome.undecidedCount, "row");
    return parts.join(". ") + '.';
}

QString inWords(const ClassLabel& fact, const Wording& /*wording*/) {
    using Kind = ClassLabel::Kind;
    return (fact.kind == Kind::UpTo ? "Up to " : fact.kind == Kind::Above ? "Above " : "Not ") + fact.what;
}

QString inWords(const OutcomeLabel& fact, const Wording& /*wording*/) {
    return fact.column + (fact.kind == OutcomeDefinition::Kind::Above ? " above " : " = ") + fact.what;
}

QString inWords(const OutcomeProblem& fact, const Wording& wording) {
    using Kind = OutcomeProblem::Kind;
    constexpr qsizetype mostListed = 12;
    const QString column = quoted(fact.column);
    const QString values = listed(fact.values, mostListed);
    switch (fact.kind) {
    case Kind::NoColumn:
        return "Choose the column that holds the outcome.";
    case Kind::NoPositive:
        return wording.say(
            "Choose which value of %1 counts as positive: the one to look for. Its values are %2.", column,
            values);
    case Kind::NotNumbers:
        return wording.say("%1 is a %2, and only a number can be above an amount.", column, fact.value);
    case Kind::UnknownValue:
        return wording.say("%1 never has the value %2. Its values are %3.", column, quoted(fact.value),
                           values);
    case Kind::TooManyClasses:
        return wording.say("%1 has %2 different values, and an outcome can have at most %3 classes. Give its "
                           "positive value, or an amount that positives are above.",
                           column, formatCount(fact.count), formatCount(maxClasses));
    case Kind::Empty:
        return wording.say("%1 is empty in every row, so it cannot be the outcome.", column);
    case Kind::OnlyUndecidedLeft:
        return wording.say("%1 has no negatives, since its other rows are undecided (%2). If they are "
                           "negatives, say so: tick the box in Setup, or give --negative.",
                           column, values);
    case Kind::OneClass:
        break;
    }
    return wording.say("The outcome has only one class: %1 is %2 in all %3. A model needs two.", column,
                       quoted(fact.value), counted(fact.count, "row"));
}

} // namespace claimlens
