#include "engine/study/later_check.h"

#include "engine/pipeline/capacity_gate.h"
#include "engine/pipeline/step_replay.h"
#include "engine/study/study_pipeline.h"
#include "engine/study/study_volume.h"
#include "engine/table/calendar.h"
#include "engine/table/stack.h"

#include <algorithm>

namespace claimlens {
namespace {

Table readShaped(const FittedPipeline& pipeline, Rationing rationing, const QStringList& inFile,
                 const CheckRequest& request, LaterCheck& check, const JobControl& job) {
    QStringList names;
    for (const ExpectedColumn& column : pipeline.input.columns)
        if (!pipeline.steps.identifiers.contains(column.name) || findName(inFile, column.name))
            names << column.name;
    MatchedReader reader(request.path, pipeline.inputFor(rationing, names), request.options,
                         job.withoutProgress());
    std::vector<Table> batches;
    check.reading = reader.read([&](const RowBatch&, const Table& batch) { batches.push_back(batch); }, job);
    if (batches.empty())
        return {};

    StepReplay replay(pipeline.steps, request.joinFiles, job.withoutProgress());
    if (pipeline.steps.hasHistory())
        replay.learnWholeFile(batches, job.withoutProgress());
    const ShapedClaims shaped = replay.next(stackTables(batches), job.withoutProgress());
    std::ranges::copy(replay.changes(), std::back_inserter(check.reading.changes));
    if (!check.reading.changes.empty() && request.onChanges == OnChanges::Refuse)
        throw DataError(RefusedChanges{check.reading.changes});
    check.leftOut = reader.rowCount() - shaped.places.size();
    return shaped.table;
}

/// Read below the study's own outcomes, so that a file which lacks a class is still read alike. A class that
/// the study lacks is no outcome.
Labels labelsOf(const Column& later, const StudyPlan& plan) {
    const Table own(std::vector{plan.table.columns()[plan.outcome.column]});
    const Outcome both = defineOutcome(stackTables(std::array{own, Table({later})}), plan.settings.outcome);
    Labels labels(both.labels.begin() + static_cast<std::ptrdiff_t>(own.rowCount()), both.labels.end());
    if (plan.settings.outcome.kind != OutcomeDefinition::Kind::Classes)
        return labels;
    for (ClassIndex& label : labels) {
        const qsizetype place =
            label == noClass ? -1 : plan.outcome.classNames.indexOf(both.classNames[label]);
        label = place < 0 ? noClass : static_cast<ClassIndex>(place);
    }
    return labels;
}

struct LaterClaims {
    const Table& table;
    const JudgedClaims& judged;
    const Labels& labels;
    const LossMatrix& incurred;
    ClassIndex reference;

    Performance performanceOn(const Rows& rows) const {
        Rows known;
        Scores scores = Scores::zeros(0, judged.scores.classCount);
        Performance performance{.claims = rows.size()};
        for (const RowIndex row : rows) {
            performance.flagged += judged.decided[row] == 1 ? 1 : 0;
            if (labels[row] == noClass)
                continue;
            known.push_back(row);
            std::ranges::copy(judged.scores.row(row), std::back_inserter(scores.values));
        }
        if (known.empty())
            return performance;
        performance.scored = {known, gather(labels, known), std::move(scores)};
        const PricedClaims priced(performance.scored.labels(), ClaimLosses(incurred, table, known));
        performance.assessment = priced.assess({gather(judged.decided, known)});
        performance.referenceCost = priced.assess({Labels(known.size(), reference)}).cost;
        return performance;
    }

