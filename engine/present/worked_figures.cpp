#include "engine/present/worked_figures.h"

#include "engine/core/text.h"
#include "engine/present/decision_words.h"
#include "engine/present/metric_words.h"
#include "engine/present/verdict.h"

namespace claimlens {
namespace {

constexpr std::array everyRate{Metric::FlagRate,          Metric::Sensitivity,       Metric::Specificity,
                               Metric::Precision,         Metric::Accuracy,          Metric::F1,
                               Metric::FalsePositiveRate, Metric::FalseNegativeRate, Metric::ErrorRate};

} // namespace

void addRates(Figures& cells, std::span<const Metric> shown, const BinaryCounts& counts,
              const Wording& wording, const DesignEffects& effects) {
    for (const Metric metric : shown)
        cells.push_back({formatRate(valueOf(metric, counts)), workingOf(metric, counts, wording, effects)});
}

QStringList labelsOf(std::span<const Metric> shown) {
    QStringList labels;
    for (const Metric metric : shown)
        labels << labelOf(metric);
    return labels;
}

void addCountsAndRates(Figures& cells, const BinaryCounts& counts, const Wording& wording,
                       const DesignEffects& effects) {
    for (const std::uint64_t count : {counts.tp, counts.fn, counts.fp, counts.tn})
        cells.push_back(countFigure(count));
    addRates(cells, everyRate, counts, wording, effects);
}

QStringList countAndRateHeadings() {
    return QStringList{"TP", "FN", "FP", "TN"} + labelsOf(everyRate);
}

Figure countFigure(std::uint64_t count) {
    return {formatCount(count)};
}

Figure costFigure(const Assessment& assessment, const LossMatrix& losses, const Wording& wording) {
    const QString total = wording.money(assessment.cost);
    if (wording.countsErrors)
        return {total, wording.say("Errors = {claims} off the diagonal = %1", total)};
    if (losses.varies())
        return {total,
                wording.say(
                    "Cost = the sum of each {claim}'s own loss, for what it was and what was decided = %1",
                    total)};
    QStringList terms;
    for (std::size_t actual = 0; actual < losses.classCount(); ++actual)
        for (std::size_t decided = 0; decided < losses.classCount(); ++decided)
            if (const double loss = losses.at(actual, decided).fixed; loss != 0 && terms.size() < 12)
                terms << formatCount(assessment.confusion.at(actual, decided)) + " × " + formatNumber(loss);
    return {total, wording.say("Cost = each cell's {claims} × its loss = %1%2 = %3", terms.join(" + "),
                               terms.size() < 12 ? "" : " + …", total)};
}

Figure perClaimFigure(const Assessment& assessment, const Wording& wording) {
    if (wording.countsErrors)
        return {formatPercent(assessment.costPerClaim()),
                wording.say("Error rate = errors / {claims} = %1 / %2", wording.money(assessment.cost),
                            formatCount(assessment.confusion.total()))};
    const QString mean =
        wording.money(assessment.costPerClaim(), std::abs(assessment.costPerClaim()) < 1 ? 3 : 2);
    return {mean,
            wording.say("Cost {a claim} = cost / {claims} = %1 / %2 = %3", wording.money(assessment.cost),
                        formatCount(assessment.confusion.total()), mean)};
}

Figure savingFigure(const QString& over, double baseline, double cost, const Wording& wording) {
    const QString saving = wording.money(baseline - cost);
    return {
        saving,
        wording.say("{Saving = cost|Errors avoided = errors} of %1 − {this cost|these errors} = %2 − %3 = %4",
                    over, wording.money(baseline), wording.money(cost), saving)};
}

QStringList costHeadings(const Wording& wording) {
    if (wording.countsErrors)
        return {"Errors", "Error rate", "Errors avoided"};
    return {"Cost", wording.say("Per {claim}"), "Saving"};
}

Figure accuracyFigure(const ConfusionMatrix& confusion, const Wording& wording) {
    return {formatPercent(confusion.accuracy()),
            wording.say("Accuracy = {claims} on the diagonal / all {claims} = %1 / %2",
                        formatCount(confusion.total() - confusion.errors()), formatCount(confusion.total()))};
}

Figure aucFigure(const ScoredClaims& claims, std::size_t positive, const Wording& wording) {
    const auto& estimate = claims.auc(positive);
    if (!estimate)
        return {"undefined", wording.say("AUC is undefined, because these {claims} are all on one side.")};
    const Ranking& ranking = claims.ranking(positive);
    const auto pairs = static_cast<double>(ranking.positiveCount() * ranking.negativeCount());
    return {formatAuc(estimate->auc),
            QString("AUC = pairs ranked rightly, ties counting half / (positives × negatives) = %1 / (%2 × "
                    "%3)\n= %4, with DeLong's 95% interval")
                .arg(formatFixed(estimate->auc * pairs, 1), formatCount(ranking.positiveCount()),
                     formatCount(ranking.negativeCount()), formatAuc(estimate->auc, estimate->interval()))};
}

Figure overallAucFigure(const ScoredClaims& claims, const Wording& wording) {
    if (claims.classCount() == 2)
        return {formatAuc(claims), aucFigure(claims, 1, wording).working};
    QStringList areas;
    for (std::size_t positive = 0; positive < claims.classCount(); ++positive)
        if (claims.auc(positive))
            areas << aucFigure(claims, positive, wording).text;
    return {formatAuc(claims), QString("AUC = the mean of each class against the rest = (%1) / %2")
                                   .arg(areas.join(" + "), formatCount(areas.size()))};
}

Figure thresholdFigure(const Comparison& comparison, const Standing& standing) {
    const Wording& wording = comparison.wording();
    if (!standing.rule)
        return {thresholdText(standing, wording), whyUndecided(standing, wording)};
    QStringList working;
    if (comparison.settings().origin != ThresholdOrigin::Formula) {
        working << describeThreshold(comparison);
    } else {
        if (comparison.losses().steering.varies())
            working << wording.say("Each {claim} has its own threshold. For {a claim} of average amounts:");
        working << thresholdWorking(comparison.losses().typical, wording);
    }
    if (const std::vector<double>& ofFolds = standing.foldThresholds; !ofFolds.empty())
        working << QString("This is the final model's. The folds' run from %1 to %2.")
                       .arg(formatThreshold(std::ranges::min(ofFolds)),
                            formatThreshold(std::ranges::max(ofFolds)));
    if (standing.rule->capacity)
        working << describeCapacity(comparison);
    if (const auto cutOff = standing.capacityCutOff())
        working << "The capacity is full at a score of " + formatThreshold(*cutOff) + '.';
    if (standing.assessment.tie)
        working << inWords(*standing.assessment.tie, wording) + '.';
    // Once the capacity is full, the threshold no longer says which claims are flagged.
    return {standing.fillsCapacity() ? "top " + formatCount(standing.assessment.flagged())
                                     : thresholdText(standing, wording),
            working.join('\n')};
}

} // namespace claimlens
