#pragma once

#include "engine/core/job_control.h"
#include "engine/core/rows.h"
#include "engine/lessons/findings.h"
#include "engine/lessons/question.h"

namespace claimlens {

/// A model of rising flexibility on synthetic claims in a square, where the true probabilities are known.
struct FlexibilityExperiment {
    static constexpr std::size_t stepCount = 12;
    static constexpr double side = 10;

    /// In the order of the learners.
    enum class Kind : std::uint8_t { Tree, Forest, Neighbours, Logistic };

    struct Point {
        double x = 0;
        double y = 0;
        ClassIndex label = 0;
    };
    struct Errors {
        /// By step, from the stiffest.
        std::vector<BinaryCounts> training{};
        std::vector<BinaryCounts> validation{};
        /// Of the true boundary, on the same validation claims.
        BinaryCounts bayes{};
    };

    Kind kind = Kind::Neighbours;
    std::vector<Point> training = drawn(200, 3);

    static std::vector<Point> drawn(std::size_t count, std::uint64_t seed);
    /// Above this height a claim is more likely positive than not.
    static double trueBoundary(double x);

    /// What the steps change, its value at a step, and that in words, such as "k = 15".
    QString parameter() const;
    int valueAt(std::size_t step) const;
    QString describe(std::size_t step) const;

    /// The class decided on at the middle of each cell of a square grid, row by row from the bottom.
    Labels regions(std::size_t step, std::size_t cellsASide, const JobControl& job = {}) const;
    static Labels trueRegions(std::size_t cellsASide);
    Errors errors(const JobControl& job = {}) const;
    LessonFindings findings(const Errors& errors, std::size_t step) const;

    /// The training error of one nearest neighbour.
    static Answer answer();
};

double errorRateOf(const BinaryCounts& counts);

} // namespace claimlens
