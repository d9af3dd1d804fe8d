#include "engine/core/text.h"
#include "engine/models/forest/forest_facts.h"

namespace claimlens {

QString inWords(const ForestSummary& fact, const Wording& wording) {
    return wording.say("%1, leaves of %2 or more", counted(fact.trees, "tree"), formatCount(fact.minLeaf));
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
    return "The leaf size was not tuned, because the held-out rows are not of two classes.";
}

QString inWords(const LeafSizeTunedOnSample& fact, const Wording& wording) {
    return wording.say("The leaf size was chosen by scoring a sample of %1.",
                       counted(fact.rows, "training row"));
}

QString inWords(const FewerPredictorsThanAsked& fact, const Wording& wording) {
    return wording.say("Each split chose among all %1, as there are not %2.",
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
