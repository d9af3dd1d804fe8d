#pragma once

#include "engine/evaluate/ranking.h"
#include "engine/lessons/findings.h"
#include "engine/lessons/question.h"

namespace claimlens {

/// Synthetic scores of as many positive claims as negative ones.
class RocExperiment {
public:
    static constexpr std::size_t claimsOfEachClass = 2000;

    /// `separation` is the gap between the two classes' mean log-odds.
    explicit RocExperiment(double separation);

    BinaryCounts countsAt(double threshold) const { return ranking_.countsAt(ranking_.vertexAt(threshold)); }
    /// The claims of one class that score `low` or more, and under `high`.
    double claimsBetween(ClassIndex actual, double low, double high) const;
    LessonFindings findings(double threshold) const;

    /// The AUC of eight claims, some of them tied.
    static Answer answer();

private:
    Ranking ranking_;
};

} // namespace claimlens
