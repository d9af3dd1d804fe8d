#include "engine/present/decision_tables.h"

#include "engine/core/text.h"
#include "engine/present/decision_words.h"
#include "engine/present/metric_words.h"
#include "engine/present/test_set_words.h"
#include "engine/present/verdict.h"
#include "engine/study/judged_rows.h"
#include "engine/study/judgement.h"

namespace claimlens {
namespace {

using Figures = std::vector<Figure>;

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

Figure savingFigure(const QString& over, double baseline, double cost, const Wording& wording) {
    const QString saving = wording.money(baseline - cost);
    return {
        saving,
        wording.say("{Saving = cost|Errors avoided = errors} of %1 − {this cost|these errors} = %2 − %3 = %4",
                    over, wording.money(baseline), wording.money(cost), saving)};
}

/// The headings of costFigure, perClaimFigure and savingFigure.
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

FigureRow rowFor(const ModelResult& model, const QString& name) {
    return {{{name, textOf(model.summary, {})}}, model.series};
}

Figure countFigure(std::uint64_t count) {
    return {formatCount(count)};
}

constexpr std::array everyRate{Metric::FlagRate,          Metric::Sensitivity,       Metric::Specificity,
                               Metric::Precision,         Metric::Accuracy,          Metric::F1,
                               Metric::FalsePositiveRate, Metric::FalseNegativeRate, Metric::ErrorRate};

void addCountsAndRates(Figures& cells, const BinaryCounts& counts, const Wording& wording,
                       const DesignEffects& effects) {
    for (const std::uint64_t count : {counts.tp, counts.fn, counts.fp, counts.tn})
        cells.push_back(countFigure(count));
    addRates(cells, everyRate, counts, wording, effects);
}

QStringList countAndRateHeadings() {
    return QStringList{"TP", "FN", "FP", "TN"} + labelsOf(everyRate);
}

/// The three figures by which models are ranked.
Figures leadingFigures(const Comparison& comparison, const Assessment& assessment) {
    const Wording& wording = comparison.wording();
    const Figure cost = costFigure(assessment, comparison.losses().incurred, wording);
    if (wording.countsErrors)
        return {accuracyFigure(assessment.confusion, wording), perClaimFigure(assessment, wording), cost};
    return {cost, perClaimFigure(assessment, wording),
            savingFigure(referenceName(comparison), comparison.costOfAlways(comparison.reference()),
                         assessment.cost, wording)};
}

} // namespace

FigureTable standingsTable(const Comparison& comparison) {
    const Wording& wording = comparison.wording();
    const std::array shown{Metric::Sensitivity,
                           wording.countsErrors ? Metric::Specificity : Metric::Precision};
    FigureTable table{"Models on " + countedJudged(comparison), {"Model"}};
    table.header << (wording.countsErrors ? QStringList{"Accuracy", "Error rate", "Errors"}
                                          : costHeadings(wording));
    const auto aucColumn = static_cast<std::size_t>(table.header.size());
    table.header << "AUC";
    if (comparison.isBinary())
        table.header << "Threshold" << labelsOf(shown);
    else if (!wording.countsErrors)
        table.header << "Accuracy";
    for (const Standing& standing : comparison.standings()) {
        FigureRow row = rowFor(*standing.model, standing.model->title);
        row.isBest = comparison.cheapest() == table.rows.size() && !tooRareClass(standing.model->assessed);
        const Assessment& assessment = standing.assessment;
        const Figure blank{"–", whyUndecided(standing, wording)};
        if (standing.rule)
            std::ranges::copy(leadingFigures(comparison, assessment), std::back_inserter(row.cells));
        row.cells.resize(aucColumn, blank);
        row.cells.push_back(overallAucFigure(standing.model->assessed, wording));
        if (comparison.isBinary())
            row.cells.push_back(thresholdFigure(comparison, standing));
        else if (!wording.countsErrors)
            row.cells.push_back(accuracyFigure(assessment.confusion, wording));
        if (comparison.isBinary() && standing.rule)
            addRates(row.cells, shown, assessment.confusion.counts(), wording,
                     comparison.designEffects(table.rows.size()));
        row.cells.resize(table.header.size(), blank);
        table.rows.push_back(std::move(row));
    }
    return table;
}

FigureTable ratesTable(const Comparison& comparison) {
    const Wording& wording = comparison.wording();
    const Outcome& outcome = comparison.plan().outcome;
    const bool binary = comparison.isBinary();
    FigureTable table{binary ? "Rates, where positive is " + outcome.description
                             : "Rates of each class against the rest",
                      QStringList{"Model", binary ? "Threshold" : "AUC"} + countAndRateHeadings()};
    if (judgedOn(comparison.plan()) != JudgedOn::HeldBackRows)
        table.title += ", on " + countedJudged(comparison);
    for (std::size_t index = 0; index < comparison.standings().size(); ++index) {
        const Standing& standing = comparison.standings()[index];
        const ModelResult& model = *standing.model;
        for (qsizetype positive = binary ? 1 : 0; standing.rule && positive < outcome.classNames.size();
             ++positive) {
            FigureRow row =
                rowFor(model, binary ? model.title : model.title + ": " + outcome.classNames[positive]);
            row.cells.push_back(binary ? thresholdFigure(comparison, standing)
                                       : aucFigure(model.assessed, positive, wording));
            addCountsAndRates(row.cells, standing.assessment.confusion.counts(positive), wording,
                              comparison.designEffects(index, positive));
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

FigureTable ratesTable(const TestLook& look, const Wording& wording) {
    const bool binary = look.confusion.classCount() == 2;
    FigureTable table{"Rates on " + wording.counted(look.confusion.total(), "test"),
                      QStringList(binary ? "Model" : "Class against the rest") + countAndRateHeadings()};
    for (std::size_t positive = binary ? 1 : 0; positive < look.confusion.classCount(); ++positive) {
        FigureRow row{{{binary ? look.modelTitle : classNamesOf(look)[static_cast<qsizetype>(positive)]}}};
        const bool hasOwnEffects = !binary && positive < look.classes.size();
        addCountsAndRates(row.cells, look.confusion.counts(positive), wording,
                          hasOwnEffects ? look.classes[positive].effects : look.effects);
        table.rows.push_back(std::move(row));
    }
    return table;
}

FigureTable baselinesTable(const Comparison& comparison, const SizeRanking* sizes,
                           std::span<const SavingIntervals> intervals, std::optional<std::size_t> onlyModel) {
    const Wording& wording = comparison.wording();
    FigureTable table{wording.say("{Savings over|Errors avoided against} each baseline"),
                      QStringList{"Model", "Baseline", wording.say("{It costs|Its errors}")} +
                          costHeadings(wording).sliced(1) + QStringList("95% interval")};
    for (std::size_t model = 0; model < comparison.standings().size(); ++model) {
        const Standing& standing = comparison.standings()[model];
        if (!standing.rule || model != onlyModel.value_or(model))
            continue;
        for (const BaselineCost& each :
             intervals.empty() ? baselinesOf(comparison, model, sizes) : intervals[model].baselines) {
            FigureRow row = rowFor(*standing.model, standing.model->title);
            const QString label = inWords(each.baseline, wording);
            const QString how = each.baseline == Baseline::LargestFirst
                                    ? wording.say("As many {claims} as the model flags, from the largest ") +
                                          quoted(comparison.plan().table.column(sizes->column).name()) +
                                          " down."
                                    : QString();
            row.cells.insert(
                row.cells.end(),
                {{each.isOverCapacity ? label + " (over capacity)" : label, how},
                 {wording.money(each.cost)},
                 perClaimFigure({standing.assessment.confusion, each.cost}, wording),
                 savingFigure(quoted(label.toLower()), each.cost, standing.assessment.cost, wording),
                 {each.savingInterval ? moneyRange(*each.savingInterval, wording)
                  : intervals.empty() ? "…"
                                      : "undefined",
                  describeResampling(comparison)}});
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

FigureTable breakdownTable(const QString& column, std::span<const GroupResult> groups,
                           const Wording& wording) {
    constexpr std::array shown{Metric::FlagRate, Metric::Sensitivity, Metric::Precision};
    const bool binary = !groups.empty() && groups.front().assessment.confusion.classCount() == 2;
    FigureTable table{"By " + column, {column, wording.say("{Claims}")}};
    table.header << (binary ? QStringList{"Positive", "Flags"} + labelsOf(shown) : QStringList("Accuracy"))
                 << costHeadings(wording).first(2);
    for (const GroupResult& group : groups) {
        const Assessment& assessment = group.assessment;
        Figures cells{{group.name}, countFigure(assessment.confusion.total())};
        if (const BinaryCounts counts = assessment.confusion.counts(); binary) {
            cells.insert(cells.end(),
                         {countFigure(counts.tp + counts.fn), countFigure(counts.tp + counts.fp)});
            addRates(cells, shown, counts, wording, group.effects);
        } else {
            cells.push_back({formatPercent(assessment.confusion.accuracy())});
        }
        cells.insert(cells.end(), {{wording.money(assessment.cost)}, perClaimFigure(assessment, wording)});
        table.rows.push_back({std::move(cells)});
    }
    return table;
}

FigureTable confusionTable(const QString& title, const ConfusionMatrix& confusion,
                           const QStringList& classNames, const Wording& wording) {
    FigureTable table{title, QStringList("Actual \\ Predicted") + decisionNames(classNames, wording) +
                                 QStringList("Total")};
    Figures totals{{"Total"}};
    for (qsizetype actual = 0; actual < classNames.size(); ++actual) {
        Figures cells{{classNames[actual]}};
        for (std::size_t decided = 0; decided < confusion.classCount(); ++decided)
            cells.push_back(countFigure(confusion.at(actual, decided)));
        cells.push_back(countFigure(confusion.actualTotal(actual)));
        table.rows.push_back({std::move(cells)});
        totals.push_back(countFigure(confusion.decidedTotal(actual)));
    }
    totals.push_back(countFigure(confusion.total()));
    table.rows.push_back({std::move(totals)});
    return table;
}

FigureTable looksTable(const TestLedger& ledger, const Wording& wording) {
    FigureTable table{"Looks at the test set", QStringList("Look") + costHeadings(wording) +
                                                   QStringList{"AUC", "Sensitivity", "Precision"}};
    for (const TestLook& asTaken : ledger.looks()) {
        const TestLook look = inTermsOf(asTaken, wording);
        Figures cells{{formatCount(table.rows.size() + 1) + ". " + look.modelTitle, look.rule},
                      {wording.money(look.cost)},
                      perClaimFigure({look.confusion, look.cost}, wording),
                      savingFigure(look.reference, look.cost + look.saving, look.cost, wording),
                      {formatAuc(look.auc, look.aucInterval)}};
        if (look.countedErrors != wording.countsErrors)
            std::fill_n(cells.begin() + 1, costHeadings(wording).size(),
                        Figure{"–", "This look counted errors, not money."});
        if (look.confusion.classCount() == 2)
            addRates(cells, std::array{Metric::Sensitivity, Metric::Precision}, look.confusion.counts(),
                     wording, look.effects);
        cells.resize(table.header.size(), {"–"});
        table.rows.push_back({std::move(cells)});
    }
    return table;
}

} // namespace claimlens
