#include "widgets/decision/decision_charts.h"

#include "engine/core/text.h"
#include "engine/evaluate/score_histogram.h"
#include "engine/present/decision_words.h"
#include "engine/present/metric_words.h"
#include "engine/present/verdict.h"
#include "widgets/charts/chart_view.h"
#include "widgets/decision/cost_chart.h"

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
    return positive + ", " + comparison.wording().counted(comparison.claimCount(), "validation");
}

/// One rate against another as the threshold falls, for each model.
ChartSpec rateChart(const Comparison& comparison, const ChartFocus& focus, Metric x, Metric y) {
    ChartSpec spec{
        {}, {labelOf(x), unitRange, Axis::Ticks::Percent}, {labelOf(y), unitRange, Axis::Ticks::Percent}};
    for (const Standing& standing : comparison.standings()) {
        const ModelResult& model = *standing.model;
        const Ranking& ranking = model.assessed.ranking(focus.positive);
        Series series{.name = model.title, .ink = Ink::ofModel(model.series), .detailName = "Threshold"};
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
                 .track = comparison.isBinary() ? std::optional(spec.series.size()) : std::nullopt});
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
    return Guide{at, at + step / step.manhattanLength(), Ink::text()};
}

ChartSpec rocChart(const Comparison& comparison, const ChartFocus& focus) {
    ChartSpec spec = rateChart(comparison, focus, Metric::FalsePositiveRate, Metric::Sensitivity);
    spec.title = "ROC curves: " + subjectOf(comparison, focus);
    spec.x.label = "False-positive rate (1 − specificity)";
    spec.legend = Qt::AlignRight | Qt::AlignBottom;
    for (std::size_t model = 0; model < spec.series.size(); ++model) {
        const auto& estimate = comparison.standings()[model].model->assessed.auc(focus.positive);
        spec.series[model].name = spec.series[model].name.left(36) + ", AUC " +
                                  formatAuc(estimate ? std::optional(estimate->auc) : std::nullopt);
    }
    spec.guides.push_back(Guide::diagonal());
    if (const auto line = equalCostLine(comparison)) {
        spec.guides.push_back(*line);
        // Named in the legend, since a label on the line would cover the curves that it touches.
        spec.series.push_back({.name = "Equal cost", .ink = line->ink, .line = Qt::DashLine});
    }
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
    spec.guides.push_back(Guide::diagonal());
    if (const auto& capacity = comparison.settings().capacity; capacity && comparison.isBinary()) {
        const auto claims = static_cast<double>(comparison.claimCount());
        spec.guides.push_back(Guide::vertical(
            static_cast<double>(capacity->among(comparison.claimCount())) / claims, Ink::text(), "Capacity"));
    }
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
    if (const auto cutOff = standing.capacityCutOff())
        spec.guides.push_back(
            Guide::vertical(*cutOff, Ink::text(), "Capacity is full at " + formatThreshold(*cutOff)));
    else if (standing.rule && standing.rule->threshold && std::isfinite(*standing.rule->threshold))
        spec.guides.push_back(
            Guide::vertical(*standing.rule->threshold, Ink::text(), "Threshold " + thresholdText(standing)));
    return spec;
}

Table rocVertices(const StudyResults& results, std::size_t positive) {
    QStringList models;
    std::vector<LevelCode> modelOf;
    std::array<std::vector<double>, 3> values;
    for (const ModelResultPointer& model : results.models) {
        const Ranking& ranking = model->assessed.ranking(positive);
        for (std::size_t vertex = 0; vertex < ranking.vertexCount(); ++vertex) {
            const QPointF point =
                pointOf(ranking.countsAt(vertex), Metric::FalsePositiveRate, Metric::Sensitivity);
            modelOf.push_back(static_cast<LevelCode>(models.size()));
            values[0].push_back(ranking.thresholdOf(vertex));
            values[1].push_back(point.x());
            values[2].push_back(point.y());
        }
        models << model->name;
    }
    return Table({Column::ofCodes("model", modelOf, models), Column::ofNumbers("threshold", values[0]),
                  Column::ofNumbers("false_positive_rate", values[1]),
                  Column::ofNumbers("true_positive_rate", values[2])});
}

} // namespace

ChartSpec decisionChart(DecisionChart chart, const Comparison& comparison, const ChartFocus& focus) {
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
    case DecisionChart::Roc:
        break;
    }
    return rocChart(comparison, focus);
}

Drawing decisionDrawing(DecisionChart chart, const ChartSpec& spec, const StudyResults& results,
                        const ChartFocus& focus) {
    Drawing drawing = drawingOf(spec);
    if (chart == DecisionChart::Roc) {
        drawing.data = [results, focus] { return rocVertices(results, focus.positive); };
        drawing.naturalSize = {14, 13};
    }
    return drawing;
}

MatrixSet matricesOf(const Comparison& comparison) {
    MatrixSet set{comparison.plan().outcome.classNames,
                  decisionNames(comparison.plan().outcome, comparison.wording())};
    for (const Standing& standing : comparison.standings())
        set.panels.push_back({standing.model->title, Ink::ofModel(standing.model->series),
                              standing.assessment.confusion,
                              standing.rule ? "costs " + comparison.wording().money(standing.assessment.cost)
                                            : "no threshold"});
    set.wording = comparison.wording();
    return set;
}

} // namespace claimlens
