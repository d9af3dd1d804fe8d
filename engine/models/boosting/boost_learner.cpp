#include "engine/models/boosting/boost_learner.h"

#include "engine/models/boosting/boost_facts.h"
#include "engine/models/boosting/boost_model.h"
#include "engine/models/boosting/boost_tuning.h"
#include "engine/models/boosting/tree_grower.h"
#include "engine/models/boosting/trends.h"
#include "engine/models/boosting/trial_folds.h"

#include <algorithm>

namespace claimlens {

const SettingSpec boostTreesSetting{
    .key = "boost.trees",
    .label = "Trees",
    .help = "Each tree corrects those before it; on auto, they stop when the held-out loss stops falling.",
    .kind = SettingSpec::Kind::AutoInteger,
    .defaultValue = "auto",
    .minimum = 1,
    .maximum = mostBoostRounds};

const SettingSpec boostLeavesSetting{
    .key = "boost.leaves",
    .label = "Leaves in a tree",
    .help = "Larger trees let more predictors act together; on auto, the size with the least held-out loss.",
    .kind = SettingSpec::Kind::AutoInteger,
    .defaultValue = "auto",
    .minimum = 2,
    .maximum = maxSlots};

const SettingSpec boostRateSetting{
    .key = "boost.rate",
    .label = "Learning rate",
    .help = "The share of each tree's correction that is taken; on auto, it suits the number of trees.",
    .kind = SettingSpec::Kind::AutoNumber,
    .defaultValue = "auto",
    .minimum = leastBoostShare,
    .maximum = 1};

const SettingSpec boostRowShareSetting{.key = "boost.row_share",
                                       .label = "Share of rows",
                                       .help =
                                           "The largest share of rows that each tree learns from, favouring "
                                           "the {claims} that are scored worst so far; 1 takes all.",
                                       .kind = SettingSpec::Kind::Number,
                                       .defaultValue = "0.6",
                                       .minimum = 0.05,
                                       .maximum = 1};

const SettingSpec boostPredictorShareSetting{
    .key = "boost.predictor_share",
    .label = "Share of predictors",
    .help = "Roughly the share of the predictors that each tree may use; 1 takes all.",
    .kind = SettingSpec::Kind::Number,
    .defaultValue = "0.5",
    .minimum = 0.05,
    .maximum = 1};

const SettingSpec boostRisingSetting{
    .key = "boost.rising",
    .label = "Risk only rises with",
    .help = "For these predictors a higher value never lowers the probability, all else being equal.",
    .kind = SettingSpec::Kind::NumberPredictors};

const SettingSpec boostFallingSetting{
    .key = "boost.falling",
    .label = "Risk only falls with",
    .help = "For these predictors a higher value never raises the probability, all else being equal.",
    .kind = SettingSpec::Kind::NumberPredictors};

namespace {

/// The options as they stand where nothing can be tuned.
BoostOptions givenBoostOptions(const Settings& settings, const TrainingSet& training) {
    constexpr int untunedRounds = 100;
    constexpr int untunedLeaves = 6;
    // The rates of all the rounds add up to this, within limits.
    constexpr double totalRate = 15;
    constexpr double highestRate = 0.2;
    const int rounds = settings.fixedInteger(boostTreesSetting).value_or(untunedRounds);
    const RequiredTrends trends = requiredTrends(settings, training);
    return {.rounds = static_cast<std::uint32_t>(rounds),
            .leaves =
                static_cast<std::uint32_t>(settings.fixedInteger(boostLeavesSetting).value_or(untunedLeaves)),
            .rate = settings.isAuto(boostRateSetting)
                        ? std::clamp(totalRate / rounds, leastBoostShare, highestRate)
                        : settings.number(boostRateSetting),
            .rowShare = settings.number(boostRowShareSetting),
            .featureShare = settings.number(boostPredictorShareSetting),
            .seed = training.seed(),
            .rising = trends.rising,
            .falling = trends.falling};
}

Booster growBooster(const TrainingSet& training, const BoostOptions& options, const JobControl& job) {
    const CellRows rows = wholeCellRows(training, boostBinsFor(training), job);
    const BoostGround ground(rows, training.whole().features.schema, options);
    Margins margins(rows);
    BoostedTreeGrower grower(ground, options);
    Booster booster{options, rows.map, margins.start()};
    for (std::uint32_t round = 0; round < options.rounds; ++round) {
        std::ranges::move(grower.growRound(round, margins, job), std::back_inserter(booster.trees));
        job.advanceTo(static_cast<double>(round + 1) / options.rounds);
    }
    return booster;
}

Fit fitBooster(const FitRequest& request) {
    const Settings& settings = request.settings;
    const TrainingSet& training = request.training;
    const OpenBoostOptions open{settings.isAuto(boostTreesSetting), settings.isAuto(boostLeavesSetting),
                                settings.isAuto(boostRateSetting)};
    const bool needsFolds = open.rounds || open.leaves || request.wantsHeldOutScores;
    const double tuned = needsFolds ? 0.8 : 0;
    BoostTuning tuning{givenBoostOptions(settings, training)};
    if (needsFolds)
        tuning = tuneBooster(training, tuning.options, open, request.job.part(0, tuned));

    const BoostOptions& options = tuning.options;
    const auto model =
        std::make_shared<BoostModel>(growBooster(training, options, request.job.part(tuned, 1)));
    Fit fit{.model = model,
            .heldOut = std::move(tuning.heldOut),
            .tuning = std::move(tuning.curve),
            .summary = noteOf(BoostSummary{options.rounds, options.leaves, options.rate,
                                           training.classCount() > 2, options.rising, options.falling})};
    if (tuning.ranOutOfRounds)
        fit.notes.push_back(noteOf(BoostRanOutOfRounds{}));
    if (std::ranges::all_of(model->booster().trees,
                            [](const BoostedTree& tree) { return tree.nodes.size() == 1; }))
        fit.notes.push_back(noteOf(BoostFoundNoSplit{}));
    return fit;
}

} // namespace

Learner boostLearner() {
    return {.name = "boost",
            .title = "Boosting",
            .settings = {&boostTreesSetting, &boostLeavesSetting, &boostRateSetting, &boostRowShareSetting,
                         &boostPredictorShareSetting, &boostRisingSetting, &boostFallingSetting},
            .fit = fitBooster,
            .load = BoostModel::load,
            .checkSettings = checkTrends};
}

} // namespace claimlens
