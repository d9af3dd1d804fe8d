#include "app/pages/models/scorecard_views.h"

#include "engine/core/text.h"
#include "engine/explain/fitted_models.h"
#include "engine/explain/predictor_effects.h"
#include "engine/present/points_tables.h"
#include "widgets/models/figure_drawing.h"
#include "widgets/models/scorecard_charts.h"
#include "widgets/tables/figure_view.h"

namespace claimlens {
namespace {

CaptionedChart chartOfTerm(const ChartedTerm& charted, const StudyPlan& plan, const Features& training) {
    const PointsTerm& term = charted.term;
    const Outcome& outcome = plan.outcome;
    const QString subject =
        outcome.isBinary() ? outcome.description : quoted(outcome.classNames[charted.label]);
    CaptionedChart chart{"The points that each value earns, whatever the other predictors are. " +
                         formatCount(pointsToDouble) + " points double the odds of " + subject + '.'};
    chart.choice = titleOfTerm(term, training.schema);
    if (!outcome.isBinary())
        chart.choice += ": " + outcome.classNames[charted.label];
    if (!term.isPair() && !term.sides.front().cuts.empty()) {
        chart.spec = pointsCurveChart(charted, training);
        return chart;
    }
    chart.spec = pointsBarsChart(charted, plan.preparation);
    chart.complete = pointsBarsChart(charted, plan.preparation, term.lineCount());
    chart.caption += " Beside each bar are its training rows, and the share of them with that outcome.";
    if (term.lineCount() > mostChartRows)
        chart.caption += " The " + formatCount(mostChartRows) + " largest are shown; Points has all.";
    return chart;
}

} // namespace

PointsView::PointsView(OpenStudy& study)
    : ModelView(study, "Points"), points_(new FigureView("Table of points")),
      totals_(new FigureView("From points to probability")) {
    setParts(makeRow({}), makeRow({{points_, 5}, {totals_, 1}}, 12));
    setFocusProxy(points_);
}

void PointsView::refresh() {
    compute([fitted = model(), fittedPlan = plan(),
             words = wording()](const Job&) { return pointsFigures(*pointsOf(*fitted), *fittedPlan, words); },
            [this](FigureTable figures) {
                points_->showTable(std::move(figures));
                totals_->showTable(totalsFigures(*model()));
                totals_->setVisible(!totals_->table().rows.empty());
                showBody(describePoints(*model(), wording()));
            });
}

Drawing PointsView::drawing() const {
    return drawingOf(points_->table());
}

std::vector<CaptionedChart> makePointsCharts(const ChartRequest& request) {
    constexpr std::size_t histogramRows = 10'000;
    const PointsTable& table = *pointsOf(*request.model);
    if (table.terms.empty())
        return {{"No predictor earns any points."}};
    const Features training = sampledTrainingFeatures(*request.plan, histogramRows, request.job);
    std::vector<CaptionedChart> charts;
    for (const PointsTerm& term : table.terms) {
        request.job.throwIfCancelled();
        for (std::size_t label = table.classCount - table.outputCount(); label < table.classCount; ++label)
            charts.push_back(
                chartOfTerm({table, term, static_cast<ClassIndex>(label), ChartedModel::of(*request.model)},
                            *request.plan, training));
    }
    return charts;
}

std::vector<CaptionedChart> makeBlendWeightCharts(const ChartRequest& request) {
    const Blend& blend = *formOf<Blend>(*request.model);
    const QString caption =
        blend.members().size() == 1
            ? "The blend has one member, so its probabilities are those of " +
                  blend.members().front().learner->title + '.'
            : request.wording.say(
                  "The blend averages its members' probabilities with these weights, which were "
                  "chosen on training {claims} that the members had not seen.");
    return {{caption, blendWeightsChart(blend)}};
}

} // namespace claimlens
