#include "engine/models/tree/pruning_trial.h"

#include "engine/models/cross_validation.h"
#include "engine/models/tree/tree_growth.h"

#include <algorithm>
#include <cmath>

namespace claimlens {

PruningTrial::PruningTrial(const TrainingSet& training, std::span<const PruningStep> steps,
                           std::uint32_t minLeaf, PruningLoss loss, const JobControl& job)
    : training_(training), penalties_{std::numeric_limits<double>::infinity()}, folds_(training.foldCount()) {
    for (std::size_t step = 1; step < steps.size(); ++step)
        penalties_.push_back(std::sqrt(steps[step - 1].penalty * steps[step].penalty));
    // Scores for each of thousands of steps would not fit in memory, so none are handed back.
    const auto fitFold = [&](const Fold& fold, std::size_t index, const JobControl& foldJob) {
        DecisionTree tree = growTree(fold.training, minLeaf, foldJob);
        findPruningSequence(tree, loss);
        foldJob.throwIfCancelled();
        folds_[index] = tryFold(fold, tree, loss);
        return std::vector<Scores>();
    };
    crossValidate(training, fitFold, {.candidates = 0}, job);
    std::erase_if(folds_, [](const FoldTree& fold) { return fold.heldOutRows.empty(); });
}

PruningTrial::FoldTree PruningTrial::tryFold(const Fold& fold, const DecisionTree& tree,
                                             PruningLoss loss) const {
    const std::size_t nodeCount = tree.nodes.size();
    const std::size_t classCount = training_.classCount();
    FoldTree kept{.parents = tree.parents(),
                  .firstSteps = std::vector<std::uint32_t>(nodeCount),
                  .probabilities = Scores::zeros(nodeCount, classCount),
                  .heldOutRows = fold.heldOutRows,
                  .heldOutLeaves = {},
                  .lossChanges = std::vector<double>(penalties_.size() + 1),
                  .squareChanges = std::vector<double>(penalties_.size() + 1)};

    std::vector<std::uint32_t> arrivals(nodeCount * classCount);
    for (std::size_t row = 0; row < fold.heldOutRows.size(); ++row) {
        kept.heldOutLeaves.push_back(tree.leafOf(fold.heldOut, row));
        ++arrivals[kept.heldOutLeaves.back() * classCount + fold.heldOutLabels[row]];
    }
    for (std::size_t index = nodeCount; index-- > 1;)
        for (std::size_t label = 0; label < classCount; ++label)
            arrivals[kept.parents[index] * classCount + label] += arrivals[index * classCount + label];

    for (std::size_t index = 0; index < nodeCount; ++index) {
        const TreeNode& node = tree.nodes[index];
        const std::span<double> probabilities = kept.probabilities.row(index);
        std::ranges::copy(tree.shares(index), probabilities.begin());
        correctPrior(probabilities, fold.training.priorFactors);

        // The node is a leaf from its first step until the one that splits it.
        const auto splitAt = static_cast<std::uint32_t>(
            std::ranges::upper_bound(penalties_, node.strength, std::greater{}) - penalties_.begin());
        if (!node.isLeaf())
            kept.firstSteps[node.left] = kept.firstSteps[node.right()] = splitAt;
        if (kept.firstSteps[index] == splitAt)
            continue;
        for (std::size_t label = 0; label < classCount; ++label) {
            const double each = lossOfRow(probabilities, label, loss);
            const double sum = each * arrivals[index * classCount + label];
            kept.lossChanges[kept.firstSteps[index]] += sum;
            kept.lossChanges[splitAt] -= sum;
            kept.squareChanges[kept.firstSteps[index]] += sum * each;
            kept.squareChanges[splitAt] -= sum * each;
        }
    }
    return kept;
}

void PruningTrial::recordLosses(std::span<PruningStep> steps) const {
    double rows = 0;
    for (const FoldTree& fold : folds_)
        rows += static_cast<double>(fold.heldOutRows.size());
    double sum = 0;
    double squares = 0;
    for (std::size_t step = 0; rows > 0 && step < steps.size(); ++step) {
        for (const FoldTree& fold : folds_) {
            sum += fold.lossChanges[step];
            squares += fold.squareChanges[step];
        }
        steps[step].heldOutLoss = std::max(0.0, sum / rows);
        steps[step].standardError = std::sqrt(std::max(0.0, squares - sum * sum / rows)) / rows;
    }
}

HeldOutScores PruningTrial::scoresAt(std::size_t step) const {
    std::vector<std::span<const double>> byRow(training_.rowCount());
    for (const FoldTree& fold : folds_) {
        for (std::size_t place = 0; place < fold.heldOutRows.size(); ++place) {
            std::uint32_t node = fold.heldOutLeaves[place];
            while (fold.firstSteps[node] > step)
                node = fold.parents[node];
            byRow[fold.heldOutRows[place]] = fold.probabilities.row(node);
        }
    }

    // Held-out scores are raw, as the final tree's are.
    std::vector<double> uncorrection = training_.whole().priorFactors;
    for (double& factor : uncorrection)
        factor = 1 / factor;
    HeldOutScores heldOut{.scores = Scores::zeros(0, training_.classCount())};
    for (RowIndex row = 0; row < byRow.size(); ++row) {
        if (byRow[row].empty())
            continue;
        heldOut.scores.values.insert(heldOut.scores.values.end(), byRow[row].begin(), byRow[row].end());
        correctPrior(heldOut.scores.row(heldOut.rows.size()), uncorrection);
        heldOut.rows.push_back(row);
    }
    return heldOut;
}

} // namespace claimlens
