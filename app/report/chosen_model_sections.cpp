#include "app/report/sections.h"

#include "engine/core/text.h"
#include "engine/explain/fitted_models.h"
#include "engine/models/forms/pruned_tree.h"
#include "engine/present/coefficient_tables.h"
#include "engine/present/decision_tables.h"
#include "engine/present/disparity_words.h"
#include "engine/present/points_tables.h"
#include "engine/present/tree_tables.h"
#include "engine/present/verdict.h"
#include "widgets/charts/chart_drawing.h"
#include "widgets/models/explanation_charts.h"

namespace claimlens::report {
namespace {

constexpr std::size_t mostRowsOfAModel = 40;

void addFirstRows(Draft& draft, FigureTable table) {
    if (table.rows.size() > mostRowsOfAModel) {
        table.title += QString(" (the first %1 of %2)")
                           .arg(formatCount(mostRowsOfAModel), formatCount(table.rows.size()));
        table.rows.resize(mostRowsOfAModel);
    }
    draft.addTable(table);
}

/// Returns whether the model has rules.
bool addRules(Draft& draft, const ModelResult& model) {
    const auto* tree = formOf<PrunedTree>(model);
    if (!tree)
        return false;
    if (mayNameLevels(draft))
        addFirstRows(draft, leafFigures(tree->tree(), draft.plan().preparation.schema(),
                                        draft.plan().outcome.classNames, draft.comparison.wording()));
    else
        draft.addText("Rules are left out: rare levels are not pooled, so one could name a single row.",
                      Paragraph::Style::Note);
    return true;
}

/// A group of a few claims would show those claims' own values and outcomes.
void dropSmallGroups(const Draft& draft, std::vector<GroupResult>& groups) {
    constexpr std::size_t fewestShown = 5;
    if (draft.claimData == ClaimData::LeftOut)
        std::erase_if(groups, [](const GroupResult& group) {
            return group.assessment.confusion.total() < fewestShown;
        });
}

/// The leading model beside the same learner's in the runs that are ticked with it.
void addOtherRuns(Draft& draft, const Grouping& grouping) {
    const Study& study = draft.study;
    if (study.runs.ticks.empty())
        return;
    const Overlay overlay = overlayOf(study.runs);
    const auto own = overlay.indexOf({study.runs.current, study.results.models[draft.leadingModel()]->name});
    const std::vector<std::size_t> models = counterpartsOf(overlay, own.value_or(0));
    if (models.size() < 2)
        return;
    const Comparison shown = draft.comparison.among(overlay.results);
    std::vector<RunDisparity> runs = RunDisparity::of(shown, overlay, models, grouping);
    for (RunDisparity& run : runs) {
        dropSmallGroups(draft, run.disparity.groups);
        run.disparity = Disparity::of(run.disparity.groups);
    }
    QStringList names;
    for (const std::size_t model : models)
        names << QString("Run %1: %2.")
                     .arg(QString::number(overlay.sources[model].run), overlay.results.models[model]->title);
    FigureTable table = disparityTable(grouping.column, runs, shown.wording());
    table.title = "The same, run by run";
    addFirstRows(draft, table);
    draft.addText(names.join(' ') + ' ' + describeRunSavings(runs, shown.wording()), Paragraph::Style::Note);
}

void addBreakdown(Draft& draft, const Grouping& grouping) {
    const Wording& wording = draft.comparison.wording();
    const ModelResult& model = *draft.comparison.standings()[draft.leadingModel()].model;
    std::vector<GroupResult> groups = breakDown(draft.comparison, draft.leadingModel(), grouping);
    const std::size_t groupCount = groups.size();
    dropSmallGroups(draft, groups);
    const StandIns standIns = StandIns::of(draft.plan(), grouping, draft.job);
    draft.addText(wording.say("How %1 treats the %2.", model.title, countedJudged(draft.comparison)));
    if (draft.comparison.isBinary() && !groups.empty()) {
        const Disparity disparity = Disparity::of(groups);
        draft.addText(describeDisparity(disparity, wording), Paragraph::Style::Verdict);
        addFirstRows(draft, disparityTable(grouping.column, disparity, wording));
        draft.addText(explainDisparity(disparity, wording), Paragraph::Style::Note);
        addOtherRuns(draft, grouping);
    }
    FigureTable counts = breakdownTable(grouping.column, groups, wording);
    // Without the cost of each claim, which the total gives, it fits the page in one part.
    counts.header.removeLast();
    for (FigureRow& row : counts.rows)
        row.cells.pop_back();
    addFirstRows(draft, counts);
    if (groups.size() < groupCount)
        draft.addText(wording.say("Left out, so as to show no single {claim}: %1.",
                                  counted(groupCount - groups.size(), "very small group")),
                      Paragraph::Style::Note);
    draft.addText(describeStandIns(grouping.column, standIns));
    addFirstRows(draft, standInsTable(grouping.column, standIns));
}

} // namespace

void addChosenModel(Draft& draft) {
    const Comparison& comparison = draft.comparison;
    const Wording& wording = comparison.wording();
    const Standing& standing = comparison.standings()[draft.leadingModel()];
    const ModelResult& model = *standing.model;
    const bool hasOwnThresholds = !standing.rule || !standing.rule->threshold;
    draft.addHeading("How " + model.title + " decides");
    draft.addText(
        wording
            .say("%1: %2. {A claim} is flagged when %3. %4", model.title, textOf(model.summary, wording),
                 hasOwnThresholds
                     ? wording.say("{a review} is expected to pay, given its probability and its own amounts")
                     : "its score reaches the threshold (" + thresholdText(standing, wording) + ')',
                 describeCapacity(comparison))
            .trimmed());
    if (addRules(draft, model) || model.isScoreColumn())
        return;
    if (pointsOf(model)) {
        addPoints(draft, model);
        return;
    }
    const CoefficientTable* coefficients = coefficientsOf(model);
    if (!coefficients) {
        draft.addText(
            wording.say("It has no short list of rules or points. Its main drivers are on the first "
                        "page, and the program explains its score for any one {claim}."));
        return;
    }
    constexpr std::size_t mostTerms = 14;
    const ChartSpec odds = oddsRatioChart(*coefficients, draft.plan().preparation.schema(), 1,
                                          ChartedModel::of(model), mostTerms);
    if (mayNameLevels(draft) && !odds.y.categories.isEmpty())
        draft.addCharts({{drawingOf(odds), "The terms with the strongest evidence. Right of the line, a term "
                                           "makes the outcome more likely: it multiplies the odds by "
                                           "this much. The appendix has the coefficients."}});
}

void addBreakdowns(Draft& draft) {
    if (!draft.comparison.standings()[draft.leadingModel()].rule)
        return;
    for (const Grouping& grouping : draft.comparison.settings().breakdowns()) {
        draft.addHeading("Groups: " + grouping.column);
        try {
            addBreakdown(draft, grouping);
        } catch (const DataError& error) {
            // The column has gone, or is of another type, since it was chosen.
            draft.addText(error.message(draft.comparison.wording()));
        }
    }
}

} // namespace claimlens::report
