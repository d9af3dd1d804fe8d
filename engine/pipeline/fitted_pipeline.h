#pragma once

#include "engine/decide/decision_rule.h"
#include "engine/decide/decision_settings.h"
#include "engine/models/scorer.h"
#include "engine/pipeline/fitted_steps.h"
#include "engine/pipeline/matching/expected_file.h"
#include "engine/pipeline/predictor_watch.h"
#include "engine/prepare/predictors.h"

namespace claimlens {

/// Whether the flagged claims of a file compete for a limited number of reviews.
enum class Rationing : bool { Off, On };

/// How a model's scores become decisions on new claims.
struct DecisionPolicy {
    /// As the study had them, with its wording. They say where the rules came from.
    DecisionSettings settings{};
    /// The losses that are known when a claim is decided.
    LossMatrix steering{};
    /// Neither rule has a capacity, which belongs to a file. The second picks the claims that may compete for
    /// one, and may weigh each claim's own losses where the first does not.
    DecisionRule usualRule{};
    DecisionRule rationedRule{};
    /// What tells how long a file's period is: its dates in this column, or else the study's volume.
    std::optional<Volume> volume{};
    QString dateColumn{};

    const DecisionRule& rule(Rationing rationing) const {
        return rationing == Rationing::On ? rationedRule : usualRule;
    }
    /// Those that the rule reads. Under a plain threshold there are none, whatever the losses.
    QStringList costColumns(Rationing rationing) const;
};

struct JudgedClaims {
    /// NaN for a claim with a gap in a score column.
    Scores scores;
    /// Before any capacity. `undecided` for a claim with a gap in a score or cost column.
    Labels decided{};
    /// What a capacity ranks them by.
    std::vector<double> worth{};

    static constexpr ClassIndex undecided = std::numeric_limits<ClassIndex>::max();
};

/// All that it takes to decide new claims with one model, in the order in which it is applied. It is a plain
/// value that needs no table, plan or comparison.
struct FittedPipeline {
    QString title;
    /// The name of the learner that fitted the model. Empty for a score from elsewhere.
    QString learner{};
    /// Every column of a file that the steps, the model or either rule reads.
    ExpectedFile input{};
    FittedSteps steps{};

    /// In place of the predictors and the model, for a score from elsewhere.
    QString scoreColumn{};
    PredictorSources predictors{};
    Preparation preparation{};
    /// One for each predictor.
    std::vector<PredictorBaseline> baselines{};

    Scorer scorer{};
    bool givesProbabilities = true;
    /// One for each class: the two actions or, with more classes, their names.
    QStringList decisionNames{};
    DecisionPolicy policy{};

    /// What a ranked list begins with, as far as a file has them: the first of these, and then the amount.
    QStringList identifierColumns{};
    QString amountColumn{};

    const Wording& wording() const { return policy.settings.wording; }
    bool isBinary() const { return decisionNames.size() == 2; }
    /// Whether a file's own numbers are passed on as probabilities.
    bool trustsScoreColumn() const {
        return !scoreColumn.isEmpty() && givesProbabilities && scorer.calibration.isIdentity();
    }

    /// The columns that are read under this rationing after the steps, each once.
    QStringList columnsRead(Rationing rationing) const;
    /// The columns of `input` that those rest on, with what is needed of each, and any that are `alsoRead`.
    ExpectedFile inputFor(Rationing rationing, const QStringList& alsoRead = {}) const;

    /// `claims` has the columns of `inputFor`, matched to them and put through a StepReplay. Each is judged
    /// without regard to the others.
    JudgedClaims judge(const Table& claims, Rationing rationing, const JobControl& job = {}) const;
};

} // namespace claimlens
