#include "app/pages/learn/lessons/lessons.h"
#include "engine/lessons/logistic_experiment.h"
#include "widgets/kit/controls.h"

namespace claimlens {
namespace {

constexpr Range intercepts{-9, 3};
constexpr Range slopes{-0.5, 2};

ChartSpec sigmoidChart(const LogisticExperiment& experiment, const LogOddsLine& line) {
    ChartSpec spec{.title = "A logistic curve through synthetic claims",
                   .x = {"Weeks before the claim was reported", Range{0, LogisticExperiment::latestWeek}},
                   .y = {"Probability", Range{-0.04, 1.04}},
                   .series = seriesByClass(Series::Shape::Dots),
                   .legend = Qt::AlignTop};
    std::array misses{lineSeries({}, Ink::ofClass(0), Qt::DotLine),
                      lineSeries({}, Ink::ofClass(1), Qt::DotLine)};
    Series curve = lineSeries({}, Ink::text());
    for (std::size_t claim = 0; claim < experiment.weeks().size(); ++claim) {
        const double week = experiment.weeks()[claim];
        const ClassIndex actual = experiment.labels()[claim];
        spec.series[actual].add(week, actual);
        curve.add(week, line.probabilityAt(week));
        addStroke(misses[actual], QPointF(week, actual), {week, curve.y.back()});
    }
    spec.series.insert(spec.series.end(), {misses[0], misses[1], curve});
    return spec;
}

ChartSpec hillChart(const LogisticExperiment& experiment) {
    ChartSpec spec{
        .title = "Contours of the log-likelihood", .x = {"Slope", slopes}, .y = {"Intercept", intercepts}};
    constexpr std::array drops{0.5, 2.0, 5.0, 10.0, 20.0, 40.0, 80.0};
    for (const double drop : drops) {
        Series& ring = spec.series.emplace_back(lineSeries({}, drop <= 5 ? Ink::accent() : Ink::muted()));
        ring.detailName = "Below the top by";
        for (const LogOddsLine& line : experiment.contour(drop))
            ring.add(line.slope, line.intercept);
        ring.details.assign(ring.x.size(), drop);
    }
    return spec;
}

class LogisticLesson : public Lesson {
public:
    explicit LogisticLesson(const LessonText& text) : Lesson(text, LogisticExperiment::answer) {
        QPushButton* fit = makeButton("Fit", ButtonKind::Primary);
        addControl({}, fit);
        connect(fit, &QPushButton::clicked, this, [this] {
            slope_->setValue(experiment_.fitted().slope);
            intercept_->setValue(experiment_.fitted().intercept);
            setFocus();
        });
        connect(hill_, &ChartView::clicked, this, [this](const QPointF& at) {
            slope_->moveNear(at.x());
            intercept_->moveNear(at.y());
        });
        addJob()->request([experiment = experiment_](const Job&) { return hillChart(experiment); },
                          [this](ChartSpec contours) {
                              contours_ = std::move(contours);
                              refresh();
                          });
    }

    void refresh() override {
        const LogOddsLine line{intercept_->value(), slope_->value()};
        contours_.markers = {{{line.slope, line.intercept}, Ink::text()}};
        curve_->showChart(sigmoidChart(experiment_, line));
        hill_->showChart(contours_);
        showFindings(experiment_.findings(line));
    }

private:
    LogisticExperiment experiment_;
    ChartSpec contours_;
    LessonSlider* slope_ = addSlider("Slope", {slopes.low, slopes.high, 0.02, 0.1});
    LessonSlider* intercept_ = addSlider("Intercept", {intercepts.low, intercepts.high, 0.1, -2});
    ChartView* curve_ = addChart("Your curve", 4);
    ChartView* hill_ = addChart("The likelihood hill", 3);
};

} // namespace

Lesson* makeLogisticLesson(const LessonText& text) {
    return new LogisticLesson(text);
}

} // namespace claimlens
