#include "app/pages/learn/lessons/lessons.h"
#include "engine/core/text.h"
#include "engine/lessons/roc_experiment.h"

namespace claimlens {
namespace {

/// The threshold's stops, which are also the edges of the histogram.
constexpr int scoreBins = 50;

double edgeAt(int bin) {
    return static_cast<double>(bin) / scoreBins;
}

ChartSpec humpsChart(const RocExperiment& experiment, double threshold) {
    ChartSpec spec{.title = "Scores of synthetic claims, with the flagged ones shaded",
                   .x = {"Score", Range{0, 1}},
                   .y = {"Claims"},
                   .legend = Qt::AlignTop,
                   .guides = {Guide::vertical(threshold, Ink::text(), "flagged →")}};
    std::vector<Series> outlines = seriesByClass(Series::Shape::Line);
    for (const ClassIndex actual : Labels{0, 1}) {
        Series& shading = spec.series.emplace_back(Series{{}, Ink::ofClass(actual), Series::Shape::Bars});
        for (int bin = 0; bin < scoreBins; ++bin) {
            const double claims = experiment.claimsBetween(actual, edgeAt(bin), edgeAt(bin + 1));
            outlines[actual].add(std::midpoint(edgeAt(bin), edgeAt(bin + 1)), claims);
            // Each class shades half of a bin, so that both show where they overlap.
            for (const ClassIndex half : Labels{0, 1})
                shading.add((bin + 0.25 + 0.5 * half) / scoreBins,
                            half == actual && isFlagged(edgeAt(bin), threshold) ? claims : 0);
        }
    }
    spec.y.range = Range{0, std::max(125.0, 1.15 * std::ranges::max(outlines[1].y))};
    spec.series.insert(spec.series.end(), outlines.begin(), outlines.end());
    return spec;
}

ChartSpec sweptCurveChart(const RocExperiment& experiment, double threshold) {
    const auto pointAt = [&](double at) {
        const BinaryCounts counts = experiment.countsAt(at);
        return QPointF(valueOf(Metric::FalsePositiveRate, counts).value_or(0),
                       valueOf(Metric::Sensitivity, counts).value_or(0));
    };
    Series whole = lineSeries("Still to come", Ink::muted(), Qt::DotLine);
    whole.detailName = "Threshold";
    Series swept = lineSeries("Drawn so far", Ink::accent());
    for (int bin = scoreBins; bin >= 0; --bin) {
        const QPointF point = pointAt(edgeAt(bin));
        whole.add(point.x(), point.y());
        whole.details.push_back(edgeAt(bin));
        if (isFlagged(edgeAt(bin), threshold))
            swept.add(point.x(), point.y());
    }
    return {.title = "ROC curve of synthetic claims",
            .x = {"False-positive rate", Range{-0.01, 1.01}, Axis::Ticks::Percent},
            .y = {"Sensitivity", Range{-0.01, 1.02}, Axis::Ticks::Percent},
            .series = {whole, swept},
            .legend = Qt::AlignRight | Qt::AlignBottom,
            .markers = {{.at = pointAt(threshold), .label = formatFixed(threshold, 2), .track = 0}},
            .guides = {Guide::diagonal()}};
}

class RocLesson : public Lesson {
public:
    explicit RocLesson(const LessonText& text) : Lesson(text, RocExperiment::answer) {
        connect(curve_, &ChartView::markerDragged, this, [this](std::size_t series, std::size_t point) {
            threshold_->moveNear(curve_->spec().series[series].details[point]);
        });
        connect(humps_, &ChartView::clicked, this,
                [this](const QPointF& at) { threshold_->moveNear(at.x()); });
    }

    void refresh() override {
        const RocExperiment experiment(separation_->value());
        humps_->showChart(humpsChart(experiment, threshold_->value()));
        curve_->showChart(sweptCurveChart(experiment, threshold_->value()));
        showFindings(experiment.findings(threshold_->value()));
    }

private:
    LessonSlider* threshold_ = addSlider("Threshold", {.step = edgeAt(1), .start = 0.6});
    LessonSlider* separation_ = addSlider("Separation", {.high = 3, .step = 0.1, .start = 1.2});
    ChartView* humps_ = addChart("The scores");
    ChartView* curve_ = addChart("The ROC curve");
};

} // namespace

Lesson* makeRocLesson(const LessonText& text) {
    return new RocLesson(text);
}

} // namespace claimlens