    std::vector<MonthChecked> byMonth(const Column& dates, const Rows& rows) const {
        const CalendarStep month{CalendarUnit::Month};
        std::map<std::int64_t, Rows> rowsOfMonth;
        for (const RowIndex row : rows)
            if (!dates.isMissing(row))
                rowsOfMonth[month.periodOf(dates.numbers()[row])].push_back(row);
        std::vector<MonthChecked> months;
        months.reserve(rowsOfMonth.size());
        for (const auto& [period, its] : rowsOfMonth)
            months.push_back({month.startOf(period), performanceOn(its)});
        return months;
    }
};

std::vector<PredictorCheck> driftOf(const FittedPipeline& pipeline, const Table& claims) {
    const Table predictors = predictorTable(claims, pipeline.predictors);
    const Rows rows = allRows(claims.rowCount());
    std::vector<PredictorCheck> checks;
    for (std::size_t index = 0; index < pipeline.baselines.size(); ++index) {
        if (pipeline.predictors[index].isText)
            continue;
        PredictorWatch watch(pipeline.preparation.predictors()[index], pipeline.baselines[index]);
        watch.add(predictors.column(index), pipeline.preparation.unseenRows(predictors, index, rows));
        checks.push_back(watch.check());
    }
    return checks;
}

} // namespace

LaterCheck checkAgainstOutcomes(const Study& study, std::size_t model, const CheckRequest& request,
                                const JobControl& job) {
    const StudyPlan& plan = *study.results.plan;
    const Comparison comparison(study.results, study.decision);
    const LossMatrix& incurred = comparison.losses().incurred;
    const QString outcomeName = plan.table.column(plan.outcome.column).name();
    const QStringList inFile =
        MatchedReader(request.path, {study.data.source.options}, request.options, job.withoutProgress())
            .names();
    const QString arrival = arrivalDateOf(plan, study.decision);
    const QString dateName = !arrival.isEmpty() && findName(inFile, arrival) ? arrival : QString();
    QStringList wanted{outcomeName, dateName};
    for (const Loss& loss : incurred.cells())
        wanted << (loss.varies() ? plan.table.column(loss.column).name() : QString());
    wanted.removeAll(QString());
    const FittedPipeline pipeline = pipelineOf(study, model, job.part(0, 0.1), wanted);

    const Standing& standing = comparison.standings()[model];
    LaterCheck check{.model = standing.model,
                     .threshold = pipeline.policy.usualRule.threshold,
                     .reference = comparison.reference()};
    const std::size_t promisedClaims = comparison.claimCount();
    check.promised = {standing.model->assessed, standing.assessment, comparison.costOfAlways(check.reference),
                      promisedClaims, pipeline.isBinary() ? standing.assessment.flagged() : 0};
    if (standing.rule && standing.rule->capacity)
        check.capacityShare = std::min(1.0, static_cast<double>(*standing.rule->capacity) /
                                                static_cast<double>(promisedClaims));
    const Rationing rationing = check.capacityShare ? Rationing::On : Rationing::Off;

    const Table claims = readShaped(pipeline, rationing, inFile, request, check, job.part(0.1, 0.6));
    if (claims.rowCount() == 0)
        throw DataError(NoKnownOutcomes{outcomeName});
    JudgedClaims judged = pipeline.judge(claims, rationing, job.part(0.6, 0.9));
    if (check.capacityShare) {
        CapacityGate gate;
        gate.rank(judged);
        gate.close(static_cast<std::size_t>(
                       std::llround(*check.capacityShare * static_cast<double>(claims.rowCount()))),
                   job);
        gate.apply(judged);
    }
    const Labels labels = labelsOf(claims.column(outcomeName), plan);
    const Rows decided = rowsWhere(
        claims.rowCount(), [&](RowIndex row) { return judged.decided[row] != JudgedClaims::undecided; });
    check.leftOut += claims.rowCount() - decided.size();
    const LaterClaims later{claims, judged, labels, incurred, check.reference};
    check.found = later.performanceOn(decided);
    if (check.found.scored.size() == 0)
        throw DataError(NoKnownOutcomes{outcomeName});
    if (!dateName.isEmpty())
        check.months = later.byMonth(claims.column(dateName), decided);
    check.predictors = driftOf(pipeline, claims);
    return check;
}

} // namespace claimlens
