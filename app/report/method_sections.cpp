#include "app/report/sections.h"

#include "engine/core/text.h"
#include "engine/core/version.h"
#include "engine/explain/telling_words.h"
#include "engine/models/learners.h"
#include "engine/present/coefficient_tables.h"
#include "engine/present/leak_notes.h"
#include "engine/present/outcome_words.h"
#include "engine/present/plan_summary.h"
#include "engine/present/points_tables.h"
#include "engine/present/step_words.h"
#include "engine/present/verdict.h"
#include "engine/present/word_tables.h"
#include "widgets/charts/chart_view.h"
#include "widgets/models/model_charts.h"

#include <QFileInfo>

namespace claimlens::report {
namespace {

/// Findings quote cells, so they are only counted unless claims may be shown.
QString describeReading(const ImportReport& reading, ClaimData claimData) {
    QStringList warnings;
    for (const ImportNote& finding : reading.findings)
        if (finding.isWarning())
            warnings << inWords(finding, {});
    if (claimData == ClaimData::LeftOut && !warnings.isEmpty())
        warnings = {"Reading gave " + counted(warnings.size(), "warning") + ", which the Data page lists."};
    return (QStringList(describeFormat(reading) + '.') + warnings).join(' ');
}

QString labelOfValue(const SettingSpec& spec, const Settings& settings) {
    const auto choice = std::ranges::find(spec.choices, settings.text(spec), &SettingChoice::value);
    return choice == spec.choices.end() ? settings.text(spec) : choice->label;
}

void addCoefficients(Draft& draft, const CoefficientTable& coefficients) {
    constexpr std::size_t mostTerms = 120;
    if (!mayNameLevels(draft)) {
        draft.addText(
            "Coefficients are left out: rare levels are not pooled, so a term could name a single row.",
            Paragraph::Style::Note);
        return;
    }
    FigureTable table = coefficientFigures(coefficients, draft.plan().outcome);
    if (table.rows.size() > mostTerms) {
        table.title +=
            QString(" (the first %1 of %2)").arg(formatCount(mostTerms), formatCount(table.rows.size()));
        table.rows.resize(mostTerms);
    }
    draft.addTable(table);
    draft.addText(describeRegression(coefficients, draft.plan().outcome), Paragraph::Style::Note);
}

SettingSpecs settingsInEffect(const StudyPlan& plan) {
    const SettingSpecs ofThisSplit = splitSpecs(plan.settings.values.choice<SplitMethod>(splitMethodSetting));
    SettingSpecs idle = splitSpecs();
    std::erase_if(idle, [&](const SettingSpec* spec) { return std::ranges::count(ofThisSplit, spec) > 0; });
    for (const Learner& learner : learners())
        if (plan.settings.skippedModels.contains(learner.name))
            std::ranges::copy(learner.settings, std::back_inserter(idle));
    for (const Learner* learner : plan.settings.chosenLearners())
        for (const SettingSpec* borrowed : learner->borrowedSettings)
            std::erase(idle, borrowed);
    SettingSpecs specs = studySpecs();
    std::erase_if(specs, [&](const SettingSpec* spec) {
        return std::ranges::count(idle, spec) > 0 || plan.settings.values.text(*spec).isEmpty();
    });
    return specs;
}

} // namespace

bool mayNameLevels(const Draft& draft) {
    return draft.claimData == ClaimData::Included ||
           PreparationOptions::from(draft.plan().settings.values).rareBelow > 1;
}

void addPoints(Draft& draft, const ModelResult& model) {
    if (!mayNameLevels(draft)) {
        draft.addText("Points are left out: rare levels are not pooled, so a line could name a single row.",
                      Paragraph::Style::Note);
        return;
    }
    const Wording& wording = draft.comparison.wording();
    draft.addTable(pointsFigures(*pointsOf(model), draft.plan(), wording));
    draft.addText(describePoints(model, wording), Paragraph::Style::Note);
    draft.addTable(totalsFigures(model));
}

void addData(Draft& draft) {
    const StudyData& data = draft.study.data;
    const StudyPlan& plan = draft.plan();
    QString source = data.name();
    if (data.second)
        source += " and " + QFileInfo(data.second->source.path).fileName();
    std::vector<Fact> facts{
        {draft.comparison.wording().say("{Claims}"), QString("%1: %2 and %3.")
                                                         .arg(source, counted(data.table.rowCount(), "row"),
                                                              counted(data.table.columnCount(), "column"))}};
    if (!data.source.path.isEmpty())
        facts.push_back({"Reading", describeReading(data.source.report, draft.claimData)});
    if (data.second)
        facts.push_back({"Second file", describeReading(data.second->source.report, draft.claimData)});
    for (std::size_t index = 0; index < plan.shaping.effects.size(); ++index) {
        const Step& step = plan.settings.steps[index];
        const Wording& wording = draft.comparison.wording();
        if (step.isOn)
            facts.push_back({"Step " + formatCount(index + 1),
                             describeStep(step, wording) + ": " +
                                 describeEffect(step, plan.shaping.effects[index], wording) + '.'});
    }
    facts.push_back({"Outcome", plan.outcome.description + ". " + describeOutcome(plan.outcome)});
    facts.push_back(
        {"Split", labelOfValue(splitMethodSetting, plan.settings.values) + ". " + describeSplit(plan)});
    if (plan.training) {
        QStringList used;
        for (const PredictorSource& predictor : plan.predictors)
            used << predictor.name();
        const QStringList leaks = describeLeaks(plan);
        facts.insert(facts.end(),
                     {{"Columns", describePredictors(plan)},
                      {"Predictors", listed(used, 60) + '.'},
                      {"Leak check", leaks.isEmpty() ? "No column gives the outcome away." : leaks.join(' ')},
                      {"Preparation", describePreparation(plan)}});
    }
    draft.addHeading("Data, split and preparation");
    draft.blocks.emplace_back(Facts{std::move(facts)});
}

void addModels(Draft& draft) {
    const std::vector<ModelResultPointer>& models = draft.comparison.results().models;
    const Wording& wording = draft.comparison.wording();
    Facts fitted;
    std::vector<Chart> charts;
    for (const ModelResultPointer& model : models) {
        QStringList sentences{textOf(model->summary, wording) + '.'};
        if (model->nestedAuc)
            sentences << "Nested cross-validated AUC " + formatAuc(model->nestedAuc, model->nestedInterval) +
                             '.';
        if (mayNameLevels(draft))
            sentences << textsOf(model->notes, wording);
        fitted.facts.push_back({model->title, sentences.join(' ')});
        if (const ChartSpec tuning = tuningChart(*model, wording); !tuning.series.empty())
            charts.push_back(
                {drawingOf(tuning), "Tuned on training rows alone. The marker is the choice.", 5.4});
    }
    if (const ChartSpec reliability = reliabilityChart(*models[draft.leadingModel()], wording);
        !reliability.series.empty())
        charts.push_back({drawingOf(reliability), "On the diagonal, a probability means what it says.", 5.4});
    draft.addHeading("Models and tuning");
    draft.blocks.emplace_back(std::move(fitted));
    draft.addCharts(charts);
    for (const ModelResultPointer& model : models)
        if (const CoefficientTable* coefficients = coefficientsOf(*model))
            addCoefficients(draft, *coefficients);
    // A manager's report has the chosen model's points on its second page, and no other's.
    for (const ModelResultPointer& model : models)
        if (pointsOf(*model) && !hasManagerPage(draft))
            addPoints(draft, *model);
    if (readsText(draft.plan())) {
        draft.addTable(wordsTable(draft.plan(), draft.plan().outcome.isBinary() ? 15 : 5));
        draft.addText(describeWordsTable(wording), Paragraph::Style::Note);
    }
}

void addRecord(Draft& draft) {
    const Settings& values = draft.plan().settings.values;
    FigureTable table{"Settings", {"Setting", "Key", "Value"}};
    for (const SettingSpec* spec : settingsInEffect(draft.plan()))
        table.rows.push_back({{{spec->label}, {spec->key}, {labelOfValue(*spec, values)}}});
    draft.addHeading("For the record");
    draft.addText(
        QString("Written by ClaimLens %1. The seed is %2: the same data, settings and seed give the "
                "same figures. %3")
            .arg(programVersion(), values.text(seedSetting),
                 draft.claimData == ClaimData::Included
                     ? draft.comparison.wording().say("This report shows single {claims}.")
                     : draft.comparison.wording().say("This report shows no single {claim}.")));
    draft.addTable(table);
}

} // namespace claimlens::report
