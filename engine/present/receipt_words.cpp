#include "engine/present/receipt_words.h"

#include "engine/core/text.h"
#include "engine/pipeline/review_queue.h"
#include "engine/pipeline/score_file.h"
#include "engine/present/business_words.h"
#include "engine/present/matching_words.h"
#include "engine/present/verdict.h"
#include "engine/study/study_pipeline.h"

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
    const Wording& wording = receipt.wording();
    const std::uint64_t count = receipt.claimsWithUnseenLevels;
    if (count == 0)
        return wording.say("No {claim} has a category that is new since training.");
    QStringList lines;
    for (const LineNumber line : receipt.unseenLines)
        lines << QString::number(line);
    if (const std::uint64_t more = count - lines.size(); more > 0)
        lines << formatCount(more) + " more";
    return wording.say("%1 %2 a category that is new since training, on %3 %4. It counts as a rare category "
                       "or, where training had none, as the commonest.",
                       wording.counted(count), count == 1 ? "has" : "have", count == 1 ? "line" : "lines",
                       listed(lines, lines.size()));
}

QString describeDrift(const ScoringReceipt& receipt) {
    const Wording& wording = receipt.wording();
    if (receipt.claimCount() < fewestClaimsForDrift)
        return wording.say(
            "With fewer than %1, it cannot be told whether they have drifted from those of training.",
            wording.counted(fewestClaimsForDrift));
    QStringList drifted;
    for (const PredictorCheck& check : receipt.predictors)
        if (check.hasDrifted)
            drifted << check.name;
    if (drifted.isEmpty())
        return "No column has clearly drifted from how its values were spread in training.";
    return QString("Drifted from the training rows: %1. The spread of values has changed by more than "
                   "chance, with a stability index of %2 or more.")
        .arg(listed(drifted), formatNumber(driftingIndex));
}

QString describeFilePeriod(const FileCapacity& capacity, const Wording& wording) {
    if (!capacity.pace || !capacity.volume)
        return {};
    const Volume& volume = *capacity.volume;
    if (capacity.isDated && volume.span)
        return wording.say(" That is %1 for its dates in %2: %3.", capacity.pace->text(),
                           quoted(volume.dateColumn), spanText(*volume.span));
    return wording.say(
        " That is %1 for as long as its {claims} take to arrive at %2, since it has no dates to "
        "go by.",
        capacity.pace->text(), volumeText(volume, wording));
}

QString describeCapacityUsed(const ScoringReceipt& receipt) {
    const Wording& wording = receipt.wording();
    if (receipt.capacity)
        return wording.say("A capacity of %1 applies to this file, so a decision depends on the other "
                           "{claims} in it.",
                           wording.countedReviews(receipt.capacity->reviews)) +
               describeFilePeriod(*receipt.capacity, wording);
    if (const std::optional<Capacity>& unused = receipt.policy.settings.capacity)
        return wording.say(
            "Each {claim} is decided on its own: the study's capacity of %1 does not apply to this file.",
            unused->text());
    return wording.say("Each {claim} is decided on its own.");
}

} // namespace

QString inWords(const CannotDecide& fact, const Wording& wording) {
    return wording.say("%1 has no threshold to decide by. %2", fact.modelTitle, fact.why.text(wording));
}

QString inWords(const FileHasNoPeriod& fact, const Wording& wording) {
    return wording.say(
        "A capacity of %1 needs this file's period, but it has no dates to go by and the study "
        "has no volume. Give the capacity as a count or a share.",
        fact.capacity);
}

QString inWords(const CapacityForManyClasses& /*fact*/, const Wording& /*wording*/) {
    return "A capacity is for an outcome of two classes.";
}

QString inWords(const QueueFileFailed& fact, const Wording& wording) {
    return wording.say("Cannot use a temporary file to rank the {claims}: %1.", fact.cause);
}

QString receiptHeadline(const ScoringReceipt& receipt) {
    // A user's own names for the actions may not be verbs.
    const bool areActions = receipt.decisionNames == QStringList{Wording().pass, Wording().flag};
    QStringList parts;
    for (qsizetype decision = 0; decision < receipt.decisionNames.size(); ++decision)
        parts << formatCount(receipt.decided[decision]) + (areActions ? " to " : " ") +
                     receipt.decisionNames[decision];
    if (receipt.undecided > 0)
        parts << formatCount(receipt.undecided) + " undecided";
    return receipt.wording().say("%1 scored %2: %3.", receipt.modelTitle,
                                 receipt.wording().counted(receipt.claimCount()),
                                 listed(parts, parts.size()));
}

QString receiptRule(const ScoringReceipt& receipt) {
    const Wording& wording = receipt.wording();
    if (receipt.decisionNames.size() > 2)
        return wording.say(
            "Each {claim} takes the class of least expected loss, whatever else is in the file.");
    const DecisionPolicy& policy = receipt.policy;
    const DecisionRule& rule = policy.rule(receipt.capacity ? Rationing::On : Rationing::Off);
    return wording.say("Threshold: %1, %2. %3", thresholdText(rule, wording),
                       describeOrigin(policy.settings, policy.steering), describeCapacityUsed(receipt));
}

QStringList acceptedChanges(const ScoringReceipt& receipt) {
    QStringList sentences;
    for (const ColumnChange& change : receipt.reading.changes)
        sentences << receipt.wording().say("Accepted change in column %1: %2 %3", quoted(change.column),
                                           describeChange(change, receipt.wording()),
                                           capitalised(effectOfAccepting(change, receipt.wording())));
    return sentences;
}

QStringList receiptSentences(const ScoringReceipt& receipt) {
    QStringList sentences{receiptRule(receipt)};
    if (receipt.tie)
        sentences.back() += " At the capacity, " + inWords(*receipt.tie, receipt.wording()) + '.';
    if (receipt.leftOut > 0)
        sentences << receipt.wording().say("The study's filter left out %1, written as not scored.",
                                           receipt.wording().counted(receipt.leftOut));
    sentences << textsOf(receipt.stepNotes, receipt.wording());
    if (!receipt.predictors.empty())
        sentences << describeUnseen(receipt)
                  << QString("%1 missing and treated as in training, and %2 beyond the training range.")
                         .arg(counted(totalOf(receipt, &PredictorCheck::filled), "cell was", "cells were"),
                              counted(totalOf(receipt, &PredictorCheck::beyondRange), "value is",
                                      "values are"))
                  << describeDrift(receipt);
    return sentences;
}

FigureTable receiptTable(const ScoringReceipt& receipt) {
    FigureTable table{
        "Predictors against the training rows",
        {"Predictor", "Stability index", "Drifted", "Missing", "Beyond range", "New categories", "Such as"}};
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
