#include "app/pages/models/captioned_charts.h"

#include "engine/core/text.h"
#include "engine/explain/fitted_models.h"
#include "engine/explain/nearest_claims.h"
#include "engine/explain/permutation_importance.h"
#include "engine/explain/predictor_effects.h"
#include "engine/present/coefficient_tables.h"
#include "engine/study/judged_rows.h"
#include "widgets/models/contribution_charts.h"
#include "widgets/models/explanation_charts.h"
#include "widgets/models/model_charts.h"

namespace claimlens {
namespace {

constexpr std::size_t everyChartRow = std::numeric_limits<std::size_t>::max();

ChartedModel ownerOf(const ChartRequest& request) {
    return ChartedModel::of(*request.model);
}

/// A chart for the positive class or, with more classes, for each.
std::vector<CaptionedChart> forEachClass(const ChartRequest& request,
                                         const std::function<CaptionedChart(ClassIndex)>& make) {
    const Outcome& outcome = request.plan->outcome;
    std::vector<CaptionedChart> charts;
    for (ClassIndex label = outcome.isBinary() ? 1 : 0; label < static_cast<ClassIndex>(outcome.classCount());
         ++label) {
        request.job.throwIfCancelled();
        charts.push_back(make(label));
        charts.back().choice = outcome.classNames[label];
    }
    return charts;
}

QString whyUncalibrated(const ModelResult& model) {
    if (model.isScoreColumn())
        return "The column is taken as it stands.";
    if (formOf<Blend>(model))
        return "A blend averages its members' final probabilities, and is not calibrated again.";
    return coefficientsOf(model) ? "A regression's scores are probabilities already, and are not calibrated."
                                 : "These scores were not calibrated.";
}

} // namespace

std::vector<CaptionedChart> makeTuningCharts(const ChartRequest& request) {
    const FitNote measure = request.model->tuning.value_or(TuningCurve()).measure;
    return {{request.wording.say(
                 judgedOn(*request.plan) == JudgedOn::HeldBackRows
                     ? "%1 at each value that was tried, on training rows only. Validation "
                       "{claims} had no part in the choice."
                     : "%1 at each value that was tried, for the model that is fitted to all the {claims}.",
                 textOf(measure, request.wording)),
             tuningChart(*request.model, request.wording)}};
}

std::vector<CaptionedChart> makeCalibrationCharts(const ChartRequest& request) {
    const ModelResult& model = *request.model;
    if (!model.givesProbabilities)
        return {{"These scores are not probabilities. To make them so, keep some rows for training and turn "
                 "Calibration on in Setup."}};
    const QString caption =
        QString("The %1, grouped by probability. On the diagonal, the outcome happens as often as "
                "predicted. A lower Brier score%2 is better. %3")
            .arg(request.wording.counted(model.assessed.size(), judgedKind(*request.plan)),
                 request.plan->outcome.isBinary() ? "" : ", here over all classes,",
                 model.scorer.calibration.isIdentity() ? whyUncalibrated(model)
                                                       : "Calibration was fitted on training rows only.");
    return forEachClass(request, [&](ClassIndex label) {
        return CaptionedChart{caption, reliabilityChart(model, request.wording, label)};
    });
}

std::vector<CaptionedChart> makeDependenceCharts(const ChartRequest& request) {
    const StudyPlan& plan = *request.plan;
    const Feature& feature = plan.preparation.schema()[request.feature];
    const PartialDependence dependence = dependenceOf(plan, *request.model, request.feature, request.job);
    QString caption = QString("The model's average probability if %1 all had the same %2, with their other "
                              "values unchanged. It does not show a cause.")
                          .arg(counted(dependence.rowsAveraged, "training row"), quoted(feature.name));
    if (dependence.levels.size() < feature.levels.size())
        caption += " The " + formatCount(dependence.levels.size()) + " most frequent levels are shown.";
    return forEachClass(request, [&](ClassIndex label) {
        return CaptionedChart{
            caption, dependenceChart(dependence, feature.name, plan.outcome, label, ownerOf(request).ink)};
    });
}

std::vector<CaptionedChart> makeImportanceCharts(const ChartRequest& request) {
    const Importance importance = importanceOf(*request.plan, *request.model, request.job);
    if (!importance.auc)
        return {{"Importance cannot be measured, because the held-out rows all have the same outcome."}};
    if (importance.predictors.empty())
        return {{"No predictor varies among the training rows."}};
    QString caption = QString("How far the AUC falls from %1 when a predictor's values are shuffled. %2")
                          .arg(formatFixed(*importance.auc, 3), inWords(importance.rows, request.wording));
    if (importance.predictors.size() > mostChartRows)
        caption += QString(" The top %1 of %2 are shown; the CSV has all.")
                       .arg(formatCount(mostChartRows), formatCount(importance.predictors.size()));
    return {{.caption = caption,
             .spec = importanceChart(importance, ownerOf(request)),
             .complete = importanceChart(importance, ownerOf(request), everyChartRow)}};
}

std::vector<CaptionedChart> makeContributionCharts(const ChartRequest& request) {
    const StudyPlan& plan = *request.plan;
    const Wording& wording = request.wording;
    if (plan.preparation.schema().empty())
        return {{"No predictor varies among the training rows."}};
    std::vector<CaptionedChart> spreads;
    std::vector<CaptionedChart> charts = forEachClass(request, [&](ClassIndex label) {
        const ContributionSummary summary = summariseContributions(plan, *request.model, label, request.job);
        const auto claims = [&](std::size_t shown) {
            const QString all = wording.counted(summary.available, judgedKind(plan));
            return shown < summary.available ? "a sample of " + formatCount(shown) + " of the " + all
                                             : "all " + all;
        };
        spreads.push_back(
            {wording.say(
                 "Each dot is what a predictor adds to the score of one {claim}, for %1. A high value is "
                 "one above the median.",
                 claims(std::min(mostSpreadDots, summary.explained))),
             contributionSpreadChart(summary, ownerOf(request)), plan.outcome.classNames[label]});
        QString caption =
            wording.say("How far each predictor moves {a claim}'s score, up or down (its Shapley value), "
                        "averaged over %1.",
                        claims(summary.explained));
        if (summary.predictors.size() > mostChartRows)
            caption += QString(" The top %1 of %2 are shown; the CSV has all.")
                           .arg(formatCount(mostChartRows), formatCount(summary.predictors.size()));
        return CaptionedChart{.caption = caption,
                              .spec = contributionSizesChart(summary, ownerOf(request)),
                              .complete = contributionSizesChart(summary, ownerOf(request), everyChartRow)};
    });
    const auto choiceOf = [&](const QString& view, const CaptionedChart& chart) {
        return plan.outcome.isBinary() ? view : view + ": " + chart.choice;
    };
    for (CaptionedChart& chart : charts)
        chart.choice = choiceOf("On average", chart);
    for (CaptionedChart& chart : spreads) {
        chart.choice = choiceOf("One by one", chart);
        charts.push_back(std::move(chart));
    }
    return charts;
}

std::vector<CaptionedChart> makeTreeCountCharts(const ChartRequest& request) {
    const ErrorByTrees errors =
        formOf<TreeEnsemble>(*request.model)->errorByTrees(*request.plan->training, request.job);
    const QString basis = inWords(errors.rows, request.wording);
    if (errors.points.empty())
        return {{basis}};
    std::vector<CaptionedChart> charts;
    for (const ErrorMeasure measure : {ErrorMeasure::BrierScore, ErrorMeasure::ErrorRate, ErrorMeasure::Auc})
        charts.push_back({basis + " Once the curve is flat, more trees add little.",
                          errorByTreesChart(errors, measure, ownerOf(request)),
                          errorMeasureNames[static_cast<int>(measure)]});
    return charts;
}

std::vector<CaptionedChart> makeNeighbourErrorCharts(const ChartRequest& request) {
    const NearestRows& model = *formOf<NearestRows>(*request.model);
    const NeighbourErrors errors = neighbourErrorsOf(*request.plan, model, request.job);
    return {{request.wording.say(
                 "The share of {claims} whose likeliest class is wrong. A training row is its "
                 "own nearest neighbour, so training error flatters a small k. Tuning uses the AUC instead."),
             neighbourErrorChart(errors, model.k(), ownerOf(request))}};
}

std::vector<CaptionedChart> makeOddsRatioCharts(const ChartRequest& request) {
    const CoefficientTable& table = *coefficientsOf(*request.model);
    const Schema& schema = request.plan->preparation.schema();
    const Outcome& outcome = request.plan->outcome;
    std::vector<CaptionedChart> charts = forEachClass(request, [&](ClassIndex label) {
        ChartSpec complete = oddsRatioChart(table, schema, label, ownerOf(request), everyChartRow);
        const std::size_t terms = complete.y.categories.size();
        if (terms == 0)
            return CaptionedChart{"No term has an interval. " +
                                  textsOf(table.notes, request.wording).join(' ')};
        QString caption =
            QString("What the odds of %1 are multiplied by for each extra unit of a number, or for a level "
                    "compared with its reference level. From %2.")
                .arg(outcome.isBinary() ? outcome.description
                                        : quoted(outcome.classNames[label]) + " against " +
                                              quoted(outcome.classNames[table.referenceClass]),
                     counted(table.rows, "training row"));
        if (terms > mostChartRows)
            caption += QString(" The %2 most significant of %1 terms are shown; the CSV has all.")
                           .arg(formatCount(terms), formatCount(mostChartRows));
        if (std::ranges::any_of(table.coefficients, [](const Coefficient& each) { return !each.test; }))
            caption += " Terms without an interval are under Coefficients.";
        return CaptionedChart{
            caption, oddsRatioChart(table, schema, label, ownerOf(request)), {}, std::move(complete)};
    });
    if (!outcome.isBinary())
        charts.erase(charts.begin() + table.referenceClass);
    return charts;
}

} // namespace claimlens
