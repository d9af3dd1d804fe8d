#include "engine/study/study_plan.h"

#include "engine/core/parallel.h"
#include "engine/prepare/leak_check.h"
#include "engine/prepare/words/word_leaks.h"
#include "engine/shape/apply_steps.h"
#include "engine/study/inherited_roles.h"
#include "engine/study/row_groups.h"

namespace claimlens {
namespace {

bool splitsBy(const StudyPlan& plan, SplitMethod method) {
    return plan.settings.values.choice<SplitMethod>(splitMethodSetting) == method;
}

/// A role is kept for the column of a step that is switched off.
ChosenRoles rolesInUse(const StudyPlan& plan) {
    ChosenRoles roles = plan.settings.roles;
    const QStringList names = plan.table.names();
    std::erase_if(roles, [&](const auto& entry) { return !findName(names, entry.first); });
    return roles;
}

ColumnUses rolesAmong(const StudyPlan& plan, const Rows& rows, const JobControl& job) {
    const Settings& values = plan.settings.values;
    ColumnUses uses = assignRoles(plan.table, rows, rolesInUse(plan), values, job);
    if (const auto column = splitColumnOf(plan.table, values);
        column && uses[*column].role != Role::Afterwards)
        uses[*column].role = Role::Split;
    uses[plan.outcome.column] = {Role::Outcome};
    return withInheritedRoles(std::move(uses), plan.table, plan.shaping);
}

Dependence dependenceAmong(const StudyPlan& plan, const Rows& rows, const JobControl& job) {
    ColumnUses uses = rolesAmong(plan, rows, job);
    // Honest claims share their wording, so text is no sign of a copy.
    for (ColumnUse& use : uses)
        if (use.role == Role::Text)
            use.role = Role::Identifier;
    // Were it passed over, its people would be found again, less exactly, by some amount that they share.
    if (const auto column = splitColumnOf(plan.table, plan.settings.values);
        column && groupsByColumn(plan.settings.values))
        uses[*column].role = Role::Identifier;
    return findDependence(plan.table, plan.outcome, rows, uses, job);
}

void settleSplit(StudyPlan& plan, const JobControl& job) {
    plan.dependence = dependenceAmong(plan, labelledRows(plan.outcome), job);
    plan.split = makeSplit(plan.table, plan.outcome, plan.settings.values, plan.dependence.groups);
    if (setsNoRowsAside(plan.settings.values)) {
        // Score columns alone are judged as they stand, with nothing fitted.
        if (!plan.settings.chosenLearners().empty())
            plan.split.training = plan.split.validation;
        return;
    }
    const auto countRelated = [&](const Rows& part) {
        return part.size() - plan.dependence.unrelated(part, plan.split.training).size();
    };
    plan.relatedInValidation = countRelated(plan.split.validation);
    plan.relatedInTest = countRelated(plan.split.test);
}

/// Gives back the rows that the roles were judged on: the studied ones, each case once.
Rows settleRoles(StudyPlan& plan, const JobControl& job) {
    const bool splitFollowsIt = splitsBy(plan, SplitMethod::Auto) || setsNoRowsAside(plan.settings.values);
    const Dependence inTraining =
        splitFollowsIt ? plan.dependence : dependenceAmong(plan, plan.split.training, job);
    plan.trainingGroups = groupsByColumn(plan.settings.values) ? rowGroups(plan) : inTraining.groups;
    Rows cases = inTraining.withoutCopies(plan.split.studied());
    plan.uses = rolesAmong(plan, cases, job);
    for (const QString& name : inTraining.people)
        if (ColumnUse& use = plan.uses[plan.table.indexOf(name)];
            use.role == Role::Predictor && !use.wasChosen)
            use.role = Role::Identifier;
    plan.uses =
        checkForLeaks(std::move(plan.uses), plan.table, plan.outcome, cases, plan.trainingGroups, job);
    plan.uses = withInheritedRoles(std::move(plan.uses), plan.table, plan.shaping);
    refuseLatePredictors(plan.uses, plan.table, rolesInUse(plan));
    parallelFor(plan.uses.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        if (plan.uses[index].role == Role::Identifier && !setsNoRowsAside(plan.settings.values))
            plan.uses[index].valuesOnBothSides = countValuesOnBothSides(plan.table.column(index), plan.split);
    });
    return cases;
}

/// By column name.
std::map<QString, WordCheck> checkTexts(StudyPlan& plan, const Rows& cases, const JobControl& job) {
    std::map<QString, WordCheck> checks;
    for (std::size_t index = 0; index < plan.uses.size(); ++index)
        if (const Column& column = plan.table.column(index); plan.uses[index].role == Role::Text)
            checks[column.name()] = checkWords(column, plan.uses[index], plan.settings.values, plan.outcome,
                                               cases, plan.trainingGroups, job);
    return checks;
}

void settlePredictors(StudyPlan& plan, const Rows& cases, const JobControl& job) {
    const Settings& values = plan.settings.values;
    const std::map<QString, WordCheck> wordChecks = checkTexts(plan, cases, job);
    plan.predictors = choosePredictors(plan.table, plan.uses, values);
    plan.derivedUses = checkDerivedPredictors(plan.table, plan.predictors, values, plan.outcome, cases,
                                              plan.trainingGroups, job);
    for (const DerivedUse& derived : plan.derivedUses)
        if (derived.use.role != Role::Predictor)
            std::erase_if(plan.predictors, [&](const PredictorSource& source) {
                return source.kind != PredictorSource::Kind::AsItIs && source.name() == derived.name;
            });
    for (PredictorSource& source : plan.predictors) {
        if (!source.isText)
            continue;
        const WordCheck& check = wordChecks.at(source.column);
        source.ignoredPhrases = check.ignored;
        if (check.tellingWords)
            plan.derivedUses.push_back(*check.tellingWords);
    }
}

std::shared_ptr<const TrainingSet> copyTrainingRows(const StudyPlan& plan, const Rows& rows, Folds folds,
                                                    const SavedTraining* saved, const JobControl& job) {
    const Settings& values = plan.settings.values;
    TrainingOptions options{PreparationOptions::from(values), values.choice<Resampling>(resamplingSetting),
                            static_cast<std::uint64_t>(values.integer(seedSetting))};
    options.classNames = plan.outcome.classNames;
    for (std::size_t index = 0; index < plan.predictors.size(); ++index)
        if (plan.predictors[index].isText)
            options.texts[index] = plan.predictors[index].ignoredPhrases;
    return std::make_shared<const TrainingSet>(predictorTable(plan.table, plan.predictors).select(rows),
                                               gather(plan.outcome.labels, rows), plan.outcome.classCount(),
                                               std::move(folds), options, job, saved);
}

void prepareTraining(StudyPlan& plan, const Rows& cases, const JobControl& job) {
    if (plan.settings.chosenLearners().empty()) {
        if (plan.columnsWith(Role::Score).isEmpty())
            throw UsageError(PlanFault::NothingToCompare);
        return;
    }
    settlePredictors(plan, cases, job);
    plan.training = makeTrainingSet(plan, plan.split.training, job);
    plan.preparation = plan.training->preparation();
    for (const Learner* learner : plan.settings.chosenLearners())
        if (learner->checkSettings)
            learner->checkSettings(plan.settings.values, *plan.training);
    if (!plan.preparation.schema().empty())
        return;
    NoPredictorLeft fact;
    for (std::size_t index = 0; index < plan.uses.size(); ++index) {
        const Role role = isPredicting(plan.uses[index].role) ? Role::Constant : plan.uses[index].role;
        fact.columns.emplace_back(plan.table.column(index).name(), role);
    }
    for (const DerivedUse& derived : plan.derivedUses)
        fact.columns.emplace_back(derived.name, derived.use.role);
    throw DataError(fact);
}

void settleTable(StudyPlan& plan, const JobControl& job) {
    const StudySettings& settings = plan.settings;
    plan.stoppedAt = StudyPlan::Stage::Types;
    if (settings.steps.empty()) {
        const QStringList names = plan.table.names();
        for (const auto& [name, type] : settings.types)
            requireName(names, name);
        for (const auto& [name, role] : settings.roles)
            requireName(names, name);
    }
    ShapedTable shaped = draftSteps(plan.table, settings.steps, settings.types, job);
    plan.stoppedAt = StudyPlan::Stage::Shaping;
    plan.table = std::move(shaped.table);
    plan.shaping = std::move(shaped.shaping);
    if (plan.shaping.problem)
        throw DataError(*plan.shaping.problem);
}

void workOut(StudyPlan& plan, const JobControl& job) {
    using Stage = StudyPlan::Stage;
    settleTable(plan, job);
    plan.stoppedAt = Stage::Outcome;
    plan.outcome = defineOutcome(plan.table, plan.settings.outcome);
    job.advanceTo(0.1);
    plan.stoppedAt = Stage::Split;
    settleSplit(plan, job);
    job.advanceTo(0.3);
    plan.stoppedAt = Stage::Predictors;
    const Rows cases = settleRoles(plan, job);
    job.advanceTo(0.6);
    prepareTraining(plan, cases, job);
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

Folds foldsOf(const StudyPlan& plan, const Rows& rows) {
    return makeFolds(plan.table, plan.outcome, rows, plan.settings.values,
                     rows == plan.split.training ? plan.trainingGroups : plan.dependence.groups);
}

std::shared_ptr<const TrainingSet> makeTrainingSet(const StudyPlan& plan, const Rows& rows,
                                                   const JobControl& job) {
    return copyTrainingRows(plan, rows, foldsOf(plan, rows), nullptr, job);
}

std::shared_ptr<const TrainingSet> restoreTrainingSet(const StudyPlan& plan, Folds folds, Rows resampledRows,
                                                      const JobControl& job, WordScores wordScores) {
    const SavedTraining saved{plan.preparation, std::move(resampledRows), std::move(wordScores)};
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
        plan->uses = assignRoles(plan->table, allRows(plan->table.rowCount()), rolesInUse(*plan),
                                 settings.values, job);
        if (plan->hasOutcome())
            plan->uses[plan->outcome.column] = {Role::Outcome};
        plan->uses = withInheritedRoles(std::move(plan->uses), plan->table, plan->shaping);
    }
    return plan;
}

} // namespace claimlens
