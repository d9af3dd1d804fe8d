#include "engine/study/study_pipeline.h"

#include "engine/core/parallel.h"
#include "engine/study/leading_columns.h"
#include "engine/study/study_steps.h"
#include "engine/study/study_volume.h"

namespace claimlens {
namespace {

DecisionRule ruleForNewClaims(const Comparison& comparison) {
    const Standing& standing = comparison.standings().front();
    if (!standing.rule)
        throw DataError(CannotDecide{standing.model->title, standing.undecided.value_or(ReadyText{})});
    DecisionRule rule = *standing.rule;
    rule.capacity.reset();
    return rule;
}

DecisionPolicy policyOf(const Study& study, std::size_t model) {
    StudyResults alone = study.results;
    alone.models = {study.results.models[model]};
    const Comparison usual(alone, study.decision);
    DecisionSettings rationed = study.decision;
    rationed.capacity = Capacity::everyClaim();
    return {.settings = usual.settings(),
            .steering = usual.losses().steering,
            .usualRule = ruleForNewClaims(usual),
            .rationedRule = ruleForNewClaims(usual.under(rationed)),
            .volume = usual.volume(),
            .dateColumn = arrivalDateOf(usual.plan(), study.decision)};
}

std::vector<PredictorBaseline> baselinesOfPredictors(const StudyPlan& plan, const JobControl& job) {
    const Table predictors = predictorTable(plan.table, plan.predictors);
    std::vector<PredictorBaseline> baselines(predictors.columnCount());
    parallelFor(baselines.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        const auto baselineOf =
            plan.predictors[index].isText ? PredictorBaseline::ofText : PredictorBaseline::of;
        baselines[index] = baselineOf(predictors.column(index), plan.split.training);
    });
    return baselines;
}

/// A cost may spell its column's name in another way than the table does.
void useTableNames(LossMatrix& losses, const Table& table) {
    for (std::size_t actual = 0; actual < losses.classCount(); ++actual)
        for (std::size_t decided = 0; decided < losses.classCount(); ++decided)
            if (Loss& loss = losses.at(actual, decided); loss.varies())
                loss.column = table.column(loss.column).name();
}

} // namespace

FittedPipeline pipelineOf(const Study& study, std::size_t model, const JobControl& job,
                          const QStringList& alsoWanted) {
    const StudyPlan& plan = *study.results.plan;
    const ModelResult& result = *study.results.models[model];
    FittedPipeline pipeline{.title = result.title,
                            .scorer = result.scorer,
                            .givesProbabilities = result.givesProbabilities,
                            .decisionNames = decisionNames(plan.outcome, study.decision.wording),
                            .policy = policyOf(study, model)};
    useTableNames(pipeline.policy.steering, plan.table);
    pipeline.identifierColumns = identifierColumnsOf(plan);
    pipeline.amountColumn = amountColumnOf(plan, pipeline.policy.steering);
    if (result.isScoreColumn()) {
        pipeline.scoreColumn = result.title;
    } else {
        pipeline.learner = result.name;
        pipeline.predictors = plan.predictors;
        pipeline.preparation = plan.preparation;
        pipeline.baselines = baselinesOfPredictors(plan, job);
    }
    QStringList names =
        pipeline.columnsRead(Rationing::Off) + pipeline.columnsRead(Rationing::On) + alsoWanted;
    names.removeDuplicates();
    const SourceFile& source = study.data.source;
    if (plan.settings.steps.empty()) {
        pipeline.input =
            ExpectedFile::of(plan.table, source.options, source.report, names, plan.split.studied(), job);
        pipeline.input.takeAsText(plan.columnsWith(Role::Text));
        return pipeline;
    }
    // A new file is held against the study's as that was before any filter or formula.
    const Table unshaped = unshapedTable(study.data.table, plan.settings, job);
    pipeline.steps = fitSteps(plan, study.data.table, unshaped, names, job);
    names.removeIf([&](const QString& name) { return pipeline.steps.made.contains(name); });
    names += pipeline.steps.read + pipeline.steps.identifiers;
    names.removeDuplicates();
    pipeline.input =
        ExpectedFile::of(unshaped, source.options, source.report, names, allRows(unshaped.rowCount()), job);
    pipeline.input.takeAsText(plan.columnsWith(Role::Text));
    return pipeline;
}

} // namespace claimlens
