#include "engine/study/study_plan.h"

#include "engine/core/text.h"
#include "engine/prepare/leak_check.h"
#include "engine/table/read/read_table.h"

namespace claimlens {
namespace {

void settleRoles(StudyPlan& plan, const JobControl& job) {
    const Settings& values = plan.settings.values;
    plan.uses = assignRoles(plan.table, plan.split.studied(), plan.settings.roles, values, job);
    if (const auto column = splitColumnOf(plan.table, values))
        plan.uses[*column].role =
            plan.uses[*column].role == Role::Afterwards ? Role::Afterwards : Role::Split;
    plan.uses[plan.outcome.column] = {Role::Outcome};
    plan.uses = checkForLeaks(std::move(plan.uses), plan.table, plan.outcome, plan.split, job);
}

std::shared_ptr<const TrainingSet> copyTrainingRows(const StudyPlan& plan, const Rows& rows, Folds folds,
                                                    const SavedTraining* saved, const JobControl& job) {
    const Settings& values = plan.settings.values;
    const TrainingOptions options{PreparationOptions::from(values),
                                  values.choice<Resampling>(resamplingSetting),
                                  static_cast<std::uint64_t>(values.integer(seedSetting))};
    return std::make_shared<const TrainingSet>(predictorTable(plan.table, plan.predictors).select(rows),
                                               gather(plan.outcome.labels, rows), plan.outcome.classCount(),
                                               std::move(folds), options, job, saved);
}

void prepareTraining(StudyPlan& plan, const JobControl& job) {
    if (plan.settings.chosenLearners().empty()) {
        if (plan.columnsWith(Role::Score).isEmpty())
            throw UsageError("Choose at least one model, or mark a column as a score from elsewhere.");
        return;
    }
    if (plan.split.training.empty())
        throw UsageError("Models need training rows. Choose a split, or switch them off.");
    plan.predictors = choosePredictors(plan.table, plan.uses, plan.settings.values);
    plan.training = makeTrainingSet(plan, plan.split.training, job);
    plan.preparation = plan.training->preparation();
    if (!plan.preparation.schema().empty())
        return;
    QStringList reasons;
    for (std::size_t index = 0; index < plan.uses.size(); ++index) {
        const Role role = plan.uses[index].role == Role::Predictor ? Role::Constant : plan.uses[index].role;
        reasons << QString("%1 (%2)").arg(plan.table.column(index).name(), roleName(role).toLower());
    }
    throw DataError(QString("No column is left to predict from: %1.").arg(listed(reasons, 12)));
}

void workOut(StudyPlan& plan, const JobControl& job) {
    using Stage = StudyPlan::Stage;
    plan.stoppedAt = Stage::Types;
    plan.table = withTypes(plan.table, plan.settings.types);
    for (const auto& [name, role] : plan.settings.roles)
        plan.table.indexOf(name);
    plan.stoppedAt = Stage::Outcome;
    plan.outcome = defineOutcome(plan.table, plan.settings.outcome);
    job.advanceTo(0.1);
    plan.stoppedAt = Stage::Split;
    plan.split = makeSplit(plan.table, plan.outcome, plan.settings.values);
    job.advanceTo(0.3);
    plan.stoppedAt = Stage::Predictors;
    settleRoles(plan, job);
    job.advanceTo(0.6);
    prepareTraining(plan, job);
    plan.stoppedAt = Stage::Complete;
}

std::shared_ptr<StudyPlan> blankPlan(const Table& table, const StudySettings& settings) {
    auto plan = std::make_shared<StudyPlan>();
    plan->table = table;
    plan->settings = settings;
    return plan;
}

} // namespace

QStringList StudyPlan::columnsWith(Role role) const {
    QStringList names;
    for (std::size_t index = 0; index < uses.size(); ++index)
        if (uses[index].role == role)
            names << table.column(index).name();
    return names;
}

Table withTypes(Table table, const std::map<QString, ColumnType>& types) {
    for (const auto& [name, type] : types)
        table = table.withColumn(table.indexOf(name), convertColumn(table.column(name), type));
    return table;
}

std::shared_ptr<const TrainingSet> makeTrainingSet(const StudyPlan& plan, const Rows& rows,
                                                   const JobControl& job) {
    return copyTrainingRows(plan, rows, makeFolds(plan.table, plan.outcome, rows, plan.settings.values),
                            nullptr, job);
}

std::shared_ptr<const TrainingSet> restoreTrainingSet(const StudyPlan& plan, Folds folds, Rows resampledRows,
                                                      const JobControl& job) {
    const SavedTraining saved{plan.preparation, std::move(resampledRows)};
    return copyTrainingRows(plan, plan.split.training, std::move(folds), &saved, job);
}

StudyPlanPointer planStudy(const Table& table, const StudySettings& settings, const JobControl& job) {
    const auto plan = blankPlan(table, settings);
    workOut(*plan, job);
    return plan;
}

StudyPlanPointer draftStudy(const Table& table, const StudySettings& settings, const JobControl& job) {
    const auto plan = blankPlan(table, settings);
    try {
        workOut(*plan, job);
    } catch (const Error& error) {
        plan->problem = error.message();
    }
    if (plan->uses.empty()) {
        ChosenRoles roles = settings.roles;
        std::erase_if(roles, [&](const auto& entry) { return !table.find(entry.first); });
        plan->uses = assignRoles(plan->table, allRows(table.rowCount()), roles, settings.values, job);
        if (plan->hasOutcome())
            plan->uses[plan->outcome.column] = {Role::Outcome};
    }
    return plan;
}

} // namespace claimlens
