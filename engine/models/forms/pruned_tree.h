#pragma once

#include "engine/core/settings.h"
#include "engine/models/trees/pruning.h"

namespace claimlens {

/// One tree, with the pruning sequence that it was chosen from.
class PrunedTree {
public:
    virtual ~PrunedTree() = default;

    /// The tree that scores.
    virtual const DecisionTree& tree() const = 0;

    /// From the root alone to the largest tree.
    virtual const std::vector<PruningStep>& steps() const = 0;
    virtual std::size_t chosenStep() const = 0;
    virtual PruningLoss loss() const = 0;
    /// Any tree of the sequence, without refitting.
    virtual DecisionTree treeAt(std::size_t step) const = 0;
    /// Set to a step's number of leaves, it makes the next training give that step's tree.
    virtual const SettingSpec& sizeSetting() const = 0;
};

} // namespace claimlens
