#include "engine/study/training.h"

#include "engine/core/stopwatch.h"
#include "engine/models/blend/blend_learner.h"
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

/// Trains a plan's learners in turn. For a blend that follows them, it keeps what each has found.
class LearnerTrainer {
public:
    LearnerTrainer(const StudyPlan& plan, const TrainingRun& run)
        : plan_(plan), judged_(judgedOn(plan)), nests_(plan.settings.values.isOn(nestedSetting)),
          wantsHeldOut_(run.wantsHeldOutScores) {
        const std::vector<const Learner*> chosen = plan.settings.chosenLearners();
        hasBlend_ = std::ranges::any_of(chosen, &Learner::blendsOthers);
        if (!chosen.empty() && judged_ != JudgedOn::OtherFolds)
            validation_ = featuresOf(plan, plan.split.validation, run.job);
    }

    /// `earlier` has the results of all the learners so far.
    ModelResult train(const Learner& learner, const StudyResults& earlier, const JobControl& whole) {
        constexpr double shareOfFinalFit = 0.1;
        const bool usesOuterFolds = nests_ || judged_ == JudgedOn::OtherFolds;
        const JobControl job = whole.part(0, usesOuterFolds ? shareOfFinalFit : 1);
        ModelResult result;
        result.name = learner.name;
        result.title = learner.title;
        result.series = seriesOf(learner);

        const Stopwatch fitting;
        const FitRequest request{*plan_.training, plan_.settings.values, wantsHeldOut_ || feedsBlend(learner),
                                 job.part(0, 0.75)};
        auto [scorer, fit] =
            reusesEarlier(learner) ? blendOf(candidates_, request) : fitScorer(learner, request);
        result.fitSeconds = fitting.seconds();
        result.scorer = std::move(scorer);
        if (usesOuterFolds)
            judgeInOuterFolds(result, learner, whole.part(shareOfFinalFit, 1));
        if (judged_ != JudgedOn::OtherFolds && reusesEarlier(learner))
            judgeBlendByMembers(result, earlier);
        else if (judged_ != JudgedOn::OtherFolds)
            judgeOnValidation(result, job.part(0.75, 1));
        job.throwIfCancelled();
        if (feedsBlend(learner))
            candidates_.add(learner, result.scorer, fit);
        if (wantsHeldOut_ && !fit.heldOut.rows.empty())
            result.heldOut = scoredClaimsOf(plan_, gather(plan_.split.training, fit.heldOut.rows),
                                            std::move(fit.heldOut.scores));
        // Rows that were fitted to are often ranked without a fault, and that casts no doubt on any column.
        if (judged_ != JudgedOn::TrainingRows)
            result.reliance = measureReliance(plan_, result.scorer, result.assessed, job.withoutProgress());
        result.tuning = std::move(fit.tuning);
        result.summary = fit.summary;
        result.notes = fit.notes;
        return result;
    }

private:
    bool feedsBlend(const Learner& learner) const {
        return hasBlend_ && !learner.blendsOthers && mayJoinBlend(learner, plan_.settings.values);
    }

    bool reusesEarlier(const Learner& learner) const {
        return learner.blendsOthers && !candidates_.members.empty();
    }

    void judgeOnValidation(ModelResult& result, const JobControl& job) const {
        const Stopwatch predicting;
        const Scorer& scorer = result.scorer;
        Scores scores = scorer.uncalibrated(validation_, job);
        if (!scorer.calibration.isIdentity())
            result.uncalibrated = std::exchange(scores, scorer.calibration.apply(scores));
        result.predictSeconds = predicting.seconds();
        result.assessed = scoredClaimsOf(plan_, plan_.split.validation, std::move(scores));
    }

    /// Its members have scored these rows already. Its time to predict is theirs.
    void judgeBlendByMembers(ModelResult& result, const StudyResults& earlier) const {
        Scores scores;
        for (const BlendMember& member : formOf<Blend>(result.scorer.model.get())->members()) {
            const ModelResult& own = *earlier.models[earlier.indexOf(member.learner->name)];
            addToBlend(scores, member.percent, own.assessed.scores());
            result.predictSeconds += own.predictSeconds;
        }
        result.assessed = scoredClaimsOf(plan_, plan_.split.validation, std::move(scores));
    }

    void judgeInOuterFolds(ModelResult& result, const Learner& learner, const JobControl& job) {
        const bool keepsFolds = judged_ == JudgedOn::OtherFolds && wantsHeldOut_ && plan_.outcome.isBinary();
        OutOfFoldScores scores =
            reusesEarlier(learner)
                ? crossValidateBlend(plan_, outOfFold_, job)
                : crossValidateNested(plan_, learner, keepsFolds || feedsBlend(learner), job);
        if (feedsBlend(learner)) {
            OutOfFoldScores& kept = outOfFold_.emplace_back();
            kept.scored = scores.scored;
            kept.forBlend = std::move(scores.forBlend);
        }
        if (nests_) {
            result.nestedAuc = scores.scored.overallAuc();
            result.nestedInterval = scores.scored.overallAucInterval();
        }
        if (!keepsFolds)
            scores.folds.clear();
        if (judged_ == JudgedOn::OtherFolds)
            judgeOutOfFold(result, std::move(scores));
    }

    const StudyPlan& plan_;
    JudgedOn judged_;
    bool nests_;
    bool wantsHeldOut_;
    bool hasBlend_ = false;
    Features validation_;
    BlendCandidates candidates_;
    std::vector<OutOfFoldScores> outOfFold_;
};

} // namespace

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
    LearnerTrainer trainer(*plan, run);
    for (const Learner* learner : chosen) {
        if (run.onStart)
            run.onStart(learner->title);
        const auto done = static_cast<double>(results.models.size());
        const auto count = static_cast<double>(chosen.size());
        deliver(trainer.train(*learner, results, run.job.part(done / count, (done + 1) / count)));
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
