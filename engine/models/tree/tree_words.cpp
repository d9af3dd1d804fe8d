#include "engine/core/text.h"
#include "engine/models/tree/tree_facts.h"

namespace claimlens {

QString inWords(const TreeSummary& fact, const Wording& /*wording*/) {
    QString text = counted(fact.leaves, "leaf", "leaves");
    if (fact.leaves < fact.grownLeaves)
        text += ", pruned from " + formatCount(fact.grownLeaves);
    if (fact.smoothing > 0 && fact.leaves > 1)
        text += ", leaf smoothing " + formatCount(fact.smoothing);
    return text;
}

QString inWords(const TunedLeafCount& /*fact*/, const Wording& /*wording*/) {
    return "Leaves";
}

QString inWords(const TreeFoundNoSplit& /*fact*/, const Wording& wording) {
    return wording.say("The tree has no splits, so every {claim} gets the same score. No split separates the "
                       "classes and leaves enough rows on both sides.");
}

QString inWords(const TreePrunedToRoot& fact, const Wording& wording) {
    QString text = wording.say("Pruning left no splits, so every {claim} gets the same score.");
    if (fact.wasOnErrorRate)
        text += " Pruning on Brier score suits a rare outcome better than pruning on error rate.";
    return text;
}

} // namespace claimlens
