#pragma once

#include "engine/prepare/dependence.h"
#include "engine/prepare/predictors.h"
#include "engine/shape/step_effect.h"
#include "engine/study/study_settings.h"

namespace claimlens {

/// A table and settings worked out as far as they go before any model is fitted.
struct StudyPlan {
    enum class Stage : std::uint8_t { Types, Shaping, Outcome, Split, Predictors, Complete };

    StudySettings settings;
    /// With the user's changes of type, and after the steps.
    Table table;
    Shaping shaping;
    /// Always filled. Until there is a split, the suggestions come from all rows.
    ColumnUses uses;
    Outcome outcome;
    Split split;
    /// Found among all the rows. Only a split that is drawn at random follows it.
    Dependence dependence;
    /// The groups that the training rows' folds keep whole. Under any other split they are found among the
    /// training rows alone. Not saved, since the folds are.
    Rows trainingGroups;
    /// How many validation and test rows are in one group with a training row.
    std::uint64_t relatedInValidation = 0;
    std::uint64_t relatedInTest = 0;
    PredictorSources predictors;
    std::vector<DerivedUse> derivedUses;
    Preparation preparation;
    /// Null if no learner is chosen.
    std::shared_ptr<const TrainingSet> training;

    /// The first stage that could not be done, and why. The members of earlier stages are good.
    Stage stoppedAt = Stage::Complete;
    QString problem;

    bool isComplete() const { return stoppedAt == Stage::Complete; }
    bool hasOutcome() const { return stoppedAt > Stage::Outcome; }
    bool hasSplit() const { return stoppedAt > Stage::Split; }
    QStringList columnsWith(Role role) const;
};

enum class PlanFault : std::uint8_t { NothingToCompare };
QString inWords(PlanFault fact, const Wording& wording);

struct NoPredictorLeft {
    /// Every column, with what keeps it out.
    std::vector<std::pair<QString, Role>> columns;
};
QString inWords(const NoPredictorLeft& fact, const Wording& wording);

using StudyPlanPointer = std::shared_ptr<const StudyPlan>;

/// Throws an Error at the first stage that cannot be done.
StudyPlanPointer planStudy(const Table& table, const StudySettings& settings, const JobControl& job = {});

/// As planStudy, but gives back what could be done, with the problem.
StudyPlanPointer draftStudy(const Table& table, const StudySettings& settings, const JobControl& job = {});

/// Folds of some of the plan's rows that follow its split, and keep related rows together.
Folds foldsOf(const StudyPlan& plan, const Rows& rows);

/// A copy of some of the plan's rows to fit from, under its settings.
std::shared_ptr<const TrainingSet> makeTrainingSet(const StudyPlan& plan, const Rows& rows,
                                                   const JobControl& job = {});

/// The set that a saved plan's models were fitted to, under the preparation that was saved with them. Nothing
/// is fitted or drawn, since today's rules might give other features and rows.
std::shared_ptr<const TrainingSet> restoreTrainingSet(const StudyPlan& plan, Folds folds, Rows resampledRows,
                                                      const JobControl& job = {}, WordScores wordScores = {});

} // namespace claimlens
