#pragma once

#include "engine/core/wording.h"
#include "engine/models/trees/decision_tree.h"

#include <array>
#include <optional>

namespace claimlens {

enum class PruningLoss : std::uint8_t {
    /// Half the squared error summed over classes, which with two classes is the usual Brier score.
    Brier,
    /// The share of rows outside the most probable class.
    Error,
};

constexpr auto savedNames(PruningLoss) {
    return std::array{"brier", "error"};
}

/// "Brier score" or "error rate".
QString inWords(PruningLoss loss, const Wording& wording);

/// The loss of giving these probabilities to one row of class `label`.
double lossOfRow(std::span<const double> probabilities, std::size_t label, PruningLoss loss);

/// One subtree of the pruning sequence.
struct PruningStep {
    /// The least penalty for a leaf at which this subtree is the best, in units of mean loss.
    double penalty = 0;
    std::uint32_t leaves = 1;
    double trainingLoss = 0;
    /// Absent where the size was not tuned.
    std::optional<double> heldOutLoss{};
    double standardError = 0;

    bool operator==(const PruningStep&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("penalty", self.penalty);
        archive("leaves", self.leaves);
        archive("trainingLoss", self.trainingLoss);
        archive("heldOutLoss", self.heldOutLoss);
        archive("standardError", self.standardError);
    }
};

/// Cost-complexity pruning. Sets the strength of every split, and returns the sequence of best subtrees from
/// the root alone up to the one for no penalty.
std::vector<PruningStep> findPruningSequence(DecisionTree& tree, PruningLoss loss);

} // namespace claimlens
