#include "engine/study/comparison.h"

#include <algorithm>

namespace claimlens {

std::optional<double> Standing::capacityCutOff() const {
    if (!rule || rule->weighsEachClaim || !fillsCapacity() || assessment.flagged() == 0)
        return std::nullopt;
    const Ranking& ranking = model->assessed.ranking();
    return ranking.thresholdOf(ranking.vertexCovering(assessment.flagged()));
}

Comparison::Comparison(const StudyResults& results, const DecisionSettings& settings)
    : Comparison(results, settings,
                 StudyLosses::of(*results.plan, settings.lossesFor(results.plan->outcome.classCount()))) {}

Comparison::Comparison(StudyResults results, DecisionSettings settings, StudyLosses losses)
    : results_(std::move(results)), settings_(std::move(settings)), losses_(std::move(losses)),
      steering_(losses_.steering, plan().table, results_.rows()),
      claims_(results_.labels(), ClaimLosses(losses_.incurred, plan().table, results_.rows())) {
    settings_.losses = losses_.incurred;
    sizeColumnOf(plan(), settings_);
    for (ClassIndex decided = 0; decided < static_cast<ClassIndex>(plan().outcome.classCount()); ++decided) {
        const Ranking& ranking = results_.models.front()->assessed.ranking();
        costsOfAlways_.push_back(isBinary() ? claims_.assess(ranking, {decided * claimCount()}).cost
                                            : claims_.assess({Labels(claimCount(), decided)}).cost);
    }
    // On one thread: a parallel loop here could make the window wait for a worker that is busy training.
    for (const ModelResultPointer& model : results_.models)
        standings_.push_back(standingOf(model));
}

Standing Comparison::standingOf(const ModelResultPointer& model) const {
    const auto decided = [&](const DecisionRule& rule) {
        return Standing{model, rule, {}, assess(model->assessed, rule)};
    };
    const auto undecided = [&](const Finding& why) { return Standing{model, std::nullopt, why}; };
    if (!isBinary())
        return decided(DecisionRule::leastExpectedLoss());

    std::optional<double> threshold;
    switch (settings_.origin) {
    case ThresholdOrigin::Formula:
        if (!model->givesProbabilities)
            return undecided(NoThreshold::ScoresAreNoProbabilities);
        if (losses_.steering.varies())
            return decided(withCapacity(DecisionRule::leastExpectedLoss(), *model));
        threshold = Regrets::of(losses_.steering).threshold();
        break;
    case ThresholdOrigin::TrainingMinimum:
        threshold = trainingMinimum(*model);
        break;
    case ThresholdOrigin::Target:
        threshold = settings_.target.thresholdIn(model->heldOut.ranking());
        break;
    case ThresholdOrigin::Hand:
        threshold = settings_.handThreshold;
        break;
    }
    if (threshold)
        return decided(withCapacity({threshold}, *model));
    if (model->heldOut.size() == 0)
        return undecided(NoThreshold::NoTrainingRows);
    return undecided(TargetOutOfReach{settings_.target});
}

DecisionRule Comparison::withCapacity(DecisionRule rule, const ModelResult& model) const {
    if (!settings_.capacity)
        return rule;
    rule.capacity = settings_.capacity->among(claimCount());
    if (!model.givesProbabilities)
        return rule;
    // No place goes to a review that is expected to lose money. Where savings rise with the score alone, that
    // is only a floor under the threshold.
    const Regrets regrets = Regrets::of(losses_.steering);
    if (losses_.steering.varies() || regrets.falseAlarm + regrets.missedClaim <= 0)
        rule.weighsEachClaim = true;
    else
        rule.threshold = std::max(rule.threshold.value_or(0), regrets.threshold());
    return rule;
}

Assessment Comparison::assess(const ScoredClaims& scored, const DecisionRule& rule) const {
    if (rule.weighsEachClaim)
        return claims_.assess(decide(scored.scores(), steering_, rule));
    return claims_.assess(scored.ranking(), flagTop(scored.ranking(), rule));
}

Labels Comparison::decisions(std::size_t model) const {
    const Standing& standing = standings_[model];
    return decide(standing.model->assessed.scores(), steering_,
                  standing.rule.value_or(DecisionRule{flagNothing}))
        .decided;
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
    if (isBinary() && settings_.capacity && settings_.capacity->among(claimCount()) < claimCount())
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
    return claimlens::savingIntervals(claims_, results_.groups(), questions,
                                      plan().settings.values.integer(seedSetting), job);
}

std::optional<double> Comparison::trainingMinimum(const ModelResult& model) const {
    const ScoredClaims& heldOut = model.heldOut;
    if (heldOut.size() == 0)
        return std::nullopt;
    return PricedClaims(heldOut.labels(), ClaimLosses(losses_.incurred, plan().table, heldOut.rows()))
        .cheapestThreshold(heldOut.ranking());
}

std::vector<double> Comparison::costsPerClaimAt(const ModelResult& model,
                                                std::span<const double> thresholds) const {
    const Ranking& ranking = model.assessed.ranking();
    const DecisionRule loosest = withCapacity({flagEverything}, model);
    std::vector<double> costs;
    if (loosest.capacity && loosest.weighsEachClaim) {
        costs = claims_.costsOfBestWithin(*loosest.capacity, model.assessed, steering_, thresholds);
    } else {
        Rows counts;
        for (const double threshold : thresholds)
            counts.push_back(static_cast<RowIndex>(flagTop(ranking, withCapacity({threshold}, model)).count));
        costs = claims_.costsOfTop(ranking, counts);
    }
    for (double& cost : costs)
        cost /= static_cast<double>(claimCount());
    return costs;
}

} // namespace claimlens
