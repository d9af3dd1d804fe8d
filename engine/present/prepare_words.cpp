#include "engine/core/text.h"
#include "engine/study/study_plan.h"

namespace claimlens {

QString roleName(Role role) {
    static const QStringList names{"Predictor",
                                   "Known only afterwards",
                                   "Identifier",
                                   "Left out",
                                   "Score from elsewhere",
                                   "Free text",
                                   "Outcome",
                                   "Split",
                                   "Constant",
                                   "Date, left out"};
    return names.value(static_cast<int>(role));
}

QString inWords(const TextNeedsWords& fact, const Wording& /*wording*/) {
    return QString("%1 holds %2s, so it cannot be read as free text.")
        .arg(quoted(fact.column), typeName(fact.type));
}

QString inWords(SplitFault fact, const Wording& /*wording*/) {
    switch (fact) {
    case SplitFault::NoColumnChosen:
        return "Choose the column to split by (split.column).";
    case SplitFault::ColumnIsOutcome:
        return "The outcome's column cannot also be the one to split by.";
    case SplitFault::NoTrainingRows:
        break;
    }
    return "This split leaves no rows for training.";
}

QString inWords(const SharesLeaveNoTraining& fact, const Wording& wording) {
    return wording.say("Validation (%1%) and test (%2%) leave no rows for training.",
                       formatCount(fact.validationPercent), formatCount(fact.testPercent));
}

QString inWords(const TimeIsCategory& fact, const Wording& wording) {
    return wording.say("A split by time needs dates or numbers, and %1 is a category.", quoted(fact.column));
}

QString inWords(const UnknownPart& fact, const Wording& wording) {
    return wording.say("The split column %1 holds %2 in row %3. It takes train, validation or test.",
                       quoted(fact.column), fact.text.isEmpty() ? "nothing" : quoted(fact.text),
                       formatCount(fact.row + 1));
}

QString inWords(const NoValidationRows& fact, const Wording& wording) {
    return wording.say("This split of %1 leaves none for validation.", counted(fact.rowCount, "row"));
}

QString inWords(const OneClassInTraining& fact, const Wording& wording) {
    return wording.say("The training rows have only one class: all %1 are %2. A model needs two.",
                       formatCount(fact.rowCount), quoted(fact.className));
}

QString inWords(const GapNeedsDates& fact, const Wording& wording) {
    return wording.say("Days between two columns needs dates, and %1 is a %2.", quoted(fact.column),
                       typeName(fact.type));
}

QString inWords(const GapFromLateDate& fact, const Wording& wording) {
    return wording.say("%1 is known only afterwards, so no predictor can be made from it.",
                       quoted(fact.column));
}

QString inWords(const MiswrittenGap& fact, const Wording& wording) {
    return wording.say("Days between dates (%1) are written from..to, not %2.", dateGapsSetting.key,
                       quoted(fact.text));
}

QString inWords(const PredictorChangedType& fact, const Wording& wording) {
    return wording.say("%1 was %2 in training, and is not here.", quoted(fact.name),
                       fact.wasCategory ? "a category" : "a number");
}

QString inWords(PlanFault /*fact*/, const Wording& /*wording*/) {
    return "Choose at least one model, or mark a column as a score from elsewhere.";
}

QString inWords(const NoPredictorLeft& fact, const Wording& wording) {
    QStringList reasons;
    for (const auto& [name, role] : fact.columns)
        reasons << QString("%1 (%2)").arg(name, roleName(role).toLower());
    return wording.say("No column is left to predict from: %1.", listed(reasons, 12));
}

} // namespace claimlens
