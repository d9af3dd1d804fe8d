#include "engine/models/tree/tree_learner.h"

#include "engine/models/shared_facts.h"
#include "engine/models/tree/pruning_trial.h"
#include "engine/models/tree/tree_facts.h"
#include "engine/models/tree/tree_growth.h"
#include "engine/models/tree/tree_model.h"

#include <algorithm>
#include <cmath>

namespace claimlens {

const SettingSpec treeMinLeafSetting{.key = "tree.min_leaf",
                                     .label = "Smallest leaf",
                                     .help = "The fewest training rows that a leaf may have; on auto, from 1 "
                                             "in a tiny table to 20 in a large one.",
                                     .kind = SettingSpec::Kind::AutoInteger,
                                     .defaultValue = "auto",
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

const SettingSpec treeSmoothingSetting{
    .key = "tree.smoothing",
    .label = "Leaf smoothing",
    .help = "Steadies small leaves by mixing in this many imaginary rows at the rate of the branch above; on "
            "auto, it is tuned when pruning on Brier score and is otherwise 0.",
    .kind = SettingSpec::Kind::AutoInteger,
    .defaultValue = "auto",
    .minimum = 0,
    .maximum = 10'000};

namespace {

enum class PruneChoice { Brier, Error, Off };

TrialOptions trialOptions(const Settings& settings, std::size_t rowCount, bool isTuned) {
    constexpr int largestAutoLeaf = 20;
    constexpr double shareOfRoot = 0.25;
    const int leafForSize = std::clamp(
        static_cast<int>(shareOfRoot * std::sqrt(static_cast<double>(rowCount))), 1, largestAutoLeaf);
    TrialOptions options{
        static_cast<std::uint32_t>(settings.fixedInteger(treeMinLeafSetting).value_or(leafForSize)),
        settings.choice<PruneChoice>(treePruneSetting) == PruneChoice::Error ? PruningLoss::Error
                                                                             : PruningLoss::Brier};
    if (const std::optional<int> smoothing = settings.fixedInteger(treeSmoothingSetting))
        options.smoothings = {static_cast<std::uint32_t>(*smoothing)};
    else if (isTuned && options.loss == PruningLoss::Brier)
        options.smoothings = {0, 10, 60};
    return options;
}

double heldOutLossOf(const PruningStep& step) {
    return step.heldOutLoss.value_or(0);
}

/// Losses that are closer than this differ only by rounding.
constexpr double lossTolerance = 1e-12;

/// The first amount of smoothing with which some step has the least held-out loss.
std::size_t bestCandidate(const PruningTrial& trial, std::size_t candidates) {
    std::size_t best = 0;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t candidate = 0; candidate < candidates; ++candidate) {
        const double loss =
            heldOutLossOf(std::ranges::min(trial.stepsWithLosses(candidate), {}, heldOutLossOf));
        if (loss < least - lossTolerance) {
            best = candidate;
            least = loss;
        }
    }
    return best;
}

/// The smallest tree whose held-out loss is the least, or within a standard error of it.
std::size_t bestStep(std::span<const PruningStep> steps, bool withinStandardError) {
    const PruningStep& best = *std::ranges::min_element(steps, {}, heldOutLossOf);
    const double limit = heldOutLossOf(best) + (withinStandardError ? best.standardError : 0) + lossTolerance;
    return std::ranges::find_if(steps,
                                [&](const PruningStep& step) { return heldOutLossOf(step) <= limit; }) -
           steps.begin();
}

std::size_t largestStepWithin(std::span<const PruningStep> steps, std::uint32_t leaves) {
    return std::ranges::upper_bound(steps, leaves, {}, &PruningStep::leaves) - steps.begin() - 1;
}

std::optional<TuningCurve> pruningCurve(const TreeModel& model) {
    const auto measure = model.loss() == PruningLoss::Brier ? TuningMeasure::Kind::FoldBrierScore
                                                            : TuningMeasure::Kind::FoldErrorRate;
    TuningCurve curve{.parameter = noteOf(TunedLeafCount{}),
                      .measure = noteOf(TuningMeasure{measure}),
                      .chosen = static_cast<std::uint32_t>(model.chosenStep())};
    for (const PruningStep& step : model.steps()) {
        if (!step.heldOutLoss)
            return std::nullopt;
        curve.candidates.push_back(step.leaves);
        curve.results.push_back(*step.heldOutLoss);
    }
    return curve;
}

FitNotes treeNotes(const TreeModel& model, std::size_t grownLeaves, bool isSizeTuned) {
    if (grownLeaves == 1)
        return {noteOf(TreeFoundNoSplit{})};
    if (model.tree().leafCount() > 1 || !isSizeTuned)
        return {};
    return {noteOf(TreePrunedToRoot{model.loss() == PruningLoss::Error})};
}

Fit fitTree(const FitRequest& request) {
    const Settings& settings = request.settings;
    const std::optional<int> mostLeaves = settings.fixedInteger(treeLeavesSetting);
    // A set size is cross-validated too, so that it gives the very tree that the pruning curve showed.
    const bool isTuned = settings.choice<PruneChoice>(treePruneSetting) != PruneChoice::Off;
    const TrialOptions options = trialOptions(settings, request.training.whole().rowCount(), isTuned);
    const bool usesFolds = isTuned || request.wantsHeldOutScores;
    const double growing = usesFolds ? 1 / static_cast<double>(request.training.foldCount() + 1) : 1;

    DecisionTree grown = growTree(request.training.whole(), options.minLeaf, request.job.part(0, growing));
    std::vector<PruningStep> steps = findPruningSequence(grown, options.loss);
    std::size_t chosen = mostLeaves ? largestStepWithin(steps, *mostLeaves) : steps.size() - 1;

    Fit fit{};
    std::size_t candidate = 0;
    if (usesFolds) {
        const PruningTrial trial(request.training, steps, options, request.job.part(growing, 1));
        if (isTuned) {
            candidate = bestCandidate(trial, options.smoothings.size());
            steps = trial.stepsWithLosses(candidate);
            if (!mostLeaves)
                chosen = bestStep(steps, settings.isOn(treeOneStandardErrorSetting));
        }
        fit.heldOut = trial.scoresAt(candidate, chosen);
    }

    grown.smoothing = options.smoothings[candidate];
    const auto model = std::make_shared<TreeModel>(grown, std::move(steps), chosen, options.loss);
    fit.model = model;
    if (!mostLeaves)
        fit.tuning = pruningCurve(*model);
    fit.summary = noteOf(TreeSummary{model->tree().leafCount(), grown.leafCount(), grown.smoothing});
    fit.notes = treeNotes(*model, grown.leafCount(), isTuned && !mostLeaves);
    request.job.advanceTo(1);
    return fit;
}

} // namespace

Learner treeLearner() {
    return {.name = "tree",
            .title = "Tree",
            .settings = {&treeMinLeafSetting, &treePruneSetting, &treeOneStandardErrorSetting,
                         &treeLeavesSetting, &treeSmoothingSetting},
            .fit = fitTree,
            .load = TreeModel::load};
}

} // namespace claimlens
