#include "engine/core/text.h"
#include "engine/models/boosting/boost_facts.h"

namespace claimlens {

QString inWords(const BoostSummary& fact, const Wording& wording) {
    QString text = wording.say(
        "%1 of up to %2 leaves%3, learning rate %4", counted(fact.rounds, "tree"), formatCount(fact.leaves),
        QString(fact.hasTreesForEachClass ? " for each class" : ""), QString::number(fact.rate, 'g', 3));
    if (!fact.rising.isEmpty())
        text += "; only rises with " + fact.rising.join(", ");
    if (!fact.falling.isEmpty())
        text += "; only falls with " + fact.falling.join(", ");
    return text;
}

QString inWords(const TunedBoostLeaves& /*fact*/, const Wording& /*wording*/) {
    return "Leaves in a tree";
}

QString inWords(const BoostRanOutOfRounds& /*fact*/, const Wording& /*wording*/) {
    return "Boosting was still improving when tuning reached its limit of trees. To go further, set more "
           "trees or a "
           "higher learning rate.";
}

QString inWords(const BoostFoundNoSplit& /*fact*/, const Wording& wording) {
    return wording.say("No tree has a split, so every {claim} gets the same score. Boosting needs at least a "
                       "few training rows of each class on both sides of a split.");
}

QString inWords(const RefusedTrend& fact, const Wording& wording) {
    QString why;
    switch (fact.reason) {
    case RefusedTrend::Reason::NoSuchPredictor:
        why = "it is not one of the predictors";
        break;
    case RefusedTrend::Reason::NotANumber:
        why = "it is a category, whose levels have no order";
        break;
    case RefusedTrend::Reason::BothWays:
        why = "it is listed under both";
        break;
    case RefusedTrend::Reason::ManyClasses:
        why = "the outcome has more than two classes";
        break;
    }
    return wording.say("Boosting cannot make risk only rise or only fall with %1, because %2. Change "
                       "boost.rising or boost.falling, under Boosting in Setup.",
                       quoted(fact.predictor), why);
}

} // namespace claimlens
