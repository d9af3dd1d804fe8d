#pragma once

#include "engine/lessons/findings.h"
#include "engine/lessons/question.h"

namespace claimlens {

struct NamedCounts {
    QString name;
    BinaryCounts counts;
    /// Picks its colour.
    std::uint32_t series = 0;
};

/// A model as a paper or a textbook states it.
struct StatedRates {
    /// Enough that a rate of a tenth of a per cent is a whole number of claims.
    static constexpr double claimCount = 100'000;

    double sensitivity = 0;
    double specificity = 0;
    double prevalence = 0;

    BinaryCounts counts() const;
};

/// Confusion matrices, priced by the claim so that they need not be of one size.
struct MatrixExperiment {
    static constexpr double falseAlarm = 200;

    /// Three models of the same 100 claims. None may be empty.
    std::vector<NamedCounts> models{{"Tree", {.tp = 12, .fn = 8, .fp = 10, .tn = 70}, 0},
                                    {"Forest", {.tp = 16, .fn = 4, .fp = 16, .tn = 64}, 1},
                                    {"Neighbours", {.tp = 14, .fn = 6, .fp = 8, .tn = 72}, 2}};

    /// Costs can only be compared on the same claims, so other counts are set against flagging none of their
    /// own claims, and all of them.
    static MatrixExperiment ofOwn(const BinaryCounts& counts);

    double costPerClaim(std::size_t model, double missedClaim) const;
    LessonFindings findings(double missedClaim) const;

    /// The cost of a missed claim at which the forest and the neighbours draw level.
    static Answer answer();
};

} // namespace claimlens
