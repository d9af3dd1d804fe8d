#pragma once

#include "engine/core/rows.h"

#include <algorithm>
#include <array>
#include <limits>

namespace claimlens {

/// Judges the ways to split one node. A gain is the fall in Gini impurity times weight, which is also the
/// fall in the squared error of the class shares. `Capacity` is 2 for two classes, and otherwise maxClasses.
template <std::size_t Capacity>
class Gini {
public:
    using Counts = std::array<std::uint32_t, Capacity>;

    Gini() = default;
    Gini(std::span<const std::uint32_t> totals, std::span<const double> classWeights, std::uint32_t minLeaf)
        : classCount_(totals.size()), minLeaf_(minLeaf) {
        for (std::size_t label = 0; label < classCount(); ++label) {
            weights_[label] = classWeights[label];
            totals_[label] = totals[label];
            rows_ += totals[label];
            weight_ += totals_[label] * weights_[label];
            if (totals[label] > 0)
                lightestLeaf_ = std::min(lightestLeaf_, minLeaf * weights_[label]);
        }
        twoClassScale_ = 2 * square(weights_[0] * weights_[1]) / weight_;
    }

    std::size_t classCount() const { return Capacity == 2 ? 2 : classCount_; }
    std::uint32_t rows() const { return rows_; }
    /// With two classes, a gain is this times the square of a contrast, over the product of the sides'
    /// weights. The contrast is the left positives times all negatives, less the left negatives times all
    /// positives.
    double twoClassScale() const { return twoClassScale_; }
    /// A gain that is no greater than this is rounding error.
    double negligibleGain() const {
        constexpr double roundingOfGain = 1e-20;
        return weight_ * roundingOfGain;
    }

    static void addRow(Counts& counts, std::uint32_t label) {
        if constexpr (Capacity == 2) {
            // Without an index, both counts stay in registers.
            counts[0] += 1 - label;
            counts[1] += label;
        } else {
            ++counts[label];
        }
    }
    void add(Counts& counts, const std::uint32_t* more) const {
        for (std::size_t label = 0; label < classCount(); ++label)
            counts[label] += more[label];
    }
    std::uint32_t rowsIn(const std::uint32_t* counts) const {
        return std::accumulate(counts, counts + classCount(), std::uint32_t{0});
    }
    double weightOf(const std::uint32_t* counts) const {
        return std::inner_product(counts, counts + classCount(), weights_.data(), 0.0);
    }

    /// A quick test, without division, that rules most splits out.
    bool mayExceed(const Counts& left, double gain) const {
        if constexpr (Capacity == 2) {
            const double leftWeight = left[0] * weights_[0] + left[1] * weights_[1];
            return twoClassScale_ * square(left[1] * totals_[0] - left[0] * totals_[1]) >
                   gain * leftWeight * (weight_ - leftWeight);
        }
        return true;
    }

    /// Zero where either side would have too few rows.
    double gain(const Counts& left) const {
        const std::uint32_t leftRows = rowsIn(left.data());
        if (leftRows < minLeaf_ || rows_ - leftRows < minLeaf_)
            return 0;
        const double leftWeight = weightOf(left.data());
        return departure(left.data(), leftWeight) / (weight_ * leftWeight * (weight_ - leftWeight));
    }

    /// No split gains more than this if its left side is `before` and a part of `band`.
    double mostGainWithin(const Counts& before, const std::uint32_t* band) const {
        const std::uint32_t rowsBefore = rowsIn(before.data());
        if (rowsBefore + rowsIn(band) <= minLeaf_ || rows_ - rowsBefore <= minLeaf_)
            return 0;
        const double weightBefore = weightOf(before.data());
        const double bandWeight = weightOf(band);
        // A class departs furthest from its share where the band's rows of it come first, or come last.
        double furthest = 0;
        for (std::size_t label = 0; label < classCount(); ++label) {
            const double start = before[label] * weight_ - totals_[label] * weightBefore;
            const double rise = band[label] * (weight_ - totals_[label] * weights_[label]);
            const double fall = totals_[label] * (bandWeight - band[label] * weights_[label]);
            furthest += square(weights_[label] * std::max(start + rise, fall - start));
        }
        const double lightestSide =
            std::max(lightestLeaf_, std::min(weightBefore, weight_ - weightBefore - bandWeight));
        constexpr double roundingOfBound = 1e-6;
        return (1 + roundingOfBound) * furthest / (weight_ * lightestSide * (weight_ - lightestSide));
    }

    /// Summed over groups that make up the node, the gain of separating them all, which no split exceeds.
    double gainOfGroup(const std::uint32_t* counts) const {
        const double groupWeight = weightOf(counts);
        return departure(counts, groupWeight) / (square(weight_) * groupWeight);
    }

    /// What separating one more group gains on average if the groups have nothing to do with the outcome.
    double gainByChance() const {
        double squaredShares = 0;
        for (std::size_t label = 0; label < classCount(); ++label)
            squaredShares += square(share(label));
        double sum = 0;
        for (std::size_t label = 0; label < classCount(); ++label)
            sum += share(label) * weights_[label] * (1 - 2 * share(label) + squaredShares);
        return sum;
    }

private:
    static double square(double value) { return value * value; }
    double share(std::size_t label) const { return totals_[label] * weights_[label] / weight_; }

    double departure(const std::uint32_t* counts, double groupWeight) const {
        double sum = 0;
        for (std::size_t label = 0; label < classCount(); ++label)
            sum += square(weights_[label] * (counts[label] * weight_ - totals_[label] * groupWeight));
        return sum;
    }

    std::size_t classCount_ = 0;
    std::uint32_t minLeaf_ = 1;
    std::uint32_t rows_ = 0;
    std::array<double, Capacity> weights_{};
    std::array<double, Capacity> totals_{};
    double weight_ = 0;
    double twoClassScale_ = 0;
    double lightestLeaf_ = std::numeric_limits<double>::infinity();
};

/// Whether rows with these class counts are enough for two leaves, and of more than one class.
inline bool isWorthSplitting(std::span<const std::uint32_t> counts, std::uint32_t minLeaf) {
    if (counts.size() == 2)
        return (counts[0] + counts[1]) / 2 >= minLeaf && std::min(counts[0], counts[1]) > 0;
    std::uint32_t rows = 0;
    std::uint32_t commonest = 0;
    for (const std::uint32_t count : counts) {
        rows += count;
        commonest = std::max(commonest, count);
    }
    return rows / 2 >= minLeaf && commonest < rows;
}

} // namespace claimlens
