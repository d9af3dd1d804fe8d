#include "app/report/sections.h"

#include "engine/core/text.h"
#include "engine/decide/business_costs.h"
#include "engine/present/decision_tables.h"
#include "engine/present/decision_words.h"
#include "engine/present/metric_words.h"
#include "engine/present/test_set_tables.h"
#include "engine/present/test_set_words.h"
#include "engine/present/verdict.h"
#include "engine/study/claim_list.h"
#include "engine/study/first_drawn.h"
#include "engine/study/judged_rows.h"
#include "engine/study/judgement.h"
#include "widgets/charts/chart_view.h"
#include "widgets/decision/decision_charts.h"
#include "widgets/decision/test_look_charts.h"

namespace claimlens::report {
namespace {

Chart chartOf(const Draft& draft, DecisionChart kind, const QString& caption, std::size_t positive = 1) {
    draft.job.throwIfCancelled();
    const Comparison& all = draft.comparison;
    const QString& leader = all.results().models[draft.leadingModel()]->name;
    const QStringList names = modelsDrawnAtFirst(all, leader);
    StudyResults drawn = all.results();
    std::erase_if(drawn.models,
                  [&](const ModelResultPointer& model) { return !names.contains(model->name); });
    ChartSpec spec = decisionChart(kind, all.among(drawn), {positive, drawn.indexOf(leader)});
    // The rest names the outcome and the claims, as the report already has.
    spec.title = spec.title.section(':', 0, 0);
    return {drawingOf(spec), caption};
}

Highlights highlightsOf(const Comparison& comparison, std::size_t model) {
    const Standing& best = comparison.standings()[model];
    if (comparison.wording().countsErrors)
        return {{{"Model", best.model->title},
                 {"Accuracy", formatPercent(best.assessment.confusion.accuracy())},
                 {"Error rate", formatPercent(best.assessment.costPerClaim())},
                 {"AUC", formatAuc(best.model->assessed.overallAuc())}}};
    return {
        {{"Model", best.model->title},
         {"Saving over " + referenceName(comparison), comparison.wording().money(comparison.savingOf(model))},
         {"Accuracy", formatPercent(best.assessment.confusion.accuracy())}}};
}

/// Training can be cancelled between models, or still be under way.
QString describeUntrained(const StudyResults& results) {
    QStringList titles;
    for (const Learner* learner : results.plan->settings.chosenLearners())
        if (std::ranges::none_of(results.models,
                                 [&](const auto& model) { return model->name == learner->name; }))
            titles << learner->title;
    return titles.isEmpty() ? QString()
                            : "Training did not finish, so this report leaves out " + listed(titles) + '.';
}

FigureTable lossFigures(const Comparison& comparison) {
    const Outcome& outcome = comparison.plan().outcome;
    FigureTable table{"What each decision costs (a profit is negative)",
                      QStringList("Actual \\ Decided") + decisionNames(outcome, comparison.wording())};
    for (qsizetype actual = 0; actual < outcome.classNames.size(); ++actual) {
        FigureRow& row = table.rows.emplace_back(FigureRow{{{outcome.classNames[actual]}}});
        for (std::size_t decided = 0; decided < outcome.classCount(); ++decided)
            row.cells.push_back(
                {textWithCurrency(comparison.losses().incurred.at(actual, decided), comparison.wording())});
    }
    return table;
}

Facts ruleFacts(const Comparison& comparison) {
    const Wording& wording = comparison.wording();
    if (!comparison.isBinary())
        return {{{"Rule", capitalised(describeOrigin(comparison)) + '.'}}};
    const DecisionSettings& settings = comparison.settings();
    const bool isFormula = settings.origin == ThresholdOrigin::Formula;
    const bool isByClaim = isFormula && comparison.losses().steering.varies();
    Facts rule{{{"Rule", wording.say("{A claim} is {reviewed} when its score is at or above %1 threshold%2.",
                                     isByClaim ? "its own" : "the",
                                     settings.capacity ? ", as far as the capacity allows" : "")},
                {"Origin", describeThreshold(comparison)}}};
    if (isFormula)
        rule.facts.push_back({isByClaim ? wording.say("For an average {claim}") : "Working",
                              thresholdWorking(comparison.losses().typical, wording)});
    if (comparison.losses().steering != comparison.losses().incurred)
        rule.facts.push_back({"Known afterwards",
                              "A cost depends on a column that is known only afterwards. Decisions use "
                              "its average in training, and the results use its real amounts."});
    if (settings.capacity)
        rule.facts.push_back({"Capacity", describeCapacity(comparison)});
    return rule;
}

constexpr double matrixHeightInCentimetres = 5.2;

void addMatrices(Draft& draft) {
    const Comparison& comparison = draft.comparison;
    if (!comparison.isBinary()) {
        for (const Standing& standing : comparison.standings())
            draft.addTable(confusionTable(standing.model->title + " on " + countedJudged(comparison),
                                          standing.assessment.confusion, draft.plan().outcome.classNames,
                                          comparison.wording()));
        return;
    }
    constexpr std::ptrdiff_t panelsInARow = 4;
    const MatrixSet all = matricesOf(comparison);
    for (auto first = all.panels.begin(); first != all.panels.end();) {
        const auto last = first + std::min(panelsInARow, all.panels.end() - first);
        draft.addCharts({{drawingOf(MatrixSet{all.actualNames,
                                              all.decidedNames,
                                              {std::exchange(first, last), last},
                                              all.wording,
                                              MatrixFigures::Totals}),
                          "The " + countedJudged(comparison) + ", by what they were and what was predicted.",
                          matrixHeightInCentimetres}});
    }
}

void addLookInFull(Draft& draft, const TestLook& look) {
    const Wording& wording = draft.comparison.wording();
    const bool isBinary = look.confusion.classCount() == 2;
    std::vector<Chart> charts;
    if (const ChartSpec roc = rocChartOf(look, wording); !roc.series.empty())
        charts.push_back({drawingOf(roc), "A marker is where the model stands."});
    if (isBinary)
        charts.push_back({drawingOf(matricesOf(look, wording)),
                          wording.say("The test {claims}, by what they were and what was predicted.")});
    draft.addCharts(charts);
    if (!isBinary)
        draft.addTable(confusionTable(look.modelTitle + " on the test set", look.confusion,
                                      classNamesOf(look), wording));
    draft.addTable(ratesTable(look, wording));
}

} // namespace

QStringList caveatsOnModels(const Draft& draft) {
    QStringList caveats{describeUntrained(draft.comparison.results())};
    if (draft.plan().settings != draft.study.settings)
        caveats.prepend(
            "The study's settings have changed since these models were trained. This report describes "
            "the models as they were trained.");
    caveats.removeAll(QString());
    return caveats;
}

void addNotes(Draft& draft) {
    if (draft.study.notes.trimmed().isEmpty())
        return;
    draft.addHeading("Notes");
    for (const QString& line : draft.study.notes.split('\n'))
        draft.addText(line.trimmed());
}

void addSummary(Draft& draft, std::span<const SavingIntervals> savings) {
    const Comparison& comparison = draft.comparison;
    draft.addHeading("Verdict");
    draft.addText(verdictOf(comparison, savings), Paragraph::Style::Verdict);
    const Standing& leading = comparison.standings()[draft.leadingModel()];
    if (draft.study.chosenIndex() && !hasManagerPage(draft))
        draft.addText(leading.model->title + " is the chosen model, and the figures below are its own.");
    if (leading.rule && !tooRareClass(leading.model->assessed) && !hasManagerPage(draft))
        draft.blocks.emplace_back(highlightsOf(comparison, draft.leadingModel()));
    draft.addText(caveatsOnModels(draft).join(' '));
    draft.addTable(standingsTable(comparison));
    const QString roc = "Higher and further left is better. A marker is where a model stands.";
    if (comparison.isBinary()) {
        draft.addCharts(
            {chartOf(draft, DecisionChart::Roc, roc),
             chartOf(draft, DecisionChart::Cost,
                     comparison.wording().say(
                         "Lower is better. A solid marker is where a model stands, and a hollow one "
                         "is at the threshold that was {cheapest|best} in training."))});
        return;
    }
    std::vector<Chart> charts;
    const QStringList& classes = draft.plan().outcome.classNames;
    for (qsizetype positive = 0; positive < classes.size(); ++positive)
        charts.push_back(
            chartOf(draft, DecisionChart::Roc, classes[positive] + " against the rest. " + roc, positive));
    draft.addCharts(charts);
}

void addDecision(Draft& draft) {
    const Wording& wording = draft.comparison.wording();
    draft.addHeading(wording.say("{Costs and decisions|Predictions}"));
    draft.blocks.emplace_back(ruleFacts(draft.comparison));
    if (!wording.countsErrors)
        draft.addTable(lossFigures(draft.comparison));
    addMatrices(draft);
    draft.addText(describeReach(draft.comparison));
    draft.addTable(ratesTable(draft.comparison));
    if (wording.countsErrors && draft.comparison.isBinary())
        draft.addCharts(
            {chartOf(draft, DecisionChart::Rates, "A higher threshold trades sensitivity for specificity."),
             chartOf(draft, DecisionChart::Scores, "The less the classes overlap, the better.")});
}

void addComparison(Draft& draft, const SizeRanking* sizes, std::span<const SavingIntervals> savings) {
    draft.addHeading("How sure the comparison is");
    // A doubt may be that these claims did play a part.
    if (judge(draft.comparison).doubts.empty())
        draft.addText(draft.comparison.wording().say(
            judgedOn(draft.plan()) == JudgedOn::OtherFolds
                ? "Each {claim} is scored by models that were prepared, tuned and calibrated without its "
                  "fold. The intervals take those scores as given, and leave out how the models vary between "
                  "folds."
                : "Every model is judged on the same validation {claims}, which "
                  "played no part in preparing, tuning or calibrating it."));
    draft.addText(describeResampling(draft.comparison));
    draft.addTable(
        baselinesTable(draft.comparison, sizes, savings,
                       hasManagerPage(draft) ? std::optional(draft.leadingModel()) : std::nullopt));
    draft.addTable(aucTestsTable(draft.comparison.results(), draft.job));
    if (draft.comparison.isBinary())
        draft.addCharts({chartOf(draft, DecisionChart::Precision,
                                 draft.comparison.wording().say(
                                     "How many {reviews} {pay off|are right}, as more are made.")),
                         chartOf(draft, DecisionChart::Gain,
                                 draft.comparison.wording().say(
                                     "Positive {claims} found, from the highest score down."))});
}

void addTestSet(Draft& draft) {
    const TestLedger& ledger = draft.study.ledger;
    const std::size_t sealed = draft.plan().split.test.size();
    draft.addHeading("The test set");
    if (ledger.looks().empty()) {
        draft.addText(sealed == 0
                          ? draft.comparison.wording().say("This split sets no {claims} aside for a test.")
                          : "The test set of " + draft.comparison.wording().counted(sealed) +
                                " is still sealed: no model has been scored on it.");
        return;
    }
    draft.addText(describeLook(ledger.looks().back(), draft.comparison.wording()) + ' ' + caveatOf(ledger));
    draft.addTable(looksTable(ledger, draft.comparison.wording()));
    QStringList rules;
    for (const TestLook& look : ledger.looks())
        rules << QString("Look %1: %2.").arg(QString::number(rules.size() + 1), look.rule);
    draft.addText(rules.join(' '), Paragraph::Style::Note);
    addLookInFull(draft, ledger.looks().back());
}

void addReviewList(Draft& draft) {
    constexpr std::size_t mostClaims = 20;
    constexpr std::size_t mostColumns = 50;
    const Comparison& comparison = draft.comparison;
    const Table list = listClaims(comparison, draft.leadingModel(),
                                  comparison.isBinary() ? ClaimFilter::flagged() : ClaimFilter(), draft.job)
                           .table;
    const std::size_t columns = std::min(mostColumns, list.columnCount());
    FigureTable table{comparison.wording().say("{Claims} by {expected saving|margin}"),
                      list.names().first(static_cast<qsizetype>(columns))};
    for (std::size_t row = 0; row < std::min(mostClaims, list.rowCount()); ++row) {
        FigureRow& figures = table.rows.emplace_back();
        for (std::size_t index = 0; index < columns; ++index) {
            const Column& column = list.column(index);
            const bool isRounded = index == ClaimList::probabilityColumn || index == ClaimList::savingColumn;
            figures.cells.push_back({isRounded && !column.isMissing(row) ? formatNumber(column.numbers()[row])
                                                                         : column.text(row)});
        }
    }
    draft.addHeading(comparison.wording().say(
        comparison.wording().countsErrors ? "The surest predictions" : "The top of the {review} list"));
    draft.addText(QString("The first %1 of the %2 that %3 lists, with %4 of the list's %5.")
                      .arg(formatCount(table.rows.size()),
                           comparison.wording().counted(list.rowCount(), judgedKind(draft.plan())),
                           comparison.standings()[draft.leadingModel()].model->title, formatCount(columns),
                           counted(list.columnCount(), "column")));
    draft.addTable(table);
}

} // namespace claimlens::report
