#include "engine/core/text.h"
#include "engine/models/calibration/calibration.h"
#include "engine/models/learners.h"
#include "engine/models/shared_facts.h"
#include "engine/models/trees/pruning.h"

namespace claimlens {

QString inWords(const JudgedRows& rows, const Wording& wording) {
    const bool isValidation = rows.kind == JudgedRows::Kind::Validation;
    QString judged = isValidation ? wording.counted(rows.available, "validation")
                                  : counted(rows.available, "training row");
    if (rows.judged < rows.available)
        judged = formatCount(rows.judged) + " of the " + judged;
    if (isValidation)
        return wording.say("Measured on %1.", judged);
    if (rows.kind == JudgedRows::Kind::Training)
        return wording.say("Measured on %1, which the model has seen, so these are training figures.",
                           judged);
    if (rows.kind == JudgedRows::Kind::BoostedInFolds)
        return wording.say("Measured on %1, each scored by a boosted model that did not see it.", judged);
    if (rows.kind == JudgedRows::Kind::OutOfBag)
        return wording.say("Measured on %1, each scored by the trees that did not see it (out of bag).",
                           judged);
    return wording.say(
        "Measured on %1, by cross-validating a forest of %2. With groups, time order or resampling, "
        "out-of-bag scores would look too good.",
        judged, counted(rows.foldTrees, "tree"));
}

QString inWords(const UnknownLearner& fact, const Wording& wording) {
    constexpr qsizetype mostNamed = 20;
    return wording.say("There is no model named %1. The models are %2.", quoted(fact.name),
                       listed(fact.known, mostNamed));
}

QString inWords(const CalibrationNeedsBothOutcomes& /*fact*/, const Wording& /*wording*/) {
    return "A score can be turned into probabilities only with training rows of both outcomes.";
}

QString inWords(PruningLoss loss, const Wording& /*wording*/) {
    return loss == PruningLoss::Brier ? "Brier score" : "error rate";
}

QString inWords(const TuningMeasure& fact, const Wording& /*wording*/) {
    switch (fact.kind) {
    case TuningMeasure::Kind::OutOfBagAuc:
        return "Out-of-bag AUC";
    case TuningMeasure::Kind::LeaveOneOutAuc:
        return "Leave-one-out AUC";
    case TuningMeasure::Kind::FoldAuc:
        return "Cross-validated AUC";
    case TuningMeasure::Kind::FoldBrierScore:
        return "Cross-validated Brier score";
    case TuningMeasure::Kind::FoldLogLoss:
        return "Cross-validated log loss";
    case TuningMeasure::Kind::FoldErrorRate:
        break;
    }
    return "Cross-validated error rate";
}

QString inWords(const HeldOutScoresSampled& fact, const Wording& wording) {
    return wording.say("To save time, cross-validation scored a sample of %1.",
                       counted(fact.rows, "training row"));
}

} // namespace claimlens
