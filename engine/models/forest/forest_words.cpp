#include "engine/core/text.h"
#include "engine/models/forest/forest_facts.h"

namespace claimlens {

QString inWords(const ForestSummary& fact, const Wording& wording) {
    return wording.say("%1, at least %2 in a leaf", counted(fact.trees, "tree"),
                       counted(fact.minLeaf, "row"));
}

QString inWords(const TunedLeafSize& /*fact*/, const Wording& /*wording*/) {
    return "Smallest leaf";
}

QString inWords(const ProjectedForestAuc& fact, const Wording& wording) {
    return wording.say(fact.isOutOfBag ? "Out-of-bag AUC, estimated for %1"
                                       : "Cross-validated AUC, estimated for %1",
                       counted(fact.trees, "tree"));
}

QString inWords(const LeafSizeUntuned& /*fact*/, const Wording& /*wording*/) {
    return "The leaf size was not tuned, because the held-out rows all have the same outcome.";
}

QString inWords(const LeafSizeTunedOnSample& fact, const Wording& wording) {
    return wording.say("The leaf size was chosen by scoring a sample of %1.",
                       counted(fact.rows, "training row"));
}

QString inWords(const FewerPredictorsThanAsked& fact, const Wording& wording) {
    return wording.say("There are only %1, so each split chose among them all and not among %2.",
                       counted(fact.available, "predictor"), formatCount(fact.asked));
}

QString inWords(const ForestFoundNoSplit& /*fact*/, const Wording& wording) {
    return wording.say("No tree has a split, so every {claim} gets the same score. No split separates the "
                       "classes and leaves enough rows on both sides.");
}

QString inWords(const ForestOfOtherRows& /*fact*/, const Wording& /*wording*/) {
    return "The forest was not fitted to these training rows. Train it again.";
}

} // namespace claimlens
