#include "engine/models/tree/pruning_trial.h"

#include "engine/models/cross_validation.h"
#include "engine/models/tree/tree_growth.h"

#include <algorithm>
#include <cmath>

namespace claimlens {

PruningTrial::PruningTrial(const TrainingSet& training, std::vector<PruningStep> steps, TrialOptions options,
                           const JobControl& job)
    : training_(training), steps_(std::move(steps)),
      options_(std::move(options)), penalties_{std::numeric_limits<double>::infinity()},
      folds_(training.foldCount()) {
    for (std::size_t step = 1; step < steps_.size(); ++step)
        penalties_.push_back(std::sqrt(steps_[step - 1].penalty * steps_[step].penalty));
    // Scores for each of thousands of steps would not fit in memory, so none are handed back.
    const auto fitFold = [&](const Fold& fold, std::size_t index, const JobControl& foldJob) {
        DecisionTree tree = growTree(fold.training, options_.minLeaf, foldJob);
        findPruningSequence(tree, options_.loss);
        foldJob.throwIfCancelled();
        folds_[index] = tryFold(fold, std::move(tree));
        return std::vector<Scores>();
    };
    crossValidate(training, fitFold, {.candidates = 0}, job);
    std::erase_if(folds_, [](const FoldTree& fold) { return fold.heldOutRows.empty(); });
}

PruningTrial::FoldTree PruningTrial::tryFold(const Fold& fold, DecisionTree tree) const {
    const std::size_t nodeCount = tree.nodes.size();
    const std::size_t classCount = training_.classCount();
    FoldTree kept{tree.parents(), std::vector<std::uint32_t>(nodeCount), fold.heldOutRows,
                  tree.leavesOf(fold.heldOut)};

    std::vector<std::uint32_t> arrivals(nodeCount * classCount);
    for (std::size_t row = 0; row < fold.heldOutRows.size(); ++row)
        ++arrivals[kept.heldOutLeaves[row] * classCount + fold.heldOutLabels[row]];
    for (std::size_t index = nodeCount; index-- > 1;)
        for (std::size_t label = 0; label < classCount; ++label)
            arrivals[kept.parents[index] * classCount + label] += arrivals[index * classCount + label];

    // A node is a leaf from its first step until the one that splits it.
    std::vector<std::uint32_t> splitSteps(nodeCount);
    for (std::size_t index = 0; index < nodeCount; ++index) {
        splitSteps[index] = static_cast<std::uint32_t>(
            std::ranges::upper_bound(penalties_, tree.nodes[index].strength, std::greater{}) -
            penalties_.begin());
        kept.firstSteps[index] = index == 0 ? 0 : splitSteps[kept.parents[index]];
    }

    for (const std::uint32_t smoothing : options_.smoothings) {
        tree.smoothing = smoothing;
        const std::vector<double> unchanged(penalties_.size() + 1);
        Smoothed smoothed{tree.nodeScores(), unchanged, unchanged};
        for (std::size_t index = 0; index < nodeCount; ++index) {
            const std::span<double> probabilities = smoothed.probabilities.row(index);
            correctPrior(probabilities, fold.training.priorFactors);
            for (std::size_t label = 0; label < classCount && kept.firstSteps[index] < splitSteps[index];
                 ++label) {
                const double each = lossOfRow(probabilities, label, options_.loss);
                const double sum = each * arrivals[index * classCount + label];
                smoothed.lossChanges[kept.firstSteps[index]] += sum;
                smoothed.lossChanges[splitSteps[index]] -= sum;
                smoothed.squareChanges[kept.firstSteps[index]] += sum * each;
                smoothed.squareChanges[splitSteps[index]] -= sum * each;
            }
        }
        kept.candidates.push_back(std::move(smoothed));
    }
    return kept;
}

std::vector<PruningStep> PruningTrial::stepsWithLosses(std::size_t candidate) const {
    std::vector<PruningStep> steps = steps_;
    double rows = 0;
    for (const FoldTree& fold : folds_)
        rows += static_cast<double>(fold.heldOutRows.size());
    double sum = 0;
    double squares = 0;
    for (std::size_t step = 0; rows > 0 && step < steps.size(); ++step) {
        for (const FoldTree& fold : folds_) {
            sum += fold.candidates[candidate].lossChanges[step];
            squares += fold.candidates[candidate].squareChanges[step];
        }
        steps[step].heldOutLoss = std::max(0.0, sum / rows);
        steps[step].standardError = std::sqrt(std::max(0.0, squares - sum * sum / rows)) / rows;
    }
    return steps;
}

HeldOutScores PruningTrial::scoresAt(std::size_t candidate, std::size_t step) const {
    std::vector<std::span<const double>> byRow(training_.rowCount());
    for (const FoldTree& fold : folds_) {
        for (std::size_t place = 0; place < fold.heldOutRows.size(); ++place) {
            std::uint32_t node = fold.heldOutLeaves[place];
            while (fold.firstSteps[node] > step)
                node = fold.parents[node];
            byRow[fold.heldOutRows[place]] = fold.candidates[candidate].probabilities.row(node);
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
