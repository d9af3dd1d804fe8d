#pragma once

#include "engine/lessons/findings.h"
#include "engine/lessons/plane.h"
#include "engine/lessons/question.h"

#include <map>

namespace claimlens {

/// A model of rising flexibility, on claims in the plane.
struct FlexibilityExperiment {
    enum class Kind : std::uint8_t { Tree, Forest, Neighbours, Logistic };

    struct Judged {
        BinaryCounts training{};
        BinaryCounts validation{};
    };
    /// By the setting's value.
    using Errors = std::map<int, Judged>;

    Kind kind = Kind::Neighbours;
    plane::Points training = plane::drawn(200, 3);

    /// Values of the setting that span its range, ascending: leaves, leaf size, k or degree.
    std::vector<int> ladder() const;
    /// The value itself, or one over it where a larger value is stiffer.
    double flexibilityOf(int value) const;
    plane::Fitted fit(int value, const JobControl& job = {}) const;
    Judged judge(const plane::Fitted& model) const;
    /// At each value of the ladder.
    Errors errors(const JobControl& job = {}) const;

    QString flexibilityLabel() const;
    /// Such as "k = 15".
    QString describe(int value) const;
    /// `errors` has both values.
    LessonFindings findings(const Errors& errors, const std::array<int, 2>& values) const;
    /// The training error of one nearest neighbour.
    static Answer answer();
};

} // namespace claimlens
