#pragma once

#include "engine/evaluate/ranking.h"
#include "engine/lessons/findings.h"
#include "engine/lessons/question.h"

namespace claimlens {

/// Synthetic scores of as many positive claims as negative ones.
class RocExperiment {
public:
    /// A positive claim and a negative one, each by its place in its class from the highest score.
    struct Pair {
        enum class Result : std::uint8_t { Won, Tied, Lost };
        std::size_t positive = 0;
        std::size_t negative = 0;
        Result result = Result::Won;
    };

    /// 2,000 of each class. `separation` is the gap between their mean log-odds.
    static RocExperiment ofMany(double separation);
    static RocExperiment ofTen();
    /// The eight of the question, some of them tied.
    static RocExperiment ofQuestion();

    /// Descending.
    const std::vector<double>& scoresOf(ClassIndex actual) const { return scores_[actual]; }
    const Ranking& ranking() const { return ranking_; }
    BinaryCounts countsAt(double threshold) const { return ranking_.countsAt(ranking_.vertexAt(threshold)); }
    /// The claims of one class that score `low` or more, and under `high`.
    double claimsBetween(ClassIndex actual, double low, double high) const;
    /// The highest score under `threshold`, if there is one.
    std::optional<double> nextScoreBelow(double threshold) const;
    double area() const;
    std::vector<Pair> pairs() const;

    LessonFindings findings(double threshold) const;
    static Answer answer();

private:
    RocExperiment(std::vector<double> negatives, std::vector<double> positives);

    std::array<std::vector<double>, 2> scores_;
    Ranking ranking_;
};

} // namespace claimlens
