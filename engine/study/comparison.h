#pragma once

#include "engine/core/finding.h"
#include "engine/decide/bootstrap.h"
#include "engine/decide/priced_claims.h"
#include "engine/study/results.h"
#include "engine/study/study_losses.h"

namespace claimlens {

class CostGroundwork;

/// Why a model has no rule.
enum class NoThreshold : std::uint8_t { ScoresAreNoProbabilities, NoTrainingRows };
QString inWords(NoThreshold fact, const Wording& wording);

struct TargetOutOfReach {
    RateTarget target;
};
QString inWords(const TargetOutOfReach& fact, const Wording& wording);

/// How one model does under the decision settings.
struct Standing {
    ModelResultPointer model;
    /// Empty where the model cannot decide, and `undecided` says why.
    std::optional<DecisionRule> rule{};
    std::optional<Finding> undecided{};
    Assessment assessment{};
    /// Where a threshold is searched for and claims are judged out of fold, that of each of the model's
    /// folds. `rule` is then the final model's, for new claims.
    std::vector<double> foldThresholds{};

    /// The one that an assessed claim was decided by.
    std::optional<double> thresholdOf(RowIndex claim) const;

    bool fillsCapacity() const { return rule && rule->capacity == assessment.flagged(); }
    /// The lowest score that is flagged, where the capacity and not the threshold decides that.
    std::optional<double> capacityCutOff() const;
};

/// Every model's decisions and their cost, on the same claims. Each move of the slider makes one `under`
/// the last: with fixed losses that is a binary search a model, and otherwise one light pass over the claims.
class Comparison {
public:
    /// `results` has a model. Throws an Error if the losses are impossible.
    Comparison(const StudyResults& results, const DecisionSettings& settings);

    /// The same models under other settings, or other losses. Quicker than starting afresh.
    Comparison under(const DecisionSettings& settings) const;
    Comparison under(StudyLosses losses) const;
    /// Other models under the same settings. Those that are in this comparison are not assessed again.
    Comparison among(StudyResults results) const;

    const StudyResults& results() const { return results_; }
    const StudyPlan& plan() const { return *results_.plan; }
    const DecisionSettings& settings() const { return settings_; }
    const Wording& wording() const { return settings_.wording; }
    const StudyLosses& losses() const { return losses_; }
    const PricedClaims& claims() const { return *claims_; }
    const ClaimLosses& steering() const { return steering_; }
    std::size_t claimCount() const { return results_.rows().size(); }
    bool isBinary() const { return plan().outcome.isBinary(); }
    /// The most of these claims that can be reviewed.
    std::optional<std::size_t> capacity() const { return capacity_; }
    const std::optional<Volume>& volume() const { return volume_; }
    /// What a total over these claims comes to in a year. Empty without a volume.
    std::optional<double> yearly(double total) const {
        return volume_ ? std::optional(volume_->scaled(total, claimCount())) : std::nullopt;
    }

    const std::vector<Standing>& standings() const { return standings_; }
    /// Empty if no model can decide.
    std::optional<std::size_t> cheapest() const;

    /// Of a model that has a rule.
    Labels decisions(std::size_t model) const;
    Assessment assess(const ScoredClaims& scored, const DecisionRule& rule) const;

    /// The cost of deciding on one class for every claim. With two classes, 0 reviews nothing and 1
    /// everything.
    double costOfAlways(ClassIndex decided) const { return costsOfAlways_[decided]; }
    /// The class of the cheapest such policy that the capacity allows, against which savings are stated.
    ClassIndex reference() const;
    double savingOf(std::size_t model) const {
        return costOfAlways(reference()) - standings_[model].assessment.cost;
    }

    /// For the intervals of a model's rates. Where claims are grouped, it takes a pass over them.
    DesignEffects designEffects(std::size_t model, std::size_t positive = 1) const;
    /// Slow. Resamples these claims in their groups, from the study's seed.
    std::vector<std::optional<Interval>> savingIntervals(const SavingQuestions& questions,
                                                         const JobControl& job) const;
    std::size_t modelsTried() const { return std::max(results_.modelsTried, standings_.size()); }
    /// Among the models tried. Any of them might have been the pair that is looked at.
    std::size_t pairsTried() const { return modelsTried() * (modelsTried() - 1) / 2; }

    /// The threshold of least cost on a model's held-out training scores, if it has any.
    std::optional<double> trainingMinimum(const ModelResult& model) const;
    /// What a model would cost at each of these descending thresholds, under the capacity in force.
    std::vector<double> costsPerClaimAt(const ModelResult& model, std::span<const double> thresholds) const;

    /// What becomes of a rule under the capacity in force.
    DecisionRule withCapacity(DecisionRule rule, const ModelResult& model) const;

    /// The claims that a model would review under a capacity that never fills, in the order that they take
    /// places.
    Rows reviewOrder(std::size_t model) const;

private:
    Comparison(StudyResults results, const DecisionSettings& settings,
               const std::shared_ptr<const CostGroundwork>& groundwork, std::optional<StudyLosses> losses);

    Assessment assessTop(const ScoredClaims& scored, const FlaggedTop& top) const;
    Standing standingOf(const ModelResultPointer& model) const;
    Standing searchedStandingOf(const ModelResultPointer& model) const;
    std::optional<double> cheapestThresholdOn(const ScoredClaims& heldOut) const;
    Decisions decideByFold(const Standing& standing) const;

    std::shared_ptr<const CostGroundwork> groundwork_;
    StudyResults results_;
    DecisionSettings settings_;
    StudyLosses losses_;
    ClaimLosses steering_;
    std::shared_ptr<const PricedClaims> claims_;
    std::optional<Volume> volume_;
    std::optional<std::size_t> capacity_;
    std::vector<double> costsOfAlways_;
    std::vector<Standing> standings_;
};

using ComparisonPointer = std::shared_ptr<const Comparison>;

/// What each decision is called: the study's two actions, or else the classes' names.
inline QStringList decisionNames(const QStringList& classNames, const Wording& wording) {
    return classNames.size() == 2 && !wording.countsErrors ? QStringList{wording.pass, wording.flag}
                                                           : classNames;
}

inline QStringList decisionNames(const Outcome& outcome, const Wording& wording) {
    return decisionNames(outcome.classNames, wording);
}

} // namespace claimlens
