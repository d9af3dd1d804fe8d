#include "engine/study/later_check.h"

#include "engine/pipeline/capacity_gate.h"
#include "engine/pipeline/step_replay.h"
#include "engine/study/new_rows.h"
#include "engine/study/study_pipeline.h"
#include "engine/study/study_volume.h"
#include "engine/table/calendar.h"
#include "engine/table/stack.h"

#include <algorithm>
#include <map>

namespace claimlens {
namespace {

/// The later file as one pipeline reads it.
struct LaterFile {
    Table claims{};
    FileMatch reading{};
    /// By a filter.
    std::size_t leftOut = 0;
    std::size_t alreadyStudied = 0;
    Labels labels{};
    std::vector<PredictorCheck> predictors{};
};

LaterFile readShaped(const FittedPipeline& pipeline, Rationing rationing, const QStringList& inFile,
                     const CheckRequest& request, const JobControl& job) {
    QStringList names;
    for (const ExpectedColumn& column : pipeline.input.columns)
        if (!pipeline.steps.identifiers.contains(column.name) || findName(inFile, column.name))
            names << column.name;
    MatchedReader reader(request.path, pipeline.inputFor(rationing, names), request.options,
                         job.withoutProgress());
    std::vector<Table> batches;
    LaterFile file;
    file.reading = reader.read([&](const RowBatch&, const Table& batch) { batches.push_back(batch); }, job);
    if (batches.empty())
        return file;

    StepReplay replay(pipeline.steps, request.joinFiles, job.withoutProgress());
    if (pipeline.steps.hasHistory())
        replay.learnWholeFile(batches, job.withoutProgress());
    const ShapedClaims shaped = replay.next(stackTables(batches), job.withoutProgress());
    std::ranges::copy(replay.changes(), std::back_inserter(file.reading.changes));
    if (!file.reading.changes.empty() && request.onChanges == OnChanges::Refuse)
        throw DataError(RefusedChanges{file.reading.changes});
    file.leftOut = reader.rowCount() - shaped.places.size();
    file.claims = shaped.table;
    return file;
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

class LaterChecker {
public:
    LaterChecker(const Study& study, const CheckRequest& request, const JobControl& job)
        : study_(study), request_(request), comparison_(study.results, study.decision),
          outcomeName_(comparison_.plan().table.column(comparison_.plan().outcome.column).name()),
          inFile_(
              MatchedReader(request.path, {study.data.source.options}, request.options, job.withoutProgress())
                  .names()) {
        const StudyPlan& plan = comparison_.plan();
        if (const QString arrival = arrivalDateOf(plan, study.decision);
            !arrival.isEmpty() && findName(inFile_, arrival))
            dateName_ = arrival;
        alsoWanted_ = {outcomeName_, dateName_};
        for (const Loss& loss : comparison_.losses().incurred.cells())
            alsoWanted_ << (loss.varies() ? plan.table.column(loss.column).name() : QString());
        alsoWanted_.removeAll(QString());
    }

    LaterCheck check(std::size_t model, const JobControl& job) {
        const FittedPipeline pipeline = pipelineOf(study_, model, job.part(0, 0.1), alsoWanted_);
        LaterCheck check = promisedBy(comparison_.standings()[model]);
        check.threshold = pipeline.policy.usualRule.threshold;
        const Rationing rationing = check.capacityShare ? Rationing::On : Rationing::Off;
        const LaterFile& file = fileFor(pipeline, rationing, job.part(0.1, 0.6));
        const Table& claims = file.claims;
        JudgedClaims judged = pipeline.judge(claims, rationing, job.part(0.6, 0.9));
        if (check.capacityShare) {
            CapacityGate gate;
            gate.rank(judged);
            gate.close(static_cast<std::size_t>(
                           std::llround(*check.capacityShare * static_cast<double>(claims.rowCount()))),
                       job);
            gate.apply(judged);
        }
        const Rows decided = rowsWhere(
            claims.rowCount(), [&](RowIndex row) { return judged.decided[row] != JudgedClaims::undecided; });
        const LaterClaims later{claims, judged, file.labels, comparison_.losses().incurred, check.reference};
        check.found = later.performanceOn(decided);
        if (check.found.scored.size() == 0)
            throw DataError(NoKnownOutcomes{outcomeName_});
        if (!dateName_.isEmpty())
            check.months = later.byMonth(claims.column(dateName_), decided);
        check.predictors = file.predictors;
        check.leftOut = file.leftOut + claims.rowCount() - decided.size();
        check.alreadyStudied = file.alreadyStudied;
        check.reading = file.reading;
        return check;
    }

private:
    LaterCheck promisedBy(const Standing& standing) const {
        LaterCheck check{.model = standing.model, .reference = comparison_.reference()};
        const std::size_t claims = comparison_.claimCount();
        check.promised = {standing.model->assessed, standing.assessment,
                          comparison_.costOfAlways(check.reference), claims,
                          comparison_.isBinary() ? standing.assessment.flagged() : 0};
        if (standing.rule && standing.rule->capacity)
            check.capacityShare =
                std::min(1.0, static_cast<double>(*standing.rule->capacity) / static_cast<double>(claims));
        return check;
    }

    /// A model flatters itself on the claims that it learnt from, and the test claims are sealed.
    void leaveOutStudied(LaterFile& file, const QStringList& columns) const {
        const Rows fresh = rowsNewToStudy(comparison_.plan(), file.claims, columns);
        if (fresh.empty())
            throw DataError(OnlyStudiedClaims{});
        file.alreadyStudied = file.claims.rowCount() - fresh.size();
        if (file.alreadyStudied > 0)
            file.claims = file.claims.select(fresh);
    }

    const LaterFile& fileFor(const FittedPipeline& pipeline, Rationing rationing, const JobControl& job) {
        // All fitted models have the same predictors, so only a score column or the rule can set one apart.
        const QStringList needs = QStringList(pipeline.scoreColumn) + pipeline.policy.costColumns(rationing);
        if (const auto known = files_.find(needs); known != files_.end())
            return known->second;
        LaterFile file = readShaped(pipeline, rationing, inFile_, request_, job);
        if (file.claims.rowCount() == 0)
            throw DataError(NoKnownOutcomes{outcomeName_});
        if (!comparison_.plan().split.training.empty())
            leaveOutStudied(file, pipeline.columnsRead(rationing) << dateName_);
        file.labels = labelsOf(file.claims.column(outcomeName_), comparison_.plan());
        file.predictors = driftOf(pipeline, file.claims);
        return files_[needs] = std::move(file);
    }

    const Study& study_;
    const CheckRequest& request_;
    Comparison comparison_;
    QString outcomeName_;
    QStringList inFile_;
    QString dateName_;
    QStringList alsoWanted_;
    std::map<QStringList, LaterFile> files_;
};

} // namespace

LaterCheck checkAgainstOutcomes(const Study& study, std::size_t model, const CheckRequest& request,
                                const JobControl& job) {
    return LaterChecker(study, request, job).check(model, job);
}

std::vector<LaterCheck> checkAgainstOutcomes(const Study& study, std::span<const std::size_t> models,
                                             const CheckRequest& request, const JobControl& job) {
    LaterChecker checker(study, request, job);
    std::vector<LaterCheck> checks;
    checks.reserve(models.size());
    const auto count = static_cast<double>(models.size());
    for (const std::size_t model : models) {
        const auto done = static_cast<double>(checks.size());
        checks.push_back(checker.check(model, job.part(done / count, (done + 1) / count)));
    }
    return checks;
}

} // namespace claimlens
