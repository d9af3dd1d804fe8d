#include "app/pages/learn/lessons/lessons.h"
#include "engine/core/text.h"
#include "engine/lessons/roc_experiment.h"
#include "widgets/kit/controls.h"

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

ChartSpec fewScoresChart(const RocExperiment& experiment, double threshold) {
    ChartSpec spec{.title = "Scores of a few synthetic claims",
                   .x = {"Score", Range{0, 1}},
                   .y = {.categories = {"Positive", "Negative"}},
                   .series = seriesByClass(Series::Shape::Dots),
                   .legend = Qt::AlignTop,
                   .guides = {Guide::vertical(threshold, Ink::text(), "flagged →")}};
    for (const ClassIndex actual : Labels{0, 1}) {
        const std::vector<double>& scores = experiment.scoresOf(actual);
        for (std::size_t claim = 0; claim < scores.size(); ++claim) {
            const bool isTwin = claim > 0 && scores[claim] == scores[claim - 1];
            const QPointF at(scores[claim], 1 - actual + (isTwin ? 0.1 : 0));
            spec.series[actual].add(at.x(), at.y());
            spec.markers.push_back({at, Ink::ofClass(actual), !isFlagged(at.x(), threshold)});
        }
    }
    return spec;
}

ChartSpec sweptCurveChart(const RocExperiment& experiment, double threshold) {
    const auto pointAt = [&](double at) {
        const BinaryCounts counts = experiment.countsAt(at);
        return QPointF(valueOf(Metric::FalsePositiveRate, counts).value_or(0),
                       valueOf(Metric::Sensitivity, counts).value_or(0));
    };
    Series whole = lineSeries({}, Ink::muted(), Qt::DotLine);
    whole.detailName = "Threshold";
    Series swept = lineSeries({}, Ink::accent());
    Series area{"AUC so far", Ink::accent(), Series::Shape::Band};
    for (int bin = scoreBins; bin >= 0; --bin) {
        const QPointF point = pointAt(edgeAt(bin));
        whole.add(point.x(), point.y());
        whole.details.push_back(edgeAt(bin));
        if (isFlagged(edgeAt(bin), threshold)) {
            swept.add(point.x(), point.y());
            area.add(point.x(), point.y());
            area.yIntervals.push_back({0, point.y()});
        }
    }
    return {.title = "ROC curve of synthetic claims",
            .x = {"False-positive rate (type I errors)", Range{-0.01, 1.01}, Axis::Ticks::Percent},
            .y = {"Sensitivity (power)", Range{-0.01, 1.02}, Axis::Ticks::Percent},
            .series = {whole, swept, area},
            .legend = Qt::AlignTop,
            .markers = {{.at = pointAt(threshold), .track = 0}},
            .guides = {Guide::diagonal()}};
}

/// Each pair owns one cell of the ROC square, and the cell is under the curve if the positive wins.
ChartSpec withPairs(ChartSpec spec, const RocExperiment& experiment) {
    const auto each = static_cast<double>(experiment.scoresOf(0).size());
    const auto middleOf = [&](std::size_t place) { return (static_cast<double>(place) + 0.5) / each; };
    std::array<Series, 3> results{{{"won", Ink::accent(), Series::Shape::Dots},
                                   {"tied", Ink::ofClass(1), Series::Shape::Dots},
                                   {"lost", Ink::muted(), Series::Shape::Dots}}};
    for (const RocExperiment::Pair& pair : experiment.pairs())
        results.at(static_cast<std::size_t>(pair.result))
            .add(middleOf(pair.negative), middleOf(pair.positive));
    for (Series& result : results) {
        result.name = formatCount(result.x.size()) + ' ' + result.name;
        if (!result.x.empty())
            spec.series.push_back(std::move(result));
    }
    spec.guides.clear();
    return spec;
}

class RocLesson : public Lesson {
public:
    explicit RocLesson(const LessonText& text) : Lesson(text, RocExperiment::answer) {
        addControl({}, next_);
        connect(next_, &QPushButton::clicked, this, [this] {
            threshold_->setValue(experiment().nextScoreBelow(threshold_->value()).value_or(1));
        });
        connect(curve_, &ChartView::markerDragged, this, [this](std::size_t series, std::size_t point) {
            threshold_->moveNear(curve_->spec().series[series].details[point]);
        });
        connect(humps_, &ChartView::clicked, this,
                [this](const QPointF& at) { threshold_->moveNear(at.x()); });
    }

    void refresh() override {
        const RocExperiment shown = experiment();
        const double threshold = threshold_->value();
        separation_->setVisible(hasMany());
        next_->setHidden(hasMany());
        next_->setText(shown.nextScoreBelow(threshold) ? "Next claim" : "Start again");
        humps_->showChart(hasMany() ? humpsChart(shown, threshold) : fewScoresChart(shown, threshold));
        const ChartSpec curve = sweptCurveChart(shown, threshold);
        curve_->showChart(hasMany() ? curve : withPairs(curve, shown));
        showFindings(shown.findings(threshold));
    }

private:
    bool hasMany() const { return claims_->currentIndex() == 2; }

    RocExperiment experiment() const {
        if (hasMany())
            return RocExperiment::ofMany(separation_->value());
        return claims_->currentIndex() == 0 ? RocExperiment::ofTen() : RocExperiment::ofQuestion();
    }

    LessonSlider* threshold_ = addSlider("Threshold", {.step = edgeAt(1), .start = 0.6});
    QComboBox* claims_ = addChoice("Claims", {"Ten", "The question's", "4,000"});
    LessonSlider* separation_ = addSlider("Separation", {.high = 3, .step = 0.1, .start = 1.2});
    QPushButton* next_ = makeButton("Next claim", ButtonKind::Primary);
    ChartView* humps_ = addChart("The scores");
    ChartView* curve_ = addChart("The ROC curve");
};

} // namespace

Lesson* makeRocLesson(const LessonText& text) {
    return new RocLesson(text);
}

} // namespace claimlens
