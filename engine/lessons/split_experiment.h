#pragma once

#include "engine/evaluate/confusion.h"
#include "engine/lessons/findings.h"
#include "engine/lessons/lesson_model.h"
#include "engine/lessons/question.h"

namespace claimlens {

/// A tree on one predictor: synthetic claims that are more often positive when they are reported late.
class SplitExperiment {
public:
    static constexpr double latestDay = 60;
    static constexpr int mostLeaves = 30;

    struct Side {
        std::size_t claims = 0;
        std::size_t positives = 0;

        double rate() const { return static_cast<double>(positives) / static_cast<double>(claims); }
        double gini() const { return 2 * rate() * (1 - rate()); }
    };

    struct Cut {
        double day = 0;
        Side earlier{};
        Side later{};

        /// The two sides' impurities, each weighted by its share of the claims.
        double gini() const;
        Side whole() const { return {earlier.claims + later.claims, earlier.positives + later.positives}; }
    };

    /// The fully grown tree, pruned back by the product's own learner.
    struct Pruned {
        int leafLimit = 0;
        /// On each day.
        std::vector<double> probabilities{};
        BinaryCounts training{};
        BinaryCounts validation{};
    };

    SplitExperiment();

    /// One claim a day, in the middle of it.
    std::span<const double> days() const { return claims_.predictors.column(0).numbers(); }
    const Labels& labels() const { return claims_.labels; }
    /// `day` is from 1 to one before the latest.
    Cut cutAt(double day) const;
    std::vector<Cut> everyCut() const;
    Pruned prunedTo(int leaves, const JobControl& job = {}) const;

    LessonFindings findings(const Cut& cut, const Pruned& tree) const;
    /// The impurity after a cut into 6 claims with 1 positive and 4 with 3.
    static Answer answer();

private:
    LessonClaims claims_;
};

} // namespace claimlens
