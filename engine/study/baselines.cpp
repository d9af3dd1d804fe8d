#include "engine/study/baselines.h"

#include "engine/decide/bootstrap.h"

namespace claimlens {
namespace {

const DecisionRule evenRule{0.5};

Labels baselineDecisions(Baseline baseline, const Comparison& comparison, const Standing& standing,
                         const SizeRanking* sizes) {
    const Scores& scores = standing.model->assessed.scores();
    Labels decided(comparison.claimCount(), baseline == Baseline::ReviewEverything ? 1
                                            : baseline == Baseline::OneClassForAll ? comparison.reference()
                                                                                   : 0);
    if (baseline == Baseline::EvenThreshold)
        return decide(scores, comparison.steering(), evenRule).decided;
    if (baseline == Baseline::MostProbableClass)
        return decide(scores, ClaimLosses(LossMatrix(scores.classCount)), DecisionRule::leastExpectedLoss())
            .decided;
    if (baseline == Baseline::LargestFirst)
        for (const RowIndex claim : std::span(sizes->ranking.order()).first(standing.assessment.flagged()))
            decided[claim] = 1;
    return decided;
}

} // namespace

QString baselineKey(Baseline baseline) {
    static const QStringList keys{"review_nothing", "review_everything", "threshold_half",
                                  "largest_first",  "one_class_for_all", "most_probable_class"};
    return keys[static_cast<int>(baseline)];
}

std::shared_ptr<const SizeRanking> SizeRanking::of(const Comparison& comparison) {
    const auto column = sizeColumnOf(comparison.plan(), comparison.settings());
    if (!column)
        return nullptr;
    std::vector<double> sizes =
        gather(comparison.plan().table.column(*column).numbers(), comparison.results().rows());
    std::ranges::replace_if(
        sizes, [](double size) { return std::isnan(size); }, std::numeric_limits<double>::lowest());
    return std::make_shared<const SizeRanking>(
        SizeRanking{*column, Ranking(sizes, comparison.results().labels())});
}

std::vector<BaselineCost> baselinesOf(const Comparison& comparison, std::size_t model,
                                      const SizeRanking* sizes) {
    using enum Baseline;
    const Standing& standing = comparison.standings()[model];
    const PricedClaims& claims = comparison.claims();
    if (!comparison.isBinary())
        return {{OneClassForAll, comparison.costOfAlways(comparison.reference())},
                {MostProbableClass,
                 claims.assess({baselineDecisions(MostProbableClass, comparison, standing, sizes)}).cost}};

    const std::size_t capacity = standing.rule->capacity.value_or(comparison.claimCount());
    std::vector<BaselineCost> baselines{
        {ReviewNothing, comparison.costOfAlways(0)},
        {ReviewEverything, comparison.costOfAlways(1), comparison.claimCount() > capacity}};
    if (standing.model->givesProbabilities) {
        const Assessment even = comparison.assess(standing.model->assessed, evenRule);
        baselines.push_back({EvenThreshold, even.cost, even.flagged() > capacity});
    }
    if (sizes)
        baselines.push_back(
            {LargestFirst, claims.assess(sizes->ranking, {standing.assessment.flagged()}).cost});
    return baselines;
}

std::vector<SavingIntervals> bootstrapSavings(const Comparison& comparison, const SizeRanking* sizes,
                                              const JobControl& job) {
    const std::size_t modelCount = comparison.standings().size();
    std::vector<SavingIntervals> savings(modelCount);
    const auto cheapest = comparison.cheapest();
    if (!cheapest)
        return savings;

    SavingQuestions questions;
    std::vector<std::optional<Interval>*> answers;
    const auto ask = [&](std::size_t strategy, std::size_t over, std::optional<Interval>& answer) {
        questions.pairs.push_back({strategy, over});
        answers.push_back(&answer);
    };
    for (std::size_t model = 0; model < modelCount; ++model)
        questions.strategies.push_back(comparison.decisions(model));
    for (std::size_t model = 0; model < modelCount; ++model) {
        job.throwIfCancelled();
        const Standing& standing = comparison.standings()[model];
        if (!standing.rule)
            continue;
        ask(*cheapest, model, savings[model].behindCheapest);
        savings[model].baselines = baselinesOf(comparison, model, sizes);
        for (BaselineCost& each : savings[model].baselines) {
            ask(model, questions.strategies.size(), each.savingInterval);
            questions.strategies.push_back(baselineDecisions(each.baseline, comparison, standing, sizes));
        }
    }

    const auto intervals = comparison.savingIntervals(questions, job);
    for (std::size_t pair = 0; pair < intervals.size(); ++pair)
        *answers[pair] = intervals[pair];
    // The baselines begin with those that decide alike on every claim.
    const std::size_t reference = comparison.isBinary() ? comparison.reference() : 0;
    for (SavingIntervals& model : savings)
        if (!model.baselines.empty())
            model.overReference = model.baselines[reference].savingInterval;
    return savings;
}

} // namespace claimlens
