#pragma once

#include "engine/explain/claim_values.h"
#include "engine/explain/contributions.h"
#include "engine/present/figure_table.h"

namespace claimlens {

struct ClaimQuestion {
    std::size_t model = 0;
    /// A place among the assessed claims.
    RowIndex claim = 0;
    ClaimEdits edits{};
    DecimalHabits habits = DecimalHabits::ofLocale();
};

/// Why one model scores and decides one claim as it does.
struct ClaimExplanation {
    std::vector<ClaimValue> values{};

    /// The class that the scores are for: the positive one, or of more than two the most probable.
    ClassIndex label = 1;
    double rawScore = 0;
    double finalScore = 0;
    /// From the raw score to the final one, such as "Raw score 0.312, calibrated to 0.401."
    QString steps{};

    /// A forest or a regression has contributions, a tree has its path, and neighbours have their list.
    std::optional<Contributions> contributions{};
    std::optional<FigureTable> evidence{};
    /// A sentence or two on whichever there is.
    QString reason{};

    /// Empty where the model has no rule.
    std::optional<ClassIndex> decided{};
    /// By action. Empty where the score is no probability.
    std::vector<double> expectedCosts{};
    /// The same, each with its working.
    FigureTable actions{};
    /// What the decision rests on and, for an edited claim, what it was before.
    QString grounds{};
};

/// Changes nothing in the comparison. Throws DataError where an edit is impossible.
ClaimExplanation explainClaim(const Comparison& comparison, const ClaimQuestion& question,
                              const JobControl& job = {});

} // namespace claimlens
