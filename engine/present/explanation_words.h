#pragma once

#include "engine/explain/claim_explanation.h"
#include "engine/explain/decision_surface.h"
#include "engine/present/figure_table.h"

namespace claimlens {

/// A ClaimExplanation, ready to read.
struct ExplanationText {
    /// From the raw score to the final one, such as "Raw score 0.312, calibrated to 0.401."
    QString steps{};
    /// A tree's path or the list of neighbours. Contributions are drawn instead.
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
