#include "engine/study/nested_validation.h"

#include "engine/models/blend/blend_learner.h"

#include <algorithm>

namespace claimlens {
namespace {

/// What a fit to the other folds makes of one fold.
struct OuterFoldScores {
    Scores scores;
    Scores uncalibrated{};
    /// As in JudgedFold. May be empty.
    ScoredClaims heldOut{};
};

using OuterFoldScorer =
    std::function<OuterFoldScores(const Rows& fitted, const Rows& judged, const JobControl& job)>;

void placeScores(Scores& all, const Rows& places, const Scores& part) {
    for (std::size_t row = 0; row < part.rowCount(); ++row)
        std::ranges::copy(part.row(row), all.row(places[row]).begin());
}

OutOfFoldScores scoreEachFold(const StudyPlan& plan, const OuterFoldScorer& scoreFold,
                              const JobControl& job) {
    Rows open;
    std::ranges::set_union(plan.split.training, plan.split.validation, std::back_inserter(open));
    const Folds outer = foldsOf(plan, open);
    // Folds by time never judge the first period.
    Rows judged;
    for (std::size_t fold = 0; fold < outer.count(); ++fold)
        std::ranges::copy(gather(open, outer.heldOut(fold)), std::back_inserter(judged));
    std::ranges::sort(judged);

    OutOfFoldScores result;
    Scores scores = Scores::zeros(judged.size(), plan.outcome.classCount());
    const auto folds = static_cast<double>(outer.count());
    for (std::size_t fold = 0; fold < outer.count(); ++fold) {
        const Rows rows = gather(open, outer.heldOut(fold));
        const Rows fitted = gather(open, outer.fitted(fold));
        if (fitted.empty())
            throw DataError(SplitFault::NoTrainingRows);
        OuterFoldScores part = scoreFold(
            fitted, rows, job.part(static_cast<double>(fold) / folds, static_cast<double>(fold + 1) / folds));
        Rows places;
        for (const RowIndex row : rows)
            places.push_back(static_cast<RowIndex>(std::ranges::lower_bound(judged, row) - judged.begin()));
        placeScores(scores, places, part.scores);
        if (!part.uncalibrated.values.empty() && result.uncalibrated.values.empty())
            result.uncalibrated = scores;
        if (!result.uncalibrated.values.empty())
            placeScores(result.uncalibrated, places,
                        part.uncalibrated.values.empty() ? part.scores : part.uncalibrated);
        result.folds.push_back({std::move(places), std::move(part.heldOut)});
    }
    result.scored = scoredClaimsOf(plan, judged, std::move(scores));
    if (std::ranges::all_of(result.folds, [](const JudgedFold& fold) { return fold.heldOut.size() == 0; }))
        result.folds.clear();
    return result;
}

} // namespace

const SettingSpec nestedSetting{"nested", "Nested cross-validation",
                                "Beside a hold-out, also gives the AUC that split.method=cv would give on "
                                "the training and validation rows.",
                                SettingSpec::Kind::Switch, "off"};

OutOfFoldScores crossValidateNested(const StudyPlan& plan, const Learner& learner, bool wantsFolds,
                                    const JobControl& job) {
    const Table predictors = predictorTable(plan.table, plan.predictors);
    std::vector<HeldOutScores> forBlend;
    const auto scoreFold = [&](const Rows& fitted, const Rows& judged, const JobControl& step) {
        const JobControl quiet = step.withoutProgress();
        const auto training = makeTrainingSet(plan, fitted, quiet);
        auto [scorer, fit] = fitScorer(learner, {*training, plan.settings.values, wantsFolds, step});
        OuterFoldScores part{
            scorer.uncalibrated(training->preparation().apply(predictors, judged, quiet), quiet)};
        if (!scorer.calibration.isIdentity())
            part.uncalibrated = std::exchange(part.scores, scorer.calibration.apply(part.scores));
        if (wantsFolds)
            forBlend.push_back({gather(fitted, fit.heldOut.rows), heldOutForBlend(fit).scores});
        if (wantsFolds && !fit.heldOut.rows.empty())
            part.heldOut =
                scoredClaimsOf(plan, gather(fitted, fit.heldOut.rows), std::move(fit.heldOut.scores));
        return part;
    };
    OutOfFoldScores result = scoreEachFold(plan, scoreFold, job);
    result.forBlend = std::move(forBlend);
    return result;
}

OutOfFoldScores crossValidateBlend(const StudyPlan& plan, std::span<const OutOfFoldScores> candidates,
                                   const JobControl& job) {
    std::size_t fold = 0;
    const auto scoreFold = [&](const Rows&, const Rows& judged, const JobControl& step) {
        std::vector<HeldOutScores> heldOut;
        heldOut.reserve(candidates.size());
        for (const OutOfFoldScores& candidate : candidates)
            heldOut.push_back(candidate.forBlend[fold]);
        ++fold;
        BlendWeights weights = weighBlend(heldOut, plan.outcome.labels, plan.settings.values, step);
        OuterFoldScores part;
        for (const BlendShare& share : weights.shares) {
            const ScoredClaims& scored = candidates[share.candidate].scored;
            addToBlend(part.scores, share.percent, scoresOfRows(scored.rows(), scored.scores(), judged));
        }
        if (!weights.heldOut.rows.empty())
            part.heldOut = scoredClaimsOf(plan, weights.heldOut.rows, std::move(weights.heldOut.scores));
        return part;
    };
    return scoreEachFold(plan, scoreFold, job);
}

OutOfFoldScores crossValidateColumn(const StudyPlan& plan, const ModelResult& column) {
    const std::span<const double> values = plan.table.column(column.title).numbers();
    const auto method = plan.settings.values.choice<CalibrationMethod>(calibrationSetting);
    const auto scoreFold = [&](const Rows& fitted, const Rows& judged, const JobControl&) {
        const std::vector<double> known = gather(values, fitted);
        Scorer scorer;
        if (!column.scorer.calibration.isIdentity())
            scorer.calibration =
                Calibration::fitToVendorScore(method, known, gather(plan.outcome.labels, fitted));
        return OuterFoldScores{.scores = scorer.ofColumn(gather(values, judged)),
                               .heldOut = scoredClaimsOf(plan, fitted, scorer.ofColumn(known))};
    };
    return scoreEachFold(plan, scoreFold, {});
}

} // namespace claimlens
