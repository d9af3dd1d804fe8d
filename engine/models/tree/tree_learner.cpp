#include "engine/models/tree/tree_learner.h"

#include "engine/core/text.h"
#include "engine/models/tree/pruning_trial.h"
#include "engine/models/tree/tree_growth.h"
#include "engine/models/tree/tree_model.h"

#include <algorithm>

namespace claimlens {

const SettingSpec treeMinLeafSetting{.key = "tree.min_leaf",
                                     .label = "Smallest leaf",
                                     .help =
                                         "No split may leave fewer training rows than this on either side.",
                                     .kind = SettingSpec::Kind::Integer,
                                     .defaultValue = "5",
                                     .minimum = 1,
                                     .maximum = 1'000'000};

const SettingSpec treePruneSetting{
    .key = "tree.prune",
    .label = "Prune on",
    .help = "What cross-validation minimises; on a rare outcome, error rate often leaves no split at all.",
    .kind = SettingSpec::Kind::Choice,
    .defaultValue = "brier",
    .choices = {{"brier", "Brier score"}, {"error", "Error rate"}, {"off", "Do not prune"}}};

const SettingSpec treeOneStandardErrorSetting{
    .key = "tree.one_se",
    .label = "One-standard-error rule",
    .help = "Takes the smallest tree that is within one standard error of the best, instead of the best.",
    .kind = SettingSpec::Kind::Switch,
    .defaultValue = "off"};

const SettingSpec treeLeavesSetting{
    .key = "tree.leaves",
    .label = "Most leaves",
    .help = "Prunes the tree to at most this many leaves; on auto, cross-validation chooses.",
    .kind = SettingSpec::Kind::AutoInteger,
    .defaultValue = "auto",
    .minimum = 1,
    .maximum = 1'000'000};

namespace {

enum class PruneChoice { Brier, Error, Off };

/// The smallest tree whose held-out loss is the least, or within a standard error of it.
std::size_t bestStep(std::span<const PruningStep> steps, bool withinStandardError) {
    const auto lossOf = [](const PruningStep& step) { return step.heldOutLoss.value_or(0); };
    const PruningStep& best = *std::ranges::min_element(steps, {}, lossOf);
    const double limit = lossOf(best) + (withinStandardError ? best.standardError : 0) + 1e-12;
    return std::ranges::find_if(steps, [&](const PruningStep& step) { return lossOf(step) <= limit; }) -
           steps.begin();
}

std::size_t largestStepWithin(std::span<const PruningStep> steps, std::uint32_t leaves) {
    return std::ranges::upper_bound(steps, leaves, {}, &PruningStep::leaves) - steps.begin() - 1;
}

std::optional<TuningCurve> pruningCurve(const TreeModel& model) {
    TuningCurve curve{.parameter = "Leaves",
                      .measure = "Cross-validated " + lossName(model.loss()),
                      .chosen = static_cast<std::uint32_t>(model.chosenStep())};
    for (const PruningStep& step : model.steps()) {
        if (!step.heldOutLoss)
            return std::nullopt;
        curve.candidates.push_back(step.leaves);
        curve.results.push_back(*step.heldOutLoss);
    }
    return curve;
}

QStringList treeNotes(const TreeModel& model, std::size_t grownLeaves, bool isTuned) {
    if (grownLeaves == 1)
        return {"The tree has no splits, so every claim gets the same score. No split separates the classes "
                "and leaves enough rows on both sides."};
    if (model.tree().leafCount() > 1 || !isTuned)
        return {};
    QString note = "Pruning left no splits, so every claim gets the same score.";
    if (model.loss() == PruningLoss::Error)
        note += " Pruning on Brier score suits a rare outcome better than pruning on error rate.";
    return {note};
}

Fit fitTree(const FitRequest& request) {
    const Settings& settings = request.settings;
    const auto minLeaf = static_cast<std::uint32_t>(settings.integer(treeMinLeafSetting));
    const auto prune = settings.choice<PruneChoice>(treePruneSetting);
    const PruningLoss loss = prune == PruneChoice::Error ? PruningLoss::Error : PruningLoss::Brier;
    const std::optional<int> mostLeaves = settings.fixedInteger(treeLeavesSetting);
    const bool isTuned = prune != PruneChoice::Off && !mostLeaves;
    const bool usesFolds = isTuned || request.wantsHeldOutScores;
    const double growing = usesFolds ? 1 / static_cast<double>(request.training.foldCount() + 1) : 1;

    DecisionTree grown = growTree(request.training.whole(), minLeaf, request.job.part(0, growing));
    std::vector<PruningStep> steps = findPruningSequence(grown, loss);
    std::size_t chosen = mostLeaves ? largestStepWithin(steps, *mostLeaves) : steps.size() - 1;

    Fit fit{};
    if (usesFolds) {
        const PruningTrial trial(request.training, steps, minLeaf, loss, request.job.part(growing, 1));
        if (isTuned) {
            trial.recordLosses(steps);
            chosen = bestStep(steps, settings.isOn(treeOneStandardErrorSetting));
        }
        fit.heldOut = trial.scoresAt(chosen);
    }

    const auto model = std::make_shared<TreeModel>(grown, std::move(steps), chosen, loss);
    fit.model = model;
    fit.tuning = pruningCurve(*model);
    const std::size_t leaves = model->tree().leafCount();
    fit.summary =
        counted(leaves, "leaf", "leaves") +
        (leaves < grown.leafCount() ? ", pruned from " + formatCount(grown.leafCount()) : QString());
    fit.notes = treeNotes(*model, grown.leafCount(), isTuned);
    request.job.advanceTo(1);
    return fit;
}

} // namespace

Learner treeLearner() {
    return {.name = "tree",
            .title = "Tree",
            .settings = {&treeMinLeafSetting, &treePruneSetting, &treeOneStandardErrorSetting,
                         &treeLeavesSetting},
            .fit = fitTree,
            .load = TreeModel::load};
}

} // namespace claimlens
