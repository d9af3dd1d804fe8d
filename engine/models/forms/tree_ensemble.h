#pragma once

#include "engine/models/attribution.h"
#include "engine/models/importance.h"
#include "engine/models/trees/binned_tree.h"

namespace claimlens {

class TrainingSet;

/// An ensemble's first `trees`, judged on rows that they did not see.
struct ErrorPoint {
    std::uint32_t trees = 0;
    /// The share of rows outside their most probable class.
    double errorRate = 0;
    double brierScore = 0;
    std::optional<double> auc{};
};

struct ErrorByTrees {
    /// At up to about forty sizes, closer together where the ensemble is small.
    std::vector<ErrorPoint> points{};
    JudgedRows rows{};
};

/// Half, if neither side has any rows.
inline double shareOfLeft(double left, double right) {
    return left + right > 0 ? left / (left + right) : 0.5;
}

/// Trees on shared bins. On the ensemble's scale, a row's score for a class is the sum of the values of the
/// leaves that it reaches, over the divisor.
class TreeEnsemble {
public:
    virtual ~TreeEnsemble() = default;

    virtual const Binning& binning() const = 0;
    virtual BinnedTrees trees() const = 0;
    /// At a split, it is the mean over the training rows that reached it.
    virtual double valueAt(std::size_t tree, std::size_t node, ClassIndex label) const = 0;
    /// The share of a split's training rows that went left.
    virtual double leftShareAt(std::size_t tree, std::size_t node) const = 0;
    virtual double divisor() const = 0;
    virtual AttributionScale scale() const = 0;

    /// `training` is the set that the model was fitted to. It can take a few seconds.
    virtual ErrorByTrees errorByTrees(const TrainingSet& training, const JobControl& job) const = 0;
};

} // namespace claimlens
