#include "engine/study/training.h"

#include "engine/core/stopwatch.h"
#include "engine/models/learners.h"
#include "engine/study/judged_rows.h"
#include "engine/study/nested_validation.h"
#include "engine/study/score_columns.h"

namespace claimlens {
namespace {

void judgeOutOfFold(ModelResult& result, OutOfFoldScores scores) {
    result.assessed = std::move(scores.scored);
    result.uncalibrated = std::move(scores.uncalibrated);
    result.folds = std::move(scores.folds);
}

void judgeOnValidation(ModelResult& result, const StudyPlan& plan, const Scorer& scorer,
                       const Features& validation, const JobControl& job) {
    const Stopwatch predicting;
    Scores scores = scorer.uncalibrated(validation, job);
    if (!scorer.calibration.isIdentity())
        result.uncalibrated = std::exchange(scores, scorer.calibration.apply(scores));
    result.predictSeconds = predicting.seconds();
    result.assessed = scoredClaimsOf(plan, plan.split.validation, std::move(scores));
}

ModelResult trainLearner(const StudyPlan& plan, const Learner& learner, const Features& validation,
                         bool wantsHeldOut, const JobControl& whole) {
    const bool nests = plan.settings.values.isOn(nestedSetting);
    const JudgedOn judged = judgedOn(plan);
    constexpr double shareOfFinalFit = 0.1;
    const JobControl job = whole.part(0, nests || judged == JudgedOn::OtherFolds ? shareOfFinalFit : 1);
    const JobControl inFolds = whole.part(shareOfFinalFit, 1);
    ModelResult result;
    result.name = learner.name;
    result.title = learner.title;
    result.series = static_cast<std::uint32_t>(&learner - learners().data());

    const Stopwatch fitting;
    auto [scorer, fit] =
        fitScorer(learner, {*plan.training, plan.settings.values, wantsHeldOut, job.part(0, 0.75)});
    result.fitSeconds = fitting.seconds();
    if (judged == JudgedOn::OtherFolds)
        judgeOutOfFold(result,
                       crossValidateNested(plan, learner, wantsHeldOut && plan.outcome.isBinary(), inFolds));
    else
        judgeOnValidation(result, plan, scorer, validation, job.part(0.75, 1));
    job.throwIfCancelled();
    if (wantsHeldOut && !fit.heldOut.rows.empty())
        result.heldOut = scoredClaimsOf(plan, gather(plan.split.training, fit.heldOut.rows),
                                        std::move(fit.heldOut.scores));
    if (nests) {
        const ScoredClaims nested = judged == JudgedOn::OtherFolds
                                        ? result.assessed
                                        : crossValidateNested(plan, learner, false, inFolds).scored;
        result.nestedAuc = nested.overallAuc();
        result.nestedInterval = nested.overallAucInterval();
    }
    // Rows that were fitted to are often ranked without a fault, and that casts no doubt on any column.
    if (judged != JudgedOn::TrainingRows)
        result.reliance = measureReliance(plan, scorer, result.assessed, job.withoutProgress());
    result.scorer = std::move(scorer);
    result.tuning = std::move(fit.tuning);
    result.summary = fit.summary;
    result.notes = fit.notes;
    return result;
}

} // namespace

FittedScorer fitScorer(const Learner& learner, const FitRequest& request) {
    const auto method = learner.needsCalibration
                            ? request.settings.choice<CalibrationMethod>(calibrationSetting)
                            : CalibrationMethod::Off;
    const bool calibrates = method != CalibrationMethod::Off;
    Fit fit = learner.fit(
        {request.training, request.settings, request.wantsHeldOutScores || calibrates, request.job});
    Scorer scorer{fit.model, request.training.whole().priorFactors};
    fit.heldOut.scores = scorer.withPriorCorrected(std::move(fit.heldOut.scores));
    if (calibrates && !fit.heldOut.rows.empty()) {
        scorer.calibration =
            Calibration::fit(method, fit.heldOut.scores, gather(request.training.labels(), fit.heldOut.rows));
        fit.heldOut.scores = scorer.calibration.apply(std::move(fit.heldOut.scores));
    }
    return {std::move(scorer), std::move(fit)};
}

StudyResults trainStudy(const StudyPlanPointer& plan, const TrainingRun& run) {
    StudyResults results{plan};
    const auto deliver = [&](ModelResult result) {
        run.job.throwIfCancelled();
        results.models.push_back(std::make_shared<const ModelResult>(std::move(result)));
        if (run.onResult)
            run.onResult(results.models.back());
    };
    // Score columns are checked first, since a fault in one should not wait for the training.
    std::vector<ModelResult> scoreColumns = assessScoreColumns(*plan);
    const bool isOutOfFold = judgedOn(*plan) == JudgedOn::OtherFolds;
    for (ModelResult& column : scoreColumns)
        if (isOutOfFold)
            judgeOutOfFold(column, crossValidateColumn(*plan, column));
    const std::vector<const Learner*> chosen = plan->settings.chosenLearners();
    const Features validation =
        chosen.empty() || isOutOfFold ? Features() : featuresOf(*plan, plan->split.validation, run.job);
    for (const Learner* learner : chosen) {
        if (run.onStart)
            run.onStart(learner->title);
        const auto done = static_cast<double>(results.models.size());
        const auto count = static_cast<double>(chosen.size());
        deliver(trainLearner(*plan, *learner, validation, run.wantsHeldOutScores,
                             run.job.part(done / count, (done + 1) / count)));
    }
    for (ModelResult& result : scoreColumns)
        deliver(std::move(result));
    return results;
}

QStringList modelNamesOf(const StudyPlan& plan) {
    QStringList names;
    for (const Learner* learner : plan.settings.chosenLearners())
        names << learner->name;
    for (const QString& column : plan.columnsWith(Role::Score))
        names << scoreColumnName(plan, column);
    return names;
}

Features featuresOf(const StudyPlan& plan, std::span<const RowIndex> rows, const JobControl& job) {
    return plan.preparation.apply(predictorTable(plan.table, plan.predictors), rows, job);
}

Scores scoreRows(const StudyPlan& plan, const ModelResult& model, const Table& table,
                 std::span<const RowIndex> rows, const JobControl& job) {
    if (model.isScoreColumn())
        return scoresOfColumn(table.column(model.title), rows, model);
    return model.scorer.probabilities(
        plan.preparation.apply(predictorTable(table, plan.predictors), rows, job), job);
}

} // namespace claimlens
