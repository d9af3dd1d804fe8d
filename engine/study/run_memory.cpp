#include "engine/study/run_memory.h"

#include "engine/core/archive.h"
#include "engine/study/training.h"

namespace claimlens {
namespace {

std::size_t bytesOfScores(const ScoredClaims& scored) {
    // A place in the order, a running count, and at most one vertex with its threshold.
    constexpr std::size_t perRanking = 3 * sizeof(RowIndex) + sizeof(double);
    const std::size_t rankings = scored.classCount() == 2 ? 1 : scored.classCount();
    return scored.size() * (sizeof(RowIndex) + sizeof(ClassIndex) + scored.classCount() * sizeof(double) +
                            rankings * perRanking);
}

std::size_t bytesOfPlan(const StudyPlan& plan) {
    const std::size_t perRow =
        sizeof(ClassIndex) + 2 * sizeof(RowIndex) + plan.settings.types.size() * sizeof(double);
    std::size_t bytes = plan.table.rowCount() * perRow;
    if (plan.training)
        bytes += plan.training->whole().rowCount() *
                 (plan.predictors.size() + plan.preparation.schema().size()) * sizeof(double);
    return bytes;
}

std::size_t measureFitted(const StudyResults& results, const JobControl& job) {
    // A model in use holds indexes and slack that it does not save.
    constexpr double heldPerSavedByte = 1.5;
    ArchiveWriter archive;
    for (const ModelResultPointer& model : results.models) {
        job.throwIfCancelled();
        if (model->scorer.model)
            archive.record("scorer", [&] { saveScorer(archive, model->scorer, results.scorers()); });
    }
    return static_cast<std::size_t>(heldPerSavedByte * static_cast<double>(archive.finish().size()));
}

StudyPlanPointer withTraining(const StudyPlan& plan, std::shared_ptr<const TrainingSet> training) {
    const auto copy = std::make_shared<StudyPlan>(plan);
    copy->training = std::move(training);
    return copy;
}

ModelResultPointer scoresOnly(const ModelResult& model) {
    const auto slim = std::make_shared<ModelResult>(model);
    slim->scorer = {};
    slim->uncalibrated = {};
    slim->heldOut = {};
    slim->folds.clear();
    return slim;
}

} // namespace

void keepOnly(Kept kept, Run& run) {
    if (run.kept <= kept)
        return;
    run.kept = kept;
    if (kept == Kept::Settings) {
        run.results = {};
        run.draws = nullptr;
    } else if (const auto training = run.results.plan->training) {
        run.draws = std::make_shared<const TrainingDraws>(
            TrainingDraws{training->folds(), training->whole().origins});
        run.results.plan = withTraining(*run.results.plan, nullptr);
    }
    if (kept < Kept::Models) {
        for (ModelResultPointer& model : run.results.models)
            model = scoresOnly(*model);
        run.fittedBytes = 0;
    }
}

std::size_t bytesOf(const Run& run) {
    std::size_t bytes =
        run.results.isEmpty() ? 0 : bytesOfPlan(*run.results.plan) + run.fittedBytes.value_or(0);
    for (const ModelResultPointer& model : run.results.models)
        bytes += bytesOfScores(model->assessed) + bytesOfScores(model->heldOut) +
                 model->uncalibrated.values.size() * sizeof(double);
    return bytes;
}

std::vector<Run> withinBudget(const RunHistory& history, std::size_t budget, const JobControl& job) {
    std::vector<Run> runs = history.all;
    std::vector<Run*> droppable;
    std::size_t fixedBytes = 0;
    for (Run& run : runs) {
        if (run.number == history.current)
            continue;
        if (!run.fittedBytes)
            run.fittedBytes = measureFitted(run.results, job);
        if (run.number != history.previous)
            keepOnly(Kept::Models, run);
        if (run.number == history.previous || (run.label.isPinned && !run.label.isDeleted))
            fixedBytes += bytesOf(run);
        else
            droppable.push_back(&run);
    }
    std::stable_partition(droppable.begin(), droppable.end(),
                          [](const Run* run) { return run->label.isDeleted; });

    const auto dropUntilWithin = [&](std::size_t room, Kept kept) {
        std::size_t held = 0;
        for (const Run* run : droppable)
            held += bytesOf(*run);
        for (Run* run : droppable) {
            if (held <= room)
                return;
            held -= bytesOf(*run);
            keepOnly(kept, *run);
            held += bytesOf(*run);
        }
    };
    dropUntilWithin(budget - std::min(budget, fixedBytes), Kept::Scores);
    // Scores are small and are what runs are compared by, so pinning many does not squeeze them all out.
    dropUntilWithin(budget - std::min(budget / 2, fixedBytes), Kept::Settings);
    return runs;
}

std::vector<Run> withScoresOnly(const RunHistory& history) {
    std::vector<Run> runs = history.all;
    for (Run& run : runs)
        if (run.number != history.current && !run.label.isPinned)
            keepOnly(Kept::Scores, run);
    return runs;
}

StudyResults revive(const Run& run, const JobControl& job) {
    if (run.kept == Kept::Settings)
        return trainStudy(planStudy(run.data->table, run.settings, job.withoutProgress()), {.job = job});
    StudyResults results = run.results;
    if (!results.plan->training && run.draws)
        results.plan =
            withTraining(*results.plan, restoreTrainingSet(*results.plan, run.draws->folds,
                                                           run.draws->resampledRows, job.withoutProgress()));
    return run.kept == Kept::Scores ? trainStudy(results.plan, {.job = job}) : results;
}

} // namespace claimlens
