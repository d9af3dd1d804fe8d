#pragma once

#include "engine/explain/claim_explanation.h"
#include "engine/explain/decision_surface.h"
#include "engine/present/figure_table.h"

namespace claimlens {

/// A ClaimExplanation, ready to read.
struct ExplanationText {
    /// Such as "Review", and "Probability of fraud = Yes: 0.401".
    QString decision{};
    QString score{};
    /// From the raw score to the final one.
    QString steps{};
    /// A tree's path, the neighbours or a scorecard's lines. Contributions are drawn instead.
    std::optional<FigureTable> evidence{};
    /// A sentence or two on the evidence.
    QString reason{};
    /// The expected cost of each action, with its working.
    FigureTable actions{};
    /// What the decision rests on and, for an edited claim, what it was before.
    QString grounds{};
};

/// `comparison` is the one that was asked.
ExplanationText explanationText(const ClaimExplanation& why, const Comparison& comparison);

/// A name from decisionNames, as a heading.
QString decisionHeading(const QString& decision, bool isBinary, const Wording& wording);
/// Levels that training never saw, and derived values that could not follow an edit. Empty if there are none.
QString cautionOnValues(const ClaimExplanation& why);

/// The baseline, then each part.
Table contributionsTable(const Contributions& contributions);

/// A value from roundedValue, with a word for a gap.
QString valueOrMissing(const QString& value);

/// Each as "name: value".
QStringList heldValueLines(const DecisionSurface& surface);

/// A row for each cell: its two values, its probabilities and the decision.
Table surfaceTable(const DecisionSurface& surface, const Labels& decided, const Outcome& outcome,
                   const Wording& wording);

} // namespace claimlens
