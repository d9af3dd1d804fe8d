#pragma once

#include "engine/explain/claim_values.h"
#include "engine/explain/contributions.h"
#include "engine/models/forms/nearest_rows.h"

#include <variant>

namespace claimlens {

struct ClaimQuestion {
    std::size_t model = 0;
    /// A place among the assessed claims.
    RowIndex claim = 0;
    ClaimEdits edits{};
    DecimalHabits habits = DecimalHabits::ofLocale();
};

/// The nodes that a claim passes in a model's one tree, from the root to its leaf.
struct TreePath {
    std::vector<std::uint32_t> nodes;
};

/// As nearestClaims gives them.
struct VotingNeighbours {
    std::vector<Neighbour> neighbours;
    std::size_t k = 1;
};

/// The line that a claim meets in each term of a table of points.
struct LinesMet {
    std::vector<std::size_t> lines;
};

struct ActionCost {
    /// What the action costs, by the class that the claim turns out to be.
    std::vector<double> ifActual;
    double expected = 0;
};

struct UneditedClaim {
    double score = 0;
    ClassIndex decided = 0;
};

/// Why one model scores and decides one claim as it does.
struct ClaimExplanation {
    std::size_t model = 0;
    std::vector<ClaimValue> values{};
    /// Those of the values that depend on an edit, as in RederivedClaim.
    QStringList followed{};
    QStringList held{};
    /// The claim as a predictorTable of one row. Empty for a score column.
    Table predictors{};

    /// The class that the scores are for: the positive one, or of more than two the most probable.
    ClassIndex label = 1;
    double rawScore = 0;
    /// At the true class shares, which differs only after resampling or weighting.
    double correctedScore = 0;
    double finalScore = 0;
    /// Final, by class.
    std::vector<double> probabilities{};

    /// Where the claim was judged out of fold and is unedited, `finalScore` and `probabilities` are from its
    /// fold's model. This and all else are from the final model.
    std::optional<double> finalModelScore{};
    /// The one that it was decided by.
    std::optional<double> threshold{};

    /// Contributions, unless the model's form has something plainer. A score column has nothing.
    std::variant<std::monostate, Contributions, TreePath, VotingNeighbours, LinesMet> evidence{};

    /// Empty where the model has no rule.
    std::optional<ClassIndex> decided{};
    /// By action. Empty where the score is no probability.
    std::vector<ActionCost> actions{};
    /// Only where the claim was edited.
    std::optional<UneditedClaim> unedited{};
};

struct DecisionNeedsNumber {
    QString column;
};
QString inWords(const DecisionNeedsNumber& fact, const Wording& wording);

/// Changes nothing in the comparison. Throws DataError where an edit is impossible.
ClaimExplanation explainClaim(const Comparison& comparison, const ClaimQuestion& question,
                              const JobControl& job = {});

} // namespace claimlens
