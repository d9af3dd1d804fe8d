#pragma once

#include "engine/evaluate/confusion.h"
#include "engine/lessons/lesson_model.h"

namespace claimlens {

/// Synthetic claims in a square, where the true probabilities are known.
namespace plane {

inline constexpr double side = 10;
inline constexpr std::size_t cellsASide = 120;

struct Point {
    double x = 0;
    double y = 0;
    ClassIndex label = 0;
};
using Points = std::vector<Point>;

Points drawn(std::size_t count, std::uint64_t seed);
/// Fresh claims, the same in every lesson.
Points validation();
/// Above this height a claim is more likely positive than not.
double trueBoundary(double x);
/// Of deciding by the true boundary.
BinaryCounts bayesCounts(const Points& points);

/// A model of points, which flags at a probability of one half.
class Fitted {
public:
    /// A `degree` above 1 adds polynomials of the two predictors, so that a regression can bend.
    Fitted(const Points& training, const QString& learner, const Settings& settings,
           const JobControl& job = {}, int degree = 1);

    Scores scores(const Points& points) const;
    BinaryCounts countsOn(const Points& points) const;
    /// At the middle of each cell of a square grid, row by row from the bottom.
    Scores gridScores() const;

private:
    int degree_;
    LessonModel model_;
};

} // namespace plane

double errorRateOf(const BinaryCounts& counts);

} // namespace claimlens
