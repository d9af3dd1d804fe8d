#include "app/pages/learn/lessons/lessons.h"
#include "engine/lessons/logistic_experiment.h"
#include "widgets/kit/controls.h"

#include <QCheckBox>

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

ChartSpec withStraightLine(ChartSpec spec, const StraightLine& line) {
    Series straight = lineSeries("Straight line", Ink::accent(), Qt::DashLine);
    for (const double week : {0.0, LogisticExperiment::latestWeek})
        straight.add(week, line.at(week));
    spec.series.push_back(std::move(straight));
    spec.y.range = Range{-0.25, 1.25};
    spec.guides = {Guide::horizontal(0), Guide::horizontal(1)};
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
        QPushButton* step = makeButton("Newton step");
        for (QWidget* control : std::initializer_list<QWidget*>{isStraight_, step, fit})
            addControl({}, control);
        connect(isStraight_, &QCheckBox::toggled, this, &Lesson::refresh);
        connect(step, &QPushButton::clicked, this, &LogisticLesson::takeNewtonStep);
        connect(fit, &QPushButton::clicked, this, [this] {
            slope_->setValue(experiment_.fitted().slope);
            intercept_->setValue(experiment_.fitted().intercept);
            focusMainControl();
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
        const LogOddsLine line = currentLine();
        if (!path_.empty() && (path_.back().slope != line.slope || path_.back().intercept != line.intercept))
            path_.clear();
        ChartSpec hill = contours_;
        hill.markers = {{{line.slope, line.intercept}, Ink::text()}};
        Series& steps = hill.series.emplace_back(
            Series{.ink = Ink::ofClass(1), .shape = Series::Shape::LineWithDots, .line = Qt::SolidLine});
        for (const LogOddsLine& each : path_)
            steps.add(each.slope, each.intercept);
        hill_->showChart(std::move(hill));

        const ChartSpec curve = sigmoidChart(experiment_, line);
        curve_->showChart(isStraight_->isChecked() ? withStraightLine(curve, experiment_.straightLine())
                                                   : curve);
        LessonFindings findings = experiment_.findings(line);
        if (!path_.empty())
            findings.sentence.prepend(QString("Step %1. ").arg(path_.size() - 1));
        else if (isStraight_->isChecked())
            findings.sentence = experiment_.describeStraightLine();
        showFindings(std::move(findings));
    }

private:
    LogOddsLine currentLine() const { return {intercept_->value(), slope_->value()}; }

    void takeNewtonStep() {
        std::vector<LogOddsLine> path = path_.empty() ? std::vector{currentLine()} : path_;
        const LogOddsLine next = experiment_.newtonStepFrom(currentLine());
        slope_->setValue(next.slope);
        intercept_->setValue(next.intercept);
        path.push_back(currentLine());
        path_ = std::move(path);
        refresh();
    }

    /// Newton's steps since a slider was last moved.
    std::vector<LogOddsLine> path_;
    QCheckBox* isStraight_ = named(new QCheckBox("Straight line"), "Straight line");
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
