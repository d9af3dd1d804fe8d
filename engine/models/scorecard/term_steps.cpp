#include "engine/models/scorecard/term_steps.h"

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

/// Added to the Hessian of a leaf, and of a level that is a leaf by itself.
constexpr double leafPrior = 1;
constexpr double levelPrior = 15;

using PlaceSums = std::span<const GradientSum>;

GradientSum totalOfPlaces(PlaceSums sums) {
    GradientSum total;
    for (const GradientSum sum : sums)
        total += sum;
    return total;
}

/// Newton's step for a leaf, and what it gains.
struct LeafRule {
    double prior;

    double valueOf(GradientSum sum) const { return sum.gradient() / (sum.hessian() + prior); }
    double worthOf(GradientSum sum) const { return sum.gradient() * valueOf(sum); }
};

/// A row of places as two leaves, or as one where no split gains.
class PlaceSplit {
public:
    PlaceSplit(PlaceSums sums, bool isOrdered, int trend, LeafRule rule)
        : sums_(sums), isOrdered_(isOrdered), rule_(rule), total_(totalOfPlaces(sums)),
          worth_(rule.worthOf(total_)) {
        GradientSum left;
        if (!isOrdered) {
            for (const GradientSum sum : sums)
                left += isBelowMean(sum) ? sum : GradientSum();
            consider(left, 1, 0);
            return;
        }
        for (std::size_t cut = 1; cut < sums.size(); ++cut) {
            left += sums[cut - 1];
            consider(left, cut, trend);
        }
    }

    double worth() const { return worth_; }
    bool splits() const { return cut_ > 0; }
    double valueAt(std::size_t place) const {
        const bool isLeft = splits() && (isOrdered_ ? place < cut_ : isBelowMean(sums_[place]));
        return rule_.valueOf(isLeft ? left_ : total_ - left_);
    }

private:
    bool isBelowMean(GradientSum sum) const {
        return sum.gradient() * total_.hessian() < total_.gradient() * sum.hessian();
    }

    void consider(GradientSum left, std::size_t cut, int trend) {
        const GradientSum right = total_ - left;
        const double worth = rule_.worthOf(left) + rule_.worthOf(right);
        if (worth <= worth_ || trend * (rule_.valueOf(right) - rule_.valueOf(left)) < 0)
            return;
        worth_ = worth;
        left_ = left;
        cut_ = cut;
    }

    PlaceSums sums_;
    bool isOrdered_;
    LeafRule rule_;
    GradientSum total_;
    double worth_;
    GradientSum left_;
    std::size_t cut_ = 0;
};

TermStep stepAlongCurve(const TermGrid& grid, PlaceSums sums, LeafRule rule) {
    const PlaceSplit split(sums, true, grid.trend, rule);
    TermStep step{split.worth()};
    for (std::size_t place = 0; split.splits() && place < sums.size(); ++place)
        step.values.push_back(static_cast<float>(split.valueAt(place)));
    return step;
}

TermStep stepByLevel(PlaceSums sums, LeafRule rule) {
    TermStep step;
    for (const GradientSum sum : sums) {
        step.gain += rule.worthOf(sum);
        step.values.push_back(static_cast<float>(rule.valueOf(sum)));
    }
    return step;
}

/// Parts one side of a pair in two, at a cut or as one level against the rest, and splits each part by the
/// other side.
TermStep stepAcrossPair(const TermGrid& grid, bool partsFirst, PlaceSums sums, LeafRule rule) {
    const TermSide& outer = partsFirst ? grid.first : grid.second;
    const TermSide& inner = partsFirst ? grid.second : grid.first;
    const auto cellAt = [&](std::size_t out, std::size_t in) {
        return partsFirst ? out * inner.placeCount + in : in * outer.placeCount + out;
    };
    std::vector<GradientSum> all(inner.placeCount);
    for (std::size_t out = 0; out < outer.placeCount; ++out)
        for (std::size_t in = 0; in < inner.placeCount; ++in)
            all[in] += sums[cellAt(out, in)];

    std::vector<GradientSum> part(inner.placeCount);
    std::vector<GradientSum> rest(inner.placeCount);
    TermStep step;
    for (std::size_t last = 0; last + (outer.isOrdered ? 1 : 0) < outer.placeCount; ++last) {
        for (std::size_t in = 0; in < inner.placeCount; ++in) {
            part[in] = outer.isOrdered ? part[in] : GradientSum();
            part[in] += sums[cellAt(last, in)];
            rest[in] = all[in] - part[in];
        }
        const PlaceSplit ofPart(part, inner.isOrdered, 0, rule);
        const PlaceSplit ofRest(rest, inner.isOrdered, 0, rule);
        if (ofPart.worth() + ofRest.worth() <= step.gain)
            continue;
        step.gain = ofPart.worth() + ofRest.worth();
        step.values.resize(sums.size());
        for (std::size_t in = 0; in < inner.placeCount; ++in) {
            const auto inPart = static_cast<float>(ofPart.valueAt(in));
            const auto inRest = static_cast<float>(ofRest.valueAt(in));
            for (std::size_t out = 0; out < outer.placeCount; ++out)
                step.values[cellAt(out, in)] =
                    out == last || (outer.isOrdered && out < last) ? inPart : inRest;
        }
    }
    return step;
}

/// The best of several cuts gains about the logarithm of their number, and free levels gain 1 each.
double gainByChanceOn(const TermSide& side) {
    const auto cuts = static_cast<double>(std::max<std::size_t>(1, side.placeCount - 1));
    return side.isOrdered ? 1 + std::log(cuts) : cuts;
}

} // namespace

double TermGrid::gainByChance() const {
    // A step in a pair makes three splits: one on a side, and two on the other.
    constexpr double splitsOnEachSide = 1.5;
    return isPair() ? splitsOnEachSide * (gainByChanceOn(first) + gainByChanceOn(second))
                    : gainByChanceOn(first);
}

TermStep bestStepOf(const TermGrid& grid, std::span<const GradientSum> sums, double unit) {
    const LeafRule rule{leafPrior * unit};
    TermStep step;
    if (grid.isPair()) {
        step = stepAcrossPair(grid, true, sums, rule);
        if (TermStep other = stepAcrossPair(grid, false, sums, rule); other.gain > step.gain)
            step = std::move(other);
    } else {
        step =
            grid.first.isOrdered ? stepAlongCurve(grid, sums, rule) : stepByLevel(sums, {levelPrior * unit});
    }
    step.gain = std::max(0.0, step.gain - rule.worthOf(totalOfPlaces(sums))) / unit;
    return step;
}

} // namespace claimlens
