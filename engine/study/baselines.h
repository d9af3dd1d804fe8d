#pragma once

#include "engine/evaluate/interval.h"
#include "engine/study/comparison.h"

namespace claimlens {

/// What a manager could do without the costs, or without a model.
enum class Baseline : std::uint8_t {
    ReviewNothing,
    ReviewEverything,
    EvenThreshold, ///< The same model at 0.5.
    LargestFirst,  ///< As many claims as the model flags, taken by size.
    OneClassForAll,
    MostProbableClass,
};

QString baselineKey(Baseline baseline);
QString inWords(Baseline baseline, const Wording& wording);

/// The assessed claims from the largest down. Sorting is slow, so the window keeps one between moves.
struct SizeRanking {
    std::size_t column = 0;
    Ranking ranking;

    /// Null without a size column.
    static std::shared_ptr<const SizeRanking> of(const Comparison& comparison);
};

struct BaselineCost {
    Baseline baseline;
    double cost = 0;
    /// It reviews more claims than the model may.
    bool isOverCapacity = false;
    /// Of the model's saving over it.
    std::optional<Interval> savingInterval{};
};

/// The baselines that apply to a model that has a rule.
std::vector<BaselineCost> baselinesOf(const Comparison& comparison, std::size_t model,
                                      const SizeRanking* sizes);

/// One model's savings with their paired bootstrap intervals.
struct SavingIntervals {
    std::vector<BaselineCost> baselines;
    std::optional<Interval> overReference;
    /// What the cheapest model saves over this one.
    std::optional<Interval> behindCheapest;
};

/// One for each model; those of models that cannot decide are blank.
std::vector<SavingIntervals> bootstrapSavings(const Comparison& comparison, const SizeRanking* sizes,
                                              const JobControl& job = {});

} // namespace claimlens
