#include "engine/present/decision_tables.h"

#include "engine/core/text.h"
#include "engine/present/verdict.h"

namespace claimlens {
namespace {

using Figures = std::vector<Figure>;

void addRates(Figures& cells, std::span<const Metric> shown, const BinaryCounts& counts) {
    for (const Metric metric : shown)
        cells.push_back({formatRate(valueOf(metric, counts)), workingOf(metric, counts)});
}

QStringList labelsOf(std::span<const Metric> shown) {
    QStringList labels;
    for (const Metric metric : shown)
        labels << definitionOf(metric).label;
    return labels;
}

Figure costFigure(const Assessment& assessment, const LossMatrix& losses) {
    const QString total = formatMoney(assessment.cost);
    if (losses.varies())
        return {total,
                "Cost = the sum of each claim's own loss, for what it was and what was decided = " + total};
    QStringList terms;
    for (std::size_t actual = 0; actual < losses.classCount(); ++actual)
        for (std::size_t decided = 0; decided < losses.classCount(); ++decided)
            if (const double loss = losses.at(actual, decided).fixed; loss != 0 && terms.size() < 12)
                terms << formatCount(assessment.confusion.at(actual, decided)) + " × " + formatNumber(loss);
    return {total, QString("Cost = each cell's claims × its loss = %1%2 = %3")
                       .arg(terms.join(" + "), terms.size() < 12 ? "" : " + …", total)};
}

Figure savingFigure(const QString& over, double baseline, double cost) {
    const QString saving = formatMoney(baseline - cost);
    return {saving, QString("Saving = cost of %1 − this cost = %2 − %3 = %4")
                        .arg(over, formatMoney(baseline), formatMoney(cost), saving)};
}

Figure perClaimFigure(const Assessment& assessment) {
    const QString mean =
        formatFixed(assessment.costPerClaim(), std::abs(assessment.costPerClaim()) < 1 ? 3 : 2);
    return {mean, QString("Cost a claim = cost / claims = %1 / %2 = %3")
                      .arg(formatMoney(assessment.cost), formatCount(assessment.confusion.total()), mean)};
}

Figure aucFigure(const ScoredClaims& claims, std::size_t positive) {
    const auto& estimate = claims.auc(positive);
    if (!estimate)
        return {"undefined", "AUC is undefined, because these claims are all on one side."};
    const Ranking& ranking = claims.ranking(positive);
    const auto pairs = static_cast<double>(ranking.positiveCount() * ranking.negativeCount());
    return {formatAuc(estimate->auc),
            QString("AUC = pairs ranked rightly, ties counting half / (positives × negatives) = %1 / (%2 × "
                    "%3)\n= %4, with DeLong's 95% interval")
                .arg(formatFixed(estimate->auc * pairs, 1), formatCount(ranking.positiveCount()),
                     formatCount(ranking.negativeCount()), formatAuc(estimate->auc, estimate->interval()))};
}

Figure overallAucFigure(const ScoredClaims& claims) {
    if (claims.classCount() == 2)
        return {formatAuc(claims), aucFigure(claims, 1).working};
    QStringList areas;
    for (std::size_t positive = 0; positive < claims.classCount(); ++positive)
        if (claims.auc(positive))
            areas << aucFigure(claims, positive).text;
    return {formatAuc(claims), QString("AUC = the mean of each class against the rest = (%1) / %2")
                                   .arg(areas.join(" + "), formatCount(areas.size()))};
}

Figure thresholdFigure(const Comparison& comparison, const Standing& standing) {
    if (!standing.rule)
        return {thresholdText(standing), standing.whyUndecided};
    const LossMatrix& steering = comparison.losses().steering;
    QString working = "The threshold is " + describeOrigin(comparison) + '.';
    if (comparison.settings().origin == ThresholdOrigin::Formula)
        working = steering.varies() ? "Each claim has its own threshold. For a claim of average amounts:\n" +
                                          thresholdWorking(comparison.losses().typical)
                                    : thresholdWorking(steering);
    if (standing.rule->capacity)
        working += "\nAt most " + counted(*standing.rule->capacity, "claim") +
                   " are flagged, and none whose review is expected to lose money.";
    if (standing.assessment.tie)
        working += '\n' + standing.assessment.tie->text() + '.';
    return {thresholdText(standing), working};
}

FigureRow rowFor(const ModelResult& model, const QString& name) {
    return {{{name, model.summary}}, model.series};
}

Figure countFigure(std::uint64_t count) {
    return {formatCount(count)};
}

} // namespace

FigureTable standingsTable(const Comparison& comparison) {
    constexpr std::array shown{Metric::Sensitivity, Metric::Precision};
    FigureTable table{"Models on " + counted(comparison.claimCount(), "validation claim"),
                      {"Model", "Cost", "Per claim", "Saving", "AUC"}};
    table.header << (comparison.isBinary() ? QStringList("Threshold") + labelsOf(shown)
                                           : QStringList("Accuracy"));
    for (const Standing& standing : comparison.standings()) {
        FigureRow row = rowFor(*standing.model, standing.model->title);
        row.isBest = comparison.cheapest() == table.rows.size();
        const Assessment& assessment = standing.assessment;
        const Figure blank{"–", standing.whyUndecided};
        if (standing.rule)
            row.cells.insert(
                row.cells.end(),
                {costFigure(assessment, comparison.losses().incurred), perClaimFigure(assessment),
                 savingFigure(referenceName(comparison), comparison.costOfAlways(comparison.reference()),
                              assessment.cost)});
        row.cells.resize(4, blank);
        row.cells.push_back(overallAucFigure(standing.model->assessed));
        if (comparison.isBinary())
            row.cells.push_back(thresholdFigure(comparison, standing));
        else
            row.cells.push_back({formatPercent(assessment.confusion.accuracy()),
                                 QString("Accuracy = claims on the diagonal / all claims = %1 / %2")
                                     .arg(formatFixed(assessment.confusion.accuracy() *
                                                          static_cast<double>(comparison.claimCount()),
                                                      0),
                                          formatCount(comparison.claimCount()))});
        if (comparison.isBinary() && standing.rule)
            addRates(row.cells, shown, assessment.confusion.counts());
        row.cells.resize(table.header.size(), blank);
        table.rows.push_back(std::move(row));
    }
    return table;
}

FigureTable ratesTable(const Comparison& comparison) {
    using enum Metric;
    constexpr std::array shown{FlagRate, Sensitivity,       Specificity,       Precision, Accuracy,
                               F1,       FalsePositiveRate, FalseNegativeRate, ErrorRate};
    const Outcome& outcome = comparison.plan().outcome;
    const bool binary = comparison.isBinary();
    FigureTable table{binary ? "Rates, where positive is " + outcome.description
                             : "Rates of each class against the rest",
                      {"Model", binary ? "Threshold" : "AUC", "TP", "FN", "FP", "TN"}};
    table.header << labelsOf(shown);
    for (const Standing& standing : comparison.standings()) {
        const ModelResult& model = *standing.model;
        for (qsizetype positive = binary ? 1 : 0; standing.rule && positive < outcome.classNames.size();
             ++positive) {
            FigureRow row =
                rowFor(model, binary ? model.title : model.title + ": " + outcome.classNames[positive]);
            const BinaryCounts counts = standing.assessment.confusion.counts(positive);
            row.cells.insert(row.cells.end(), {binary ? thresholdFigure(comparison, standing)
                                                      : aucFigure(model.assessed, positive),
                                               countFigure(counts.tp), countFigure(counts.fn),
                                               countFigure(counts.fp), countFigure(counts.tn)});
            addRates(row.cells, shown, counts);
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

FigureTable baselinesTable(const Comparison& comparison, const SizeRanking* sizes,
                           std::span<const SavingIntervals> intervals, std::optional<std::size_t> onlyModel) {
    FigureTable table{"Savings over each baseline",
                      {"Model", "Baseline", "It costs", "Per claim", "Saving", "95% interval"}};
    for (std::size_t model = 0; model < comparison.standings().size(); ++model) {
        const Standing& standing = comparison.standings()[model];
        if (!standing.rule || model != onlyModel.value_or(model))
            continue;
        for (const BaselineCost& each :
             intervals.empty() ? baselinesOf(comparison, model, sizes) : intervals[model].baselines) {
            FigureRow row = rowFor(*standing.model, standing.model->title);
            const QString label = baselineLabel(each.baseline);
            const QString how = each.baseline == Baseline::LargestFirst
                                    ? "As many claims as the model flags, from the largest " +
                                          quoted(comparison.plan().table.column(sizes->column).name()) +
                                          " down."
                                    : QString();
            row.cells.insert(row.cells.end(),
                             {{each.isOverCapacity ? label + " (over capacity)" : label, how},
                              {formatMoney(each.cost)},
                              perClaimFigure({standing.assessment.confusion, each.cost}),
                              savingFigure(quoted(label.toLower()), each.cost, standing.assessment.cost),
                              {each.savingInterval ? formatMoney(*each.savingInterval) : "…",
                               "The middle 95% of the saving over 1,000 resamples of the claims, the same "
                               "resamples for both."}});
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

FigureTable aucTestsTable(const StudyResults& results, const JobControl& job) {
    FigureTable table{"Paired tests of AUC (DeLong)", {"Model", "Against", "Difference", "z", "p"}};
    for (const auto& [first, second, test] : pairedAucTests(results, job)) {
        FigureRow row = rowFor(*first, first->title);
        row.cells.push_back({second->title});
        if (test)
            row.cells.insert(row.cells.end(), {{formatFixed(test->difference, 4)},
                                               {formatFixed(test->z, 2),
                                                QString("z = difference / its standard error = %1 / %2")
                                                    .arg(formatFixed(test->difference, 4),
                                                         formatFixed(test->standardError, 4))},
                                               {formatPValue(test->pValue)}});
        row.cells.resize(table.header.size(),
                         {"undefined", "Undefined, because the difference has no variance."});
        table.rows.push_back(std::move(row));
    }
    return table;
}

FigureTable breakdownTable(const QString& column, std::span<const GroupResult> groups) {
    constexpr std::array shown{Metric::FlagRate, Metric::Sensitivity, Metric::Precision};
    const bool binary = groups.front().assessment.confusion.classCount() == 2;
    FigureTable table{"By " + column, {column, "Claims"}};
    table.header << (binary ? QStringList{"Positive", "Flags"} + labelsOf(shown) : QStringList("Accuracy"))
                 << "Cost"
                 << "Per claim";
    for (const auto& [name, assessment] : groups) {
        Figures cells{{name}, countFigure(assessment.confusion.total())};
        if (const BinaryCounts counts = assessment.confusion.counts(); binary) {
            cells.insert(cells.end(),
                         {countFigure(counts.tp + counts.fn), countFigure(counts.tp + counts.fp)});
            addRates(cells, shown, counts);
        } else {
            cells.push_back({formatPercent(assessment.confusion.accuracy())});
        }
        cells.insert(cells.end(), {{formatMoney(assessment.cost)}, perClaimFigure(assessment)});
        table.rows.push_back({std::move(cells)});
    }
    return table;
}

FigureTable confusionTable(const QString& title, const ConfusionMatrix& confusion, const Outcome& outcome) {
    FigureTable table{title, QStringList("Actual \\ decided") + decisionNames(outcome)};
    for (qsizetype actual = 0; actual < outcome.classNames.size(); ++actual) {
        Figures cells{{outcome.classNames[actual]}};
        for (std::size_t decided = 0; decided < confusion.classCount(); ++decided)
            cells.push_back(countFigure(confusion.at(actual, decided)));
        table.rows.push_back({std::move(cells)});
    }
    return table;
}

FigureTable looksTable(const TestLedger& ledger) {
    FigureTable table{"Looks at the test set",
                      {"Look", "Cost", "Per claim", "Saving", "AUC", "Sensitivity", "Precision"}};
    for (const TestLook& look : ledger.looks()) {
        Figures cells{{formatCount(table.rows.size() + 1) + ". " + look.modelTitle, look.rule},
                      {formatMoney(look.cost)},
                      perClaimFigure({look.confusion, look.cost}),
                      savingFigure(look.reference, look.cost + look.saving, look.cost),
                      {formatAuc(look.auc, look.aucInterval)}};
        if (look.confusion.classCount() == 2)
            addRates(cells, std::array{Metric::Sensitivity, Metric::Precision}, look.confusion.counts());
        cells.resize(table.header.size(), {"–"});
        table.rows.push_back({std::move(cells)});
    }
    return table;
}

} // namespace claimlens
