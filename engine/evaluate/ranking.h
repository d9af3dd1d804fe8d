#pragma once

#include "engine/evaluate/confusion.h"

#include <limits>

namespace claimlens {

/// The one rule by which a score becomes a flag.
inline bool isFlagged(double score, double threshold) {
    return score >= threshold;
}

inline constexpr double flagNothing = std::numeric_limits<double>::infinity();
inline constexpr double flagEverything = -std::numeric_limits<double>::infinity();

/// Orders tied claims, lowest first, by a fixed scramble of their places. File order would not do: files are
/// often sorted by outcome. No two places give the same number.
inline std::uint32_t tieBreak(RowIndex place) {
    place = (place ^ (place >> 16U)) * 0x7FEB352DU + 0x9E3779B9U;
    place = (place ^ (place >> 15U)) * 0x846CA68BU;
    return place ^ (place >> 16U);
}

/// Claims from the highest score down, with running counts, so that the confusion matrix at any threshold is
/// a binary search away. A vertex is one point of the ROC curve: vertex 0 flags nothing, and each later one
/// adds the claims of one distinct score.
class Ranking {
public:
    Ranking() = default;
    Ranking(std::span<const double> scores, std::span<const ClassIndex> labels, ClassIndex positive = 1);

    std::size_t claimCount() const { return order_.size(); }
    std::size_t positiveCount() const { return positivesInTop_.back(); }
    std::size_t negativeCount() const { return claimCount() - positiveCount(); }
    const Rows& order() const { return order_; }

    std::size_t vertexCount() const { return thresholds_.size(); }
    std::size_t vertexAt(double threshold) const;
    /// The first vertex that flags at least `claims`.
    std::size_t vertexCovering(std::size_t claims) const;
    double thresholdOf(std::size_t vertex) const { return thresholds_[vertex]; }
    std::size_t flaggedAt(std::size_t vertex) const { return flagged_[vertex]; }
    const Rows& flaggedByVertex() const { return flagged_; }
    BinaryCounts countsAt(std::size_t vertex) const { return countsOfTop(flagged_[vertex]); }

    BinaryCounts countsOfTop(std::size_t claims) const {
        const std::size_t tp = positivesInTop_[claims];
        return {
            .tp = tp, .fn = positiveCount() - tp, .fp = claims - tp, .tn = negativeCount() - (claims - tp)};
    }

    /// The vertices to draw: all of them if few, else enough that the curve strays by under `1 / resolution`
    /// of either axis.
    Rows outline(std::size_t resolution) const;

private:
    Rows order_;
    Rows positivesInTop_{0};
    std::vector<double> thresholds_{flagNothing};
    Rows flagged_{0};
};

} // namespace claimlens
