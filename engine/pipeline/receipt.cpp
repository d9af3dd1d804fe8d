#include "engine/pipeline/receipt.h"

#include "engine/core/text.h"

#include <algorithm>

namespace claimlens {
namespace {

std::uint64_t totalOf(const ScoringReceipt& receipt, std::uint64_t PredictorCheck::*count) {
    std::uint64_t total = 0;
    for (const PredictorCheck& check : receipt.predictors)
        total += check.*count;
    return total;
}

QString describeUnseen(const ScoringReceipt& receipt) {
    if (receipt.claimsWithUnseenLevels == 0)
        return "No claim has a level unseen in training.";
    QStringList lines;
    for (const LineNumber line : receipt.unseenLines)
        lines << QString::number(line);
    if (const std::uint64_t more = receipt.claimsWithUnseenLevels - lines.size(); more > 0)
        lines << formatCount(more) + " more";
    return QString(
               "%1 a level unseen in training, on %2 %3. Such a level counts as the pooled rare levels or, "
               "where there are none, as the commonest.")
        .arg(counted(receipt.claimsWithUnseenLevels, "claim has", "claims have"),
             lines.size() == 1 ? "line" : "lines", listed(lines, lines.size()));
}

QString describeDrift(const ScoringReceipt& receipt) {
    if (receipt.claimCount() < fewestClaimsForDrift)
        return QString("Drift is not measured on fewer than %1 claims.").arg(fewestClaimsForDrift);
    QStringList drifted;
    for (const PredictorCheck& check : receipt.predictors)
        if (check.hasDrifted)
            drifted << check.name;
    const QString measure = QString("a population stability index of %1 or more, and beyond chance")
                                .arg(formatNumber(driftingIndex));
    return drifted.isEmpty()
               ? QString("No column has drifted from the training rows (%1).").arg(measure)
               : QString("Drifted from the training rows (%1): %2.").arg(measure, listed(drifted));
}

} // namespace

QString receiptHeadline(const ScoringReceipt& receipt) {
    QStringList parts;
    for (qsizetype decision = 0; decision < receipt.decisionNames.size(); ++decision)
        parts << formatCount(receipt.decided[decision]) + ' ' + receipt.decisionNames[decision];
    return QString("%1 scored %2: %3.")
        .arg(receipt.modelTitle, counted(receipt.claimCount(), "claim"), listed(parts, parts.size()));
}

QStringList receiptSentences(const ScoringReceipt& receipt) {
    QStringList sentences{receipt.rule};
    if (receipt.tie)
        sentences.back() += " At the capacity, " + inWords(*receipt.tie, Wording()) + '.';
    if (!receipt.predictors.empty())
        sentences << describeUnseen(receipt)
                  << QString("%1 imputed, and %2 beyond the training range.")
                         .arg(counted(totalOf(receipt, &PredictorCheck::filled), "cell was", "cells were"),
                              counted(totalOf(receipt, &PredictorCheck::beyondRange), "value is",
                                      "values are"))
                  << describeDrift(receipt);
    return sentences;
}

FigureTable receiptTable(const ScoringReceipt& receipt) {
    FigureTable table{
        "Predictors against the training rows",
        {"Predictor", "Stability index", "Drifted", "Imputed", "Beyond range", "Unseen", "Such as"}};
    std::vector<PredictorCheck> checks = receipt.predictors;
    std::ranges::stable_sort(checks, std::greater(), [](const PredictorCheck& check) {
        return std::pair(check.hasDrifted, check.stability.value_or(0));
    });
    for (const PredictorCheck& check : checks) {
        QStringList levels;
        for (const QString& level : check.unseenLevels)
            levels << quoted(level);
        table.rows.push_back(
            {{{check.name},
              {check.stability ? formatFixed(*check.stability, 3) : "–",
               "The sum over bins of (share now − share in training) × ln(share now / share in training)."},
              {!check.stability   ? "–"
               : check.hasDrifted ? "yes"
                                  : "no"},
              {formatCount(check.filled)},
              {formatCount(check.beyondRange)},
              {formatCount(check.unseen)},
              {levels.join(", ")}}});
    }
    return table;
}

} // namespace claimlens
