#include "widgets/decision/decision_charts.h"

#include "engine/core/text.h"
#include "engine/evaluate/score_histogram.h"
#include "engine/present/decision_words.h"
#include "engine/present/metric_words.h"
#include "engine/present/verdict.h"
#include "widgets/decision/cost_chart.h"
#include "widgets/decision/team_chart.h"

namespace claimlens {
namespace {

/// A little beyond 0 and 1, so that a curve along an edge shows whole.
constexpr Range unitRange{-0.005, 1.005};

QPointF pointOf(const BinaryCounts& counts, Metric x, Metric y) {
    return {valueOf(x, counts).value_or(missingNumber), valueOf(y, counts).value_or(missingNumber)};
}

QString subjectOf(const Comparison& comparison, const ChartFocus& focus) {
    const Outcome& outcome = comparison.plan().outcome;
    const QString positive =
        comparison.isBinary()
            ? outcome.description
            : outcome.classNames[static_cast<qsizetype>(focus.positive)] + " against the rest";
    return positive + ", " + countedJudged(comparison);
}

/// One rate against another as the threshold falls, for each model.
ChartSpec rateChart(const Comparison& comparison, const ChartFocus& focus, Metric x, Metric y) {
    ChartSpec spec{{}, rateAxis(labelOf(x)), rateAxis(labelOf(y))};
    spec.isSquare = true;
    for (const Standing& standing : comparison.standings()) {
        const ModelResult& model = *standing.model;
        const Ranking& ranking = model.assessed.ranking(focus.positive);
        Series series{.name = model.title,
                      .ink = Ink::ofModel(model.series),
                      .detailName = "Threshold",
                      .key = model.name};
        for (const RowIndex vertex : model.assessed.outline(focus.positive)) {
            const QPointF point = pointOf(ranking.countsAt(vertex), x, y);
            if (std::isnan(point.x()) || std::isnan(point.y()))
                continue;
            series.add(point.x(), point.y());
            series.details.push_back(ranking.thresholdOf(vertex));
        }
        if (standing.rule)
            spec.markers.push_back(
                {.at = pointOf(standing.assessment.confusion.counts(focus.positive), x, y),
                 .ink = series.ink,
                 .track = comparison.isBinary() ? std::optional(spec.series.size()) : std::nullopt,
                 .meaning = "Operating point"});
        spec.series.push_back(std::move(series));
    }
    return spec;
}

/// Through the cheapest model's point, joining all points that cost the same. Where costs vary by claim, no
/// line does.
std::optional<Guide> equalCostLine(const Comparison& comparison) {
    const auto cheapest = comparison.cheapest();
    const auto ratio = comparison.losses().costRatio();
    if (!cheapest || !ratio || comparison.losses().incurred.varies())
        return std::nullopt;
    const BinaryCounts counts = comparison.standings()[*cheapest].assessment.confusion.counts();
    const QPointF at = pointOf(counts, Metric::FalsePositiveRate, Metric::Sensitivity);
    const QPointF step(*ratio * static_cast<double>(counts.tp + counts.fn),
                       static_cast<double>(counts.fp + counts.tn));
    // Named in the legend, since a label on the line would cover the curves that it touches.
    return Guide{.from = at,
                 .through = at + step / step.manhattanLength(),
                 .ink = Ink::text(),
                 .meaning = comparison.wording().say("{Equal cost|Same accuracy}"),
                 .key = equalCostKey};
}

ChartSpec rocChart(const Comparison& comparison, const ChartFocus& focus) {
    ChartSpec spec = rateChart(comparison, focus, Metric::FalsePositiveRate, Metric::Sensitivity);
    spec.title = "ROC curves: " + subjectOf(comparison, focus);
    spec.x.label = "False-positive rate (1 − specificity)";
    spec.legend = Qt::AlignRight | Qt::AlignBottom;
    for (std::size_t model = 0; model < spec.series.size(); ++model) {
        const auto& estimate = comparison.standings()[model].model->assessed.auc(focus.positive);
        spec.series[model].remark =
            "AUC " + formatAuc(estimate ? std::optional(estimate->auc) : std::nullopt);
    }
    spec.guides.push_back(Guide::diagonal("Chance"));
    if (const auto line = equalCostLine(comparison))
        spec.guides.push_back(*line);
    return spec;
}

ChartSpec precisionChart(const Comparison& comparison, const ChartFocus& focus) {
    ChartSpec spec = rateChart(comparison, focus, Metric::Sensitivity, Metric::Precision);
    spec.title = "Precision against recall: " + subjectOf(comparison, focus);
    spec.x.label = "Recall (sensitivity)";
    const Ranking& ranking = comparison.results().models.front()->assessed.ranking(focus.positive);
    spec.guides.push_back(Guide::horizontal(static_cast<double>(ranking.positiveCount()) /
                                                static_cast<double>(ranking.claimCount()),
                                            Ink::muted(), "Chance"));
    return spec;
}

ChartSpec gainChart(const Comparison& comparison, const ChartFocus& focus) {
    ChartSpec spec = rateChart(comparison, focus, Metric::FlagRate, Metric::Sensitivity);
    spec.title = "Cumulative gain: " + subjectOf(comparison, focus);
    spec.x.label = comparison.wording().say("Share of {claims} {reviewed}");
    spec.y.label = "Share of positives caught";
    spec.legend = Qt::AlignRight | Qt::AlignBottom;
    spec.guides.push_back(Guide::diagonal("Chance"));
    if (const auto capacity = comparison.capacity()) {
        const auto claims = static_cast<double>(comparison.claimCount());
        spec.guides.push_back(
            Guide::vertical(static_cast<double>(*capacity) / claims, Ink::text(), "Capacity"));
    }
    return spec;
}

/// Where the model's flags end.
void addThresholdGuide(ChartSpec& spec, const Standing& standing) {
    if (const auto cutOff = standing.capacityCutOff())
        spec.guides.push_back(
            Guide::vertical(*cutOff, Ink::text(), "Capacity is full at " + formatThreshold(*cutOff)));
    else if (standing.rule && standing.rule->threshold && std::isfinite(*standing.rule->threshold))
        spec.guides.push_back(
            Guide::vertical(*standing.rule->threshold, Ink::text(), "Threshold " + thresholdText(standing)));
}

/// A rate keeps a vertex's value from that vertex's score down to the next, so the curve is a staircase.
Series rateByThreshold(const ModelResult& model, std::size_t positive, Metric metric) {
    const Ranking& ranking = model.assessed.ranking(positive);
    const Rows& vertices = model.assessed.outline(positive);
    const Range scores = model.givesProbabilities
                             ? Range{0, 1}
                             : Range{ranking.thresholdOf(ranking.vertexCount() - 1), ranking.thresholdOf(1)};
    Series series{.name = labelOf(metric)};
    for (const RowIndex vertex : vertices) {
        const double rate = valueOf(metric, ranking.countsAt(vertex)).value_or(missingNumber);
        series.add(vertex == 0 ? scores.high : ranking.thresholdOf(vertex), rate);
        series.add(vertex + 1 == ranking.vertexCount() ? scores.low : ranking.thresholdOf(vertex + 1), rate);
    }
    return series;
}

ChartSpec ratesChart(const Comparison& comparison, const ChartFocus& focus) {
    const Standing& standing = comparison.standings()[focus.model];
    const ModelResult& model = *standing.model;
    ChartSpec spec{model.title + "'s sensitivity and specificity: " + subjectOf(comparison, focus),
                   {"Threshold", model.givesProbabilities ? std::optional(unitRange) : std::nullopt},
                   rateAxis("Share of the class that is predicted rightly")};
    spec.legend = Qt::AlignTop;
    for (const Metric metric : {Metric::Sensitivity, Metric::Specificity}) {
        Series& series = spec.series.emplace_back(rateByThreshold(model, focus.positive, metric));
        const bool isOfPositives = metric == Metric::Sensitivity;
        series.ink = Ink::ofClass(isOfPositives ? 1 : 0);
        series.line = isOfPositives ? Qt::SolidLine : Qt::DashLine;
    }
    addThresholdGuide(spec, standing);
    return spec;
}

ChartSpec scoresChart(const Comparison& comparison, const ChartFocus& focus) {
    const Standing& standing = comparison.standings()[focus.model];
    const ModelResult& model = *standing.model;
    const QString positive = comparison.plan().outcome.classNames[static_cast<qsizetype>(focus.positive)];
    const ScoreHistogram histogram = scoreHistogram(model.assessed.ranking(focus.positive), 30);
    ChartSpec spec{model.title + "'s scores by class: " + subjectOf(comparison, focus),
                   {model.givesProbabilities ? "Probability of " + positive : "Score"},
                   {"Share of the class", std::nullopt, Axis::Ticks::Percent}};
    const QStringList names{comparison.isBinary() ? comparison.plan().outcome.classNames.front() : "The rest",
                            positive};
    for (int kind = 0; kind < 2; ++kind) {
        Series series{.name = names[kind], .ink = Ink::ofClass(kind), .line = Qt::SolidLine};
        series.add(histogram.edges.front(), 0);
        for (std::size_t bin = 0; bin + 1 < histogram.edges.size(); ++bin) {
            series.add(histogram.edges[bin], histogram.shares[kind][bin]);
            series.add(histogram.edges[bin + 1], histogram.shares[kind][bin]);
        }
        series.add(histogram.edges.back(), 0);
        spec.series.push_back(std::move(series));
    }
    addThresholdGuide(spec, standing);
    return spec;
}

ChartSpec chartOfKind(DecisionChart chart, const Comparison& comparison, const ChartFocus& focus) {
    switch (chart) {
    case DecisionChart::Cost:
        if (!comparison.isBinary())
            throw UsageError(
                "With more than two classes there is no threshold, and so no chart of cost against it.");
        return costChart(comparison, subjectOf(comparison, {}));
    case DecisionChart::Precision:
        return precisionChart(comparison, focus);
    case DecisionChart::Gain:
        return gainChart(comparison, focus);
    case DecisionChart::Scores:
        return scoresChart(comparison, focus);
    case DecisionChart::Rates:
        return ratesChart(comparison, focus);
    case DecisionChart::Team:
        if (!hasChart(chart, comparison))
            throw UsageError("The chart of team size needs costs and an outcome of two classes.");
        return teamChart(TeamCurve(comparison, focus.model), comparison, focus.model);
    case DecisionChart::Roc:
        break;
    }
    return rocChart(comparison, focus);
}

QString captionOf(const Standing& standing, const Wording& wording) {
    if (!standing.rule)
        return "no threshold";
    return wording.countsErrors ? "accuracy " + formatPercent(standing.assessment.confusion.accuracy())
                                : "costs " + wording.money(standing.assessment.cost);
}

} // namespace

Axis rateAxis(const QString& label) {
    return {label, unitRange, Axis::Ticks::Percent};
}

ChartSpec decisionChart(DecisionChart chart, const Comparison& comparison, const ChartFocus& focus) {
    ChartSpec spec = chartOfKind(chart, comparison, focus);
    spec.id = decisionChartKeys[static_cast<qsizetype>(chart)];
    return spec;
}

bool hasChart(DecisionChart chart, const Comparison& comparison) {
    if (chart == DecisionChart::Team)
        return comparison.isBinary() && !comparison.wording().countsErrors;
    return chart != DecisionChart::Cost || comparison.isBinary();
}

MatrixSet matricesOf(const Comparison& comparison) {
    MatrixSet set{comparison.plan().outcome.classNames,
                  decisionNames(comparison.plan().outcome, comparison.wording())};
    for (const Standing& standing : comparison.standings())
        set.panels.push_back({standing.model->title, Ink::ofModel(standing.model->series),
                              standing.assessment.confusion, captionOf(standing, comparison.wording())});
    set.wording = comparison.wording();
    return set;
}

} // namespace claimlens
