#include "app/cli/analysis.h"

#include "engine/core/text.h"
#include "engine/present/business_words.h"
#include "engine/present/coefficient_tables.h"
#include "engine/present/disparity_words.h"
#include "engine/present/outcome_words.h"
#include "engine/present/plan_summary.h"
#include "engine/present/points_tables.h"
#include "engine/present/test_set_tables.h"
#include "engine/present/test_set_words.h"
#include "engine/present/verdict.h"

namespace claimlens {
namespace {

QString describeModel(const Standing& standing, const Comparison& comparison) {
    const ModelResult& model = *standing.model;
    QStringList sentences{model.title + ": " + textOf(model.summary, comparison.wording()) + '.'};
    if (model.nestedAuc)
        sentences << "Nested cross-validated AUC " + formatAuc(model.nestedAuc, model.nestedInterval) + '.';
    if (standing.assessment.tie)
        sentences << "At the capacity, " + inWords(*standing.assessment.tie, comparison.wording()) + '.';
    return (sentences << textsOf(model.notes, comparison.wording())
                      << whyUndecided(standing, comparison.wording()))
        .join(' ')
        .trimmed();
}

QStringList businessLines(const Analysis& analysis) {
    const Comparison& comparison = analysis.comparison;
    const bool hasMoney = comparison.isBinary() && !comparison.wording().countsErrors;
    QStringList lines;
    if (hasMoney)
        lines << "Costs: " + describeCells(comparison.losses().incurred, comparison.wording());
    if (comparison.volume())
        lines << "Volume: " + describeVolume(comparison);
    if (const Standing& chosen = comparison.standings()[analysis.chosenModel];
        hasMoney && comparison.volume() && chosen.rule)
        lines << "Team, for " + chosen.model->title + ": " +
                     describeOneMore(TeamCurve(comparison, analysis.chosenModel), comparison);
    return lines;
}

QString breakdownText(const Breakdown& breakdown, const Analysis& analysis) {
    const Comparison& comparison = analysis.comparison;
    const Wording& wording = comparison.wording();
    FigureTable results = breakdownTable(breakdown.column, breakdown.groups, wording);
    results.title += ", for " + comparison.standings()[analysis.chosenModel].model->title;
    QString text = plainText(results) + '\n';
    if (comparison.isBinary()) {
        const Disparity disparity = Disparity::of(breakdown.groups);
        text += plainText(disparityTable(breakdown.column, disparity, wording)) +
                describeDisparity(disparity, wording) + ' ' + explainDisparity(disparity, wording) + '\n';
    }
    return text + describeStandIns(breakdown.column, breakdown.standIns) + "\n\n";
}

} // namespace

QString analysisText(const Analysis& analysis) {
    const Comparison& comparison = analysis.comparison;
    const StudyPlan& plan = comparison.plan();
    QStringList lines{"Outcome: " + plan.outcome.description + ". " + describeOutcome(plan.outcome),
                      "Split: " + describeSplit(plan)};
    if (plan.training)
        lines << describePredictors(plan) << describePreparation(plan);
    for (const Standing& standing : comparison.standings())
        lines << describeModel(standing, comparison);
    lines << (comparison.isBinary() ? "Threshold: " : "Decision: ") + describeOrigin(comparison) + '.';
    if (const QString capacity = describeCapacity(comparison); !capacity.isEmpty())
        lines << "Capacity: " + capacity;
    lines << businessLines(analysis);
    if (const QString reach = describeReach(comparison); !reach.isEmpty())
        lines << reach;

    std::vector<FigureTable> tables{standingsTable(comparison), ratesTable(comparison)};
    if (!comparison.isBinary() || comparison.wording().countsErrors)
        for (const Standing& standing : comparison.standings())
            tables.push_back(confusionTable(standing.model->title, standing.assessment.confusion,
                                            plan.outcome.classNames, comparison.wording()));
    tables.push_back(baselinesTable(comparison, analysis.sizes.get(), analysis.savings));
    tables.push_back(aucTestsTable(comparison.results()));
    tables.push_back(looksTable(analysis.ledger, comparison.wording()));
    for (const TestLook& look : analysis.ledger.looks()) {
        tables.push_back(confusionTable(look.modelTitle + " on the test set", look.confusion,
                                        classNamesOf(look), comparison.wording()));
        tables.push_back(ratesTable(look, comparison.wording()));
    }

    QString text = lines.join('\n') + "\n\n";
    for (const ModelResultPointer& model : comparison.results().models) {
        if (const CoefficientTable* table = coefficientsOf(*model))
            text += plainText(coefficientFigures(*table, plan.outcome)) +
                    describeRegression(*table, plan.outcome) + "\n\n";
        if (const PointsTable* table = pointsOf(*model))
            text += plainText(pointsFigures(*table, plan, comparison.wording())) +
                    describePoints(*model, comparison.wording()) + "\n\n" +
                    (plan.outcome.isBinary() ? plainText(totalsFigures(*model)) + '\n' : QString());
    }
    for (const FigureTable& table : tables)
        if (!table.rows.empty())
            text += plainText(table) + '\n';
    for (const Breakdown& breakdown : analysis.breakdowns)
        text += breakdownText(breakdown, analysis);
    text += verdictOf(comparison, analysis.savings) + '\n';
    for (const TestLook& look : analysis.ledger.looks())
        text += describeLook(look, comparison.wording()) + '\n';
    return text;
}

} // namespace claimlens
