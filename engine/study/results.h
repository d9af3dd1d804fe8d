#pragma once

#include "engine/evaluate/scored_claims.h"
#include "engine/models/scorer.h"
#include "engine/study/reliance.h"
#include "engine/study/study_plan.h"

namespace claimlens {

/// One fold of a study that is only cross-validated.
struct JudgedFold {
    /// Its places among the assessed claims.
    Rows claims;
    /// The other folds' claims, each scored without itself and without this fold. This fold's threshold is
    /// searched for on them.
    ScoredClaims heldOut;
};

/// One trained model, or one score column, and how it scored.
struct ModelResult {
    /// The learner's name, or the column's.
    QString name;
    QString title;
    /// Picks its colour and line, whichever others are trained. It is no identity: see distinctSeries.
    std::uint32_t series = 0;
    Scorer scorer;
    /// False for a score column on some other scale that could not be calibrated.
    bool givesProbabilities = true;

    /// The validation claims, or in a look at the test set, the test claims.
    ScoredClaims assessed;
    /// The same claims before calibration. Empty if there was none.
    Scores uncalibrated;
    /// Training claims, each scored without itself. Empty if nothing needed them.
    ScoredClaims heldOut;

    /// Only where `assessed` is out of fold, there are two classes, and `heldOut` was wanted.
    std::vector<JudgedFold> folds;

    /// From nested cross-validation, where that was asked for.
    std::optional<double> nestedAuc;
    std::optional<Interval> nestedInterval;

    Reliance reliance;

    std::optional<TuningCurve> tuning;
    FitNote summary;
    FitNotes notes;
    double fitSeconds = 0;
    double predictSeconds = 0;

    /// Set where it stands among another run's results: the plan that it was trained under.
    StudyPlanPointer ownPlan;

    bool isScoreColumn() const { return !scorer.model; }
};

using ModelResultPointer = std::shared_ptr<const ModelResult>;

/// Models that were trained under one plan, all assessed on the same claims.
struct StudyResults {
    StudyPlanPointer plan;
    std::vector<ModelResultPointer> models{};
    /// How many models have been judged on these claims in all, where that is more than `models`. The more
    /// there were, the wider a lead must be to count as clear.
    std::size_t modelsTried = 0;

    bool isEmpty() const { return models.empty(); }
    const Rows& rows() const { return models.front()->assessed.rows(); }
    const Labels& labels() const { return models.front()->assessed.labels(); }
    const ClaimGroups& groups() const { return models.front()->assessed.groups(); }
    const StudyPlan& planOf(const ModelResult& model) const { return model.ownPlan ? *model.ownPlan : *plan; }
    /// Of the fitted models, which a blend among them may share.
    ScorersByLearner scorers() const;
    /// Throws UsageError if no model has this name.
    std::size_t indexOf(const QString& name) const;
};

struct ModelPairTest {
    ModelResultPointer first;
    ModelResultPointer second;
    std::optional<PairedAucTest> test;
};

/// DeLong's test for each pair of models. None with more than two classes.
std::vector<ModelPairTest> pairedAucTests(const StudyResults& results, const JobControl& job = {});

/// Scores for these rows of the plan's table, joined to their outcomes and groups.
ScoredClaims scoredClaimsOf(const StudyPlan& plan, const Rows& rows, Scores scores);

struct UnknownModel {
    QString name;
    QStringList known;
};
QString inWords(const UnknownModel& fact, const Wording& wording);

/// Throws UsageError if `name` is none of them.
std::size_t indexOfModel(const QStringList& names, const QString& name);

} // namespace claimlens
