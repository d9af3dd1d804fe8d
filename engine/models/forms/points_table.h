#pragma once

#include "engine/models/attribution.h"
#include "engine/models/scores.h"

// band    A range of a number, or a group of a category's levels.
// term    A curve, which has the bands of one feature, or a pair, which crosses the bands of two.
// line    One band of a curve, or one crossing of a pair. A row meets exactly one line of each term.
// output  What points are added up for: the second of two classes, or each of more.

namespace claimlens {

/// So many more points double the odds.
inline constexpr int pointsToDouble = 50;
inline constexpr double logOddsPerPoint = 0.6931471805599453 / pointsToDouble;
/// No line goes beyond this, so that totals stay finite.
inline constexpr std::int32_t mostPoints = 5'000;

struct FeatureBands {
    std::uint32_t feature = 0;
    /// For a number, the highest value of each band but the last.
    std::vector<double> cuts{};
    /// For a category, the band of each level.
    std::vector<std::uint8_t> ofLevel{};

    std::size_t count() const;
    std::size_t bandOfNumber(double value) const;
    std::size_t bandOf(const Features& features, std::size_t row) const;

    static void fields(auto& self, auto& archive) {
        archive("feature", self.feature);
        archive("cuts", self.cuts);
        archive("ofLevel", self.ofLevel);
    }
};

struct PointsTerm {
    /// One or two. Lines run through the last one's bands first.
    std::vector<FeatureBands> sides{};
    /// Line by line, for each output.
    std::vector<std::int32_t> points{};
    /// Line by line, the training rows of each class.
    std::vector<std::uint32_t> classRows{};

    bool isPair() const { return sides.size() > 1; }
    std::size_t lineCount() const;
    /// The line that each row from `begin` up to `end` meets.
    std::vector<std::uint16_t> linesOf(const Features& features, std::size_t begin, std::size_t end) const;

    static void fields(auto& self, auto& archive) {
        archive("sides", self.sides);
        archive("points", self.points);
        archive("classRows", self.classRows);
    }
};

/// Log-odds that are whole points, looked up and added. The table is the model, and no summary of it.
struct PointsTable {
    std::uint32_t classCount = 2;
    /// What every row starts with, for each output.
    std::vector<std::int32_t> start{};
    /// Curves and then pairs, each from the one that moves scores most.
    std::vector<PointsTerm> terms{};
    /// Whether the counts of rows were scaled up or down from resampled ones.
    bool rowsAreEstimated = false;

    std::size_t outputCount() const { return start.size(); }
    std::size_t lineCount() const;
    std::span<const std::int32_t> pointsOf(const PointsTerm& term, std::size_t line) const;
    std::span<const std::uint32_t> classRowsOf(const PointsTerm& term, std::size_t line) const;

    /// Writes the raw probability of each class, given the total of each output.
    void toProbabilities(std::span<const double> totals, std::span<double> probabilities) const;
    Scores predict(const Features& features, const JobControl& job) const;
    /// A pair's points are shared equally between its two features.
    Attribution attribution(const Features& features, RowIndex row, ClassIndex label) const;
    /// Whether it is safe to predict with, for rows of this schema.
    bool suits(const Schema& schema) const;

    static void fields(auto& self, auto& archive) {
        archive("classCount", self.classCount);
        archive("start", self.start);
        archive("terms", self.terms);
        archive("rowsAreEstimated", self.rowsAreEstimated);
    }
};

} // namespace claimlens
