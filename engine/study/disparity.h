#pragma once

#include "engine/evaluate/rate_ratio.h"
#include "engine/study/breakdown.h"
#include "engine/study/run_overlay.h"

// How one model of two classes treats groups of claims. The reference is the largest group, and each other
// group's rates are stated as ratios to its own. Calibration needs no reference: it is the positives that a
// group had over those that its probabilities foretold.

namespace claimlens {

inline constexpr std::array comparedRates{Metric::FlagRate, Metric::FalsePositiveRate, Metric::Sensitivity};

/// A ratio is empty where there are too few claims to tell.
struct GroupRatios {
    /// In the order of comparedRates.
    std::array<std::optional<Estimated>, comparedRates.size()> rates{};
    std::optional<Estimated> calibration{};
};

struct Disparity {
    std::vector<GroupResult> groups{};
    std::size_t reference = 0;
    /// One for each group. The reference has only its calibration.
    std::vector<GroupRatios> ratios{};
    /// How many of them could be worked out.
    std::size_t ratioCount = 0;

    static Disparity of(std::vector<GroupResult> groups);

    /// Whether it is away from 1 by more than chance would put any of so many ratios.
    bool isBeyondChance(const std::optional<Estimated>& ratio) const;
};

/// The same learner's models in the overlay, this one among them, in its order.
std::vector<std::size_t> counterpartsOf(const Overlay& overlay, std::size_t model);

} // namespace claimlens
