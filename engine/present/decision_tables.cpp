#include "engine/present/decision_tables.h"

#include "engine/core/text.h"
#include "engine/present/decision_words.h"
#include "engine/present/metric_words.h"
#include "engine/present/verdict.h"
#include "engine/present/worked_figures.h"
#include "engine/study/judged_rows.h"
#include "engine/study/judgement.h"

namespace claimlens {
namespace {

FigureRow rowFor(const ModelResult& model, const QString& name) {
    return {{{name, textOf(model.summary, {})}}, model.series};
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

FigureTable baselinesTable(const Comparison& comparison, const SizeRanking* sizes,
                           std::span<const SavingIntervals> intervals, std::optional<std::size_t> onlyModel) {
    const Wording& wording = comparison.wording();
    FigureTable table{wording.say("{Savings over|Errors avoided against} each baseline"),
                      QStringList{"Model", "Baseline", wording.say("{Its cost|Its errors}"),
                                  costHeadings(wording)[1], wording.say("The model {saves|avoids}"),
                                  "95% interval"}};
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
        else if (const auto own = first->assessed.overallAuc(), other = second->assessed.overallAuc();
                 own && other)
            row.cells.push_back({formatFixed(*own - *other, 4)});
        row.cells.resize(
            table.header.size(),
            {"undefined",
             "Undefined, because the difference has no variance, as when two models rank alike."});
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

} // namespace claimlens
