#include "engine/present/later_check_words.h"

#include "engine/core/text.h"
#include "engine/present/verdict.h"

#include <algorithm>

namespace claimlens {

QString inWords(const OnlyStudiedClaims& /*fact*/, const Wording& wording) {
    return wording.say(
        "Every {claim} of this file is already in the study, so a check would flatter the model. Give "
        "a file with later {claims}.");
}

QString inWords(const NoKnownOutcomes& fact, const Wording& wording) {
    return wording.say(
        "No {claim} of this file has a known outcome in %1, so there is nothing to check against.",
        quoted(fact.column));
}

QString describeAdvice(const LaterCheck& check, const Wording& wording) {
    const QString& title = check.model->title;
    const QString aucs = wording.say("Its AUC is %1, against %2 in the study.", formatAuc(check.found.scored),
                                     formatAuc(check.promised.scored.overallAuc()));
    switch (check.advice()) {
    case Advice::OnlyReviewedAreKnown:
        return wording.say(
            "Outcomes seem to be known only for {claims} that were {reviewed}, so these figures cannot say "
            "whether to retrain %1. Find the outcomes of a random sample of the others too.",
            title);
    case Advice::TooFew:
        return wording.say("Too few outcomes are known to say whether to retrain %1. Check again once every "
                           "class has ten or more.",
                           title);
    case Advice::RetrainForRanking:
        return wording.say("Retrain %1: it ranks {claims} worse than it did, by more than chance. ", title) +
               aucs;
    case Advice::RetrainForCalibration:
        return wording.say("Retrain %1: it expected %2 positives and there were %3, so its probabilities no "
                           "longer hold. ",
                           title, formatFixed(check.found.expectedPositives(), 0),
                           formatCount(check.found.positives())) +
               aucs;
    case Advice::Watch:
        return wording.say("No need to retrain %1 yet, but the {claims} have changed, so check again soon. ",
                           title) +
               aucs;
    case Advice::Keep:
        break;
    }
    return wording.say("No need to retrain %1: nothing shows that it does worse than it did in the study. ",
                       title) +
           aucs;
}

QStringList laterCheckNotes(const LaterCheck& check, const Wording& wording) {
    QStringList notes;
    if (const std::size_t unknown = check.found.claims - check.found.scored.size(); unknown > 0)
        notes << wording.say("With no outcome yet, and so only in the workload: %1.",
                             wording.counted(unknown));
    if (check.alreadyStudied > 0)
        notes << wording.say("Already in the study, and so left out: %1.",
                             wording.counted(check.alreadyStudied));
    if (check.leftOut > 0)
        notes << wording.say("Left out by a filter, or for a gap in a cost or score: %1.",
                             wording.counted(check.leftOut));
    if (check.capacityShare)
        notes << wording.say("At most %1 of the {claims} are flagged, as in the study.",
                             formatPercent(*check.capacityShare));
    QStringList drifted;
    for (const PredictorCheck& predictor : check.predictors)
        if (predictor.hasDrifted)
            drifted << QString("%1 (%2)").arg(predictor.name,
                                              formatFixed(predictor.stability.value_or(0), 2));
    if (!drifted.isEmpty())
        notes << wording.say("Drifted since training, by the stability index: %1.", listed(drifted));
    else if (std::ranges::any_of(check.predictors,
                                 [](const PredictorCheck& each) { return each.stability.has_value(); }))
        notes << "No predictor has drifted.";
    return notes;
}

FigureTable laterCheckTable(const LaterCheck& check, const Wording& wording) {
    FigureTable table{check.model->title + " against outcomes", {"Period", wording.say("{Claims}"), "AUC"}};
    if (check.isBinary())
        table.header << "Expected positives"
                     << "Found"
                     << "Flagged";
    table.header << wording.say("{Cost a|Errors a} {claim}")
                 << wording.say("{Saving a|Fewer errors a} {claim}");
    const auto add = [&](const QString& period, const Performance& each) {
        const bool isKnown = each.scored.size() > 0;
        FigureRow row{
            {{period}, {formatCount(each.claims)}, {isKnown ? formatAuc(each.scored) : "undefined"}}};
        if (check.isBinary())
            row.cells.insert(
                row.cells.end(),
                {{check.model->givesProbabilities ? formatFixed(each.expectedPositives(), 1) : "undefined"},
                 {formatCount(each.positives())},
                 {formatPercent(static_cast<double>(each.flagged) / static_cast<double>(each.claims))}});
        for (const double amount : {isKnown ? each.assessment.costPerClaim() : missingNumber,
                                    isKnown ? each.savingPerClaim() : missingNumber})
            row.cells.push_back({!isKnown               ? "undefined"
                                 : wording.countsErrors ? formatFixed(amount, 3)
                                                        : wording.money(amount, 2)});
        table.rows.push_back(std::move(row));
    };
    add("The study", check.promised);
    add("This file", check.found);
    table.rows.back().isBest = true;
    for (const MonthChecked& month : check.months)
        add(formatDate(month.firstDay).left(7), month.performance);
    return table;
}

} // namespace claimlens
