#include "engine/models/forest/forest_learner.h"

#include "engine/models/cross_validation.h"
#include "engine/models/forest/forest_facts.h"
#include "engine/models/forest/forest_model.h"
#include "engine/models/forest/forest_scores.h"
#include "engine/models/forest/forest_trials.h"
#include "engine/models/forest/leaf_tuning.h"
#include "engine/models/shared_facts.h"

#include <algorithm>

namespace claimlens {

const SettingSpec forestTreesSetting{.key = "forest.trees",
                                     .label = "Trees",
                                     .help = "More trees give steadier scores and take longer to grow.",
                                     .kind = SettingSpec::Kind::Integer,
                                     .defaultValue = "300",
                                     .minimum = 1,
                                     .maximum = 5000};

const SettingSpec forestMinLeafSetting{
    .key = "forest.min_leaf",
    .label = "Smallest leaf",
    .help = "The fewest rows that a leaf may have; on auto, the size with the best held-out AUC.",
    .kind = SettingSpec::Kind::AutoInteger,
    .defaultValue = "auto",
    .minimum = 1,
    .maximum = 1'000'000};

const SettingSpec forestPredictorsSetting{
    .key = "forest.predictors_per_split",
    .label = "Predictors per split",
    .help =
        "How many predictors are drawn for each split to choose from; on auto, the square root of them all.",
    .kind = SettingSpec::Kind::AutoInteger,
    .defaultValue = "auto",
    .minimum = 1,
    .maximum = 100'000};

const SettingSpec forestScoreSetting{
    .key = "forest.score",
    .label = "Score from",
    .help = "Averages the class shares of the trees' leaves, or counts one vote a tree, which ranks rare "
            "outcomes less well.",
    .kind = SettingSpec::Kind::Choice,
    .defaultValue = "probabilities",
    .choices = {{"probabilities", "Leaf probabilities"}, {"votes", "Votes"}}};

namespace {

enum class ScoreChoice { Probabilities, Votes };

/// Enough to calibrate on and to choose a threshold with.
constexpr std::size_t mostHeldOutRows = 250'000;

/// Notes in the forest what its views need. Returns the same for the held-out scores, if they are wanted.
std::pair<Forest, OutOfBag> growNotingBags(const BinnedSample& whole, const ForestOptions& options,
                                           const FitRequest& request, const JobControl& job) {
    if (!request.training.allowsLeaveOneOut())
        return {growForest(whole, options, job), OutOfBag()};
    std::vector<Rows> rowLists = rowsToJudge(options, request.training);
    rowLists.push_back(request.wantsHeldOutScores
                           ? sampleRows(request.training.rowCount(), mostHeldOutRows, options.seed)
                           : Rows());
    Forest forest = growForest(whole, options, job, NodeSizes::Drop, std::move(rowLists));
    OutOfBag heldOut = std::move(forest.judged.back());
    forest.judged.pop_back();
    return {std::move(forest), std::move(heldOut)};
}

HeldOutScores scoreOutOfBag(const Forest& forest, const BinnedRows& all, const OutOfBag& outOfBag,
                            const JobControl& job) {
    const Rows& rows = outOfBag.rows;
    HeldOutScores scored = scoreRows(forest, all.select(rows), &outOfBag, job);
    scored.rows = gather(rows, scored.rows);
    return scored;
}

HeldOutScores scoreOutOfFold(const TrainingSet& training, const ForestOptions& options,
                             const JobControl& job) {
    const auto scoreFold = [&](const Fold& fold, std::size_t index, const JobControl& foldJob) {
        const ForestModel model(growFoldForest(fold, index, options, foldJob));
        return std::vector{model.predict(fold.heldOut, foldJob.withoutProgress())};
    };
    return crossValidate(training, scoreFold, {.rowLimit = mostHeldOutRows}, job).front();
}

Fit fitForest(const FitRequest& request) {
    const Settings& settings = request.settings;
    const TrainingSet& training = request.training;
    const std::optional<int> minLeaf = settings.fixedInteger(forestMinLeafSetting);
    ForestOptions options{.trees = static_cast<std::uint32_t>(settings.integer(forestTreesSetting)),
                          .minLeaf = static_cast<std::uint32_t>(minLeaf.value_or(1)),
                          .featuresPerSplit = static_cast<std::uint32_t>(
                              settings.fixedInteger(forestPredictorsSetting).value_or(0)),
                          .votes = settings.choice<ScoreChoice>(forestScoreSetting) == ScoreChoice::Votes,
                          .seed = training.seed()};
    const bool isOutOfBag = training.allowsLeaveOneOut();
    // How far the work has gone when each stage ends.
    const double tuned = minLeaf ? 0 : 0.2;
    const double grownBeforeScoring = isOutOfBag ? 0.9 : tuned + 0.25;
    const double grown = request.wantsHeldOutScores ? grownBeforeScoring : 1;

    Fit fit{};
    const BinnedSample whole(training.whole(), request.job);
    if (!minLeaf) {
        const LeafTuning tuning = tuneLeafSize(training, whole, options, request.job.part(0, tuned));
        options.minLeaf = tuning.minLeaf;
        fit.tuning = tuning.curve;
        fit.notes = tuning.notes;
    }
    auto [forest, outOfBag] = growNotingBags(whole, options, request, request.job.part(tuned, grown));
    const auto model = std::make_shared<ForestModel>(std::move(forest));
    fit.model = model;
    fit.summary = noteOf(ForestSummary{options.trees, options.minLeaf});
    if (options.featuresPerSplit > whole.rows.width())
        fit.notes.push_back(noteOf(FewerPredictorsThanAsked{whole.rows.width(), options.featuresPerSplit}));
    if (std::ranges::all_of(model->forest().trees,
                            [](const ForestTree& tree) { return tree.nodes.size() == 1; }))
        fit.notes.push_back(noteOf(ForestFoundNoSplit{}));

    if (request.wantsHeldOutScores) {
        const JobControl job = request.job.part(grown, 1);
        fit.heldOut = isOutOfBag ? scoreOutOfBag(model->forest(), whole.rows, outOfBag, job)
                                 : scoreOutOfFold(training, options, job);
        if (training.rowCount() > mostHeldOutRows)
            fit.notes.push_back(noteOf(HeldOutScoresSampled{fit.heldOut.rows.size()}));
    }
    request.job.advanceTo(1);
    return fit;
}

} // namespace

Learner forestLearner() {
    return {.name = "forest",
            .title = "Forest",
            .settings = {&forestTreesSetting, &forestMinLeafSetting, &forestPredictorsSetting,
                         &forestScoreSetting},
            .fit = fitForest,
            .load = ForestModel::load};
}

} // namespace claimlens
