#include "engine/study/comparison.h"

#include "engine/decide/weighed_decisions.h"
#include "engine/study/cost_groundwork.h"
#include "engine/study/study_volume.h"

#include <algorithm>
#include <utility>

namespace claimlens {

std::optional<double> Standing::capacityCutOff() const {
    if (!rule || rule->weighsEachClaim || !fillsCapacity() || assessment.flagged() == 0)
        return std::nullopt;
    const Ranking& ranking = model->assessed.ranking();
    return ranking.thresholdOf(ranking.vertexCovering(assessment.flagged()));
}

std::optional<double> Standing::thresholdOf(RowIndex claim) const {
    for (std::size_t fold = 0; fold < foldThresholds.size(); ++fold)
        if (std::ranges::count(model->folds[fold].claims, claim) > 0)
            return foldThresholds[fold];
    return rule ? rule->threshold : std::nullopt;
}

Comparison::Comparison(const StudyResults& results, const DecisionSettings& settings)
    : Comparison(results, settings, std::make_shared<const CostGroundwork>(results), std::nullopt) {}

Comparison Comparison::under(const DecisionSettings& settings) const {
    return {results_, settings, groundwork_, std::nullopt};
}

Comparison Comparison::under(StudyLosses losses) const {
    return {results_, settings_, groundwork_, std::move(losses)};
}

Comparison Comparison::among(StudyResults results) const {
    if (!groundwork_->serves(results))
        return {results, settings_};
    Comparison other = *this;
    other.results_ = std::move(results);
    other.standings_.clear();
    for (const ModelResultPointer& model : other.results_.models) {
        const auto known = std::ranges::find(standings_, model, &Standing::model);
        other.standings_.push_back(known != standings_.end() ? *known : standingOf(model));
    }
    return other;
}

Comparison::Comparison(StudyResults results, const DecisionSettings& settings,
                       const std::shared_ptr<const CostGroundwork>& groundwork,
                       std::optional<StudyLosses> losses)
    : groundwork_(groundwork), results_(std::move(results)), settings_(settings),
      losses_(losses ? std::move(*losses)
                     : groundwork->formsOf(settings.lossesFor(plan().outcome.classCount()))),
      steering_(groundwork->filledIn(losses_.steering)),
      claims_(
          std::make_shared<const PricedClaims>(groundwork->labels(), groundwork->filledIn(losses_.incurred))),
      volume_(volumeOf(plan(), settings_)) {
    settings_.losses = losses_.incurred;
    if (settings_.capacity && isBinary())
        capacity_ = settings_.capacity->among(claimCount(), volume_);
    sizeColumnOf(plan(), settings_);
    for (ClassIndex decided = 0; decided < static_cast<ClassIndex>(plan().outcome.classCount()); ++decided) {
        const ScoredClaims& any = results_.models.front()->assessed;
        costsOfAlways_.push_back(isBinary() ? assessTop(any, {decided * claimCount()}).cost
                                            : claims_->assess({Labels(claimCount(), decided)}).cost);
    }
    // On one thread: a parallel loop here could make the window wait for a worker that is busy training.
    for (const ModelResultPointer& model : results_.models)
        standings_.push_back(standingOf(model));
}

Standing Comparison::standingOf(const ModelResultPointer& model) const {
    const auto decided = [&](const DecisionRule& rule) {
        return Standing{model, rule, {}, assess(model->assessed, rule)};
    };
    if (!isBinary())
        return decided(DecisionRule::leastExpectedLoss());

    if (settings_.origin == ThresholdOrigin::Hand)
        return decided(withCapacity({settings_.handThreshold}, *model));
    if (settings_.origin != ThresholdOrigin::Formula)
        return searchedStandingOf(model);
    if (!model->givesProbabilities)
        return {model, std::nullopt, NoThreshold::ScoresAreNoProbabilities};
    if (losses_.steering.varies())
        return decided(withCapacity(DecisionRule::leastExpectedLoss(), *model));
    return decided(withCapacity({Regrets::of(losses_.steering).threshold()}, *model));
}

Standing Comparison::searchedStandingOf(const ModelResultPointer& model) const {
    if (model->heldOut.size() == 0)
        return {model, std::nullopt, NoThreshold::NoTrainingRows};
    const auto search = [&](const ScoredClaims& heldOut) {
        return settings_.origin == ThresholdOrigin::Target && heldOut.size() > 0
                   ? settings_.target.thresholdIn(heldOut.ranking())
                   : cheapestThresholdOn(heldOut);
    };
    const std::optional<double> threshold = search(model->heldOut);
    if (!threshold)
        return {model, std::nullopt, TargetOutOfReach{settings_.target}};
    const DecisionRule rule = withCapacity({threshold}, *model);
    Standing standing{model, rule};
    for (const JudgedFold& fold : model->folds)
        standing.foldThresholds.push_back(search(fold.heldOut).value_or(flagNothing));
    standing.assessment =
        model->folds.empty() ? assess(model->assessed, rule) : claims_->assess(decideByFold(standing));
    return standing;
}

Decisions Comparison::decideByFold(const Standing& standing) const {
    const ModelResult& model = *standing.model;
    // Claims below their own fold's threshold sink out of reach, so that one rule then applies the capacity.
    Scores scores = model.assessed.scores();
    for (std::size_t fold = 0; fold < model.folds.size(); ++fold)
        for (const RowIndex claim : model.folds[fold].claims)
            if (double& score = scores.values[2 * std::size_t{claim} + 1];
                !isFlagged(score, standing.foldThresholds[fold]))
                score = flagEverything;
    return decide(scores, steering_, withCapacity({std::numeric_limits<double>::lowest()}, model));
}

DecisionRule Comparison::withCapacity(DecisionRule rule, const ModelResult& model) const {
    if (!capacity_)
        return rule;
    rule.capacity = capacity_;
    if (!model.givesProbabilities)
        return rule;
    // No place goes to a review that is expected to lose money. Where savings rise with the score alone, that
    // is only a floor under the threshold.
    if (weighsEachClaimUnder(losses_.steering))
        rule.weighsEachClaim = true;
    else
        rule.threshold = std::max(rule.threshold.value_or(0), Regrets::of(losses_.steering).threshold());
    return rule;
}

Assessment Comparison::assess(const ScoredClaims& scored, const DecisionRule& rule) const {
    if (!isBinary())
        return claims_->assess(decide(scored.scores(), steering_, rule));
    if (rule.weighsEachClaim)
        return assessWeighed(scored.scores(), steering_, rule, *claims_);
    return assessTop(scored, flagTop(scored.ranking(), rule));
}

Assessment Comparison::assessTop(const ScoredClaims& scored, const FlaggedTop& top) const {
    const LossMatrix& losses = losses_.incurred;
    if (!losses.varies())
        return claims_->assess(scored.ranking(), top);
    const double effect = groundwork_->rankedCosts(scored, losses).effectOfTop(top.count, losses);
    return {ConfusionMatrix(scored.ranking().countsOfTop(top.count)), claims_->costOfNoReview() + effect,
            top.tie};
}

Labels Comparison::decisions(std::size_t model) const {
    const Standing& standing = standings_[model];
    if (!standing.foldThresholds.empty())
        return decideByFold(standing).decided;
    const ScoredClaims& scored = standing.model->assessed;
    const DecisionRule rule = standing.rule.value_or(DecisionRule{flagNothing});
    if (!isBinary())
        return decide(scored.scores(), steering_, rule).decided;
    if (rule.weighsEachClaim)
        return decideWeighed(scored.scores(), steering_, rule);
    Labels decided(claimCount());
    for (const RowIndex claim : std::span(scored.ranking().order()).first(standing.assessment.flagged()))
        decided[claim] = 1;
    return decided;
}

Rows Comparison::reviewOrder(std::size_t model) const {
    Comparison rationed = *this;
    rationed.capacity_ = claimCount();
    const Standing standing = rationed.standingOf(results_.models[model]);
    if (!standing.rule)
        return {};
    const ScoredClaims& scored = standing.model->assessed;
    const Rows& ranked = scored.ranking().order();
    if (standing.foldThresholds.empty())
        return standing.rule->weighsEachClaim
                   ? weighedReviewOrder(scored.scores(), steering_,
                                        standing.rule->threshold.value_or(flagEverything))
                   : Rows(ranked.begin(),
                          ranked.begin() + static_cast<std::ptrdiff_t>(standing.assessment.flagged()));
    Rows order = standing.rule->weighsEachClaim
                     ? weighedReviewOrder(scored.scores(), steering_, flagEverything)
                     : ranked;
    const Labels decided = rationed.decideByFold(standing).decided;
    std::erase_if(order, [&](RowIndex claim) { return decided[claim] == 0; });
    return order;
}

std::optional<std::size_t> Comparison::cheapest() const {
    std::optional<std::size_t> best;
    for (std::size_t model = 0; model < standings_.size(); ++model)
        if (standings_[model].rule &&
            (!best || standings_[model].assessment.cost < standings_[*best].assessment.cost))
            best = model;
    return best;
}

ClassIndex Comparison::reference() const {
    if (capacity_ && *capacity_ < claimCount())
        return 0;
    return static_cast<ClassIndex>(std::ranges::min_element(costsOfAlways_) - costsOfAlways_.begin());
}

DesignEffects Comparison::designEffects(std::size_t model, std::size_t positive) const {
    if (results_.groups().areIndependent())
        return {};
    return designEffectsOf(results_.labels(), decisions(model), results_.groups(), positive);
}

std::vector<std::optional<Interval>> Comparison::savingIntervals(const SavingQuestions& questions,
                                                                 const JobControl& job) const {
    return claimlens::savingIntervals(*claims_, results_.groups(), questions,
                                      plan().settings.values.integer(seedSetting), job);
}

std::optional<double> Comparison::trainingMinimum(const ModelResult& model) const {
    return cheapestThresholdOn(model.heldOut);
}

std::optional<double> Comparison::cheapestThresholdOn(const ScoredClaims& heldOut) const {
    if (heldOut.size() == 0)
        return std::nullopt;
    return groundwork_->rankedCosts(heldOut, losses_.incurred).cheapestThreshold(losses_.incurred);
}

std::vector<double> Comparison::costsPerClaimAt(const ModelResult& model,
                                                std::span<const double> thresholds) const {
    const Ranking& ranking = model.assessed.ranking();
    const DecisionRule loosest = withCapacity({flagEverything}, model);
    std::vector<double> costs;
    if (loosest.capacity && loosest.weighsEachClaim) {
        for (const double effect : effectsWithinCapacity(groundwork_->inRankOrder(model.assessed, losses_),
                                                         *loosest.capacity, thresholds))
            costs.push_back(claims_->costOfNoReview() + effect);
    } else {
        // Under a capacity, many thresholds flag the same claims.
        std::optional<std::size_t> lastCount;
        for (const double threshold : thresholds) {
            const FlaggedTop top = flagTop(ranking, withCapacity({threshold}, model));
            const bool isSame = std::exchange(lastCount, top.count) == top.count;
            costs.push_back(isSame ? costs.back() : assessTop(model.assessed, top).cost);
        }
    }
    for (double& cost : costs)
        cost /= static_cast<double>(claimCount());
    return costs;
}

} // namespace claimlens
