#pragma once

#include "engine/decide/decision_rule.h"
#include "engine/pipeline/predictor_watch.h"
#include "engine/present/figure_table.h"
#include "engine/table/read/import_report.h"

namespace claimlens {

/// What was done to a file of new claims, and how far they are like the training rows.
struct ScoringReceipt {
    QString modelTitle;
    /// Sentences on the threshold, and on whether a capacity applied.
    QString rule;
    QStringList decisionNames;
    /// Claims for each decision.
    std::vector<std::uint64_t> decided;
    std::optional<CapacityTie> tie{};

    std::uint64_t claimsWithUnseenLevels = 0;
    /// The lines of the first few of them.
    std::vector<LineNumber> unseenLines{};
    std::vector<PredictorCheck> predictors{};
    std::vector<ImportNote> findings{};

    std::uint64_t claimCount() const { return std::reduce(decided.begin(), decided.end()); }
};

/// Such as "Forest scored 500 claims: 440 pass and 60 review."
QString receiptHeadline(const ScoringReceipt& receipt);

/// The rule, what was unseen, filled or out of range, and what has drifted.
QStringList receiptSentences(const ScoringReceipt& receipt);

/// A row for each predictor, the most drifted first.
FigureTable receiptTable(const ScoringReceipt& receipt);

} // namespace claimlens
