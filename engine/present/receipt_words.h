#pragma once

#include "engine/pipeline/receipt.h"
#include "engine/present/figure_table.h"

namespace claimlens {

/// Such as "Forest scored 500 claims: 440 pass and 60 review."
QString receiptHeadline(const ScoringReceipt& receipt);

/// The threshold, and whether a capacity applied.
QString receiptRule(const ScoringReceipt& receipt);

/// A sentence for each change that was accepted.
QStringList acceptedChanges(const ScoringReceipt& receipt);

/// The rule, what was unseen, filled or out of range, and what has drifted.
QStringList receiptSentences(const ScoringReceipt& receipt);

/// A row for each predictor, the most drifted first.
FigureTable receiptTable(const ScoringReceipt& receipt);

} // namespace claimlens
