#include "app/pages/learn/lessons/lessons.h"
#include "engine/lessons/flexibility_experiment.h"
#include "widgets/kit/controls.h"

namespace claimlens {
namespace {

using Plane = FlexibilityExperiment;

constexpr std::size_t cellsASide = 120;

ChartSpec boundaryChart(const QString& title, const Plane& plane, Labels decided) {
    const Range side{0, Plane::side};
    ChartSpec spec{.title = title + " on synthetic claims",
                   .x = {.range = side},
                   .y = {.range = side},
                   .series = seriesByClass(Series::Shape::Dots),
                   .regions = Regions{side, side, cellsASide, std::move(decided)},
                   .legend = Qt::AlignTop};
    for (const Plane::Point& point : plane.training)
        spec.series[point.label].add(point.x, point.y);
    return spec;
}

ChartSpec errorsChart(const Plane& plane, const Plane::Errors& errors, std::size_t current) {
    const double bayes = errorRateOf(errors.bayes);
    ChartSpec spec{.title = "Training and validation error on synthetic claims",
                   .x = {plane.parameter()},
                   .y = {"Error rate", Range{-0.01, 0.36}, Axis::Ticks::Percent},
                   .series = {lineSeries("Training", Ink::muted()), lineSeries("Validation", Ink::accent())},
                   .legend = Qt::AlignTop,
                   .guides = {Guide{{1, bayes}, {0, bayes}, Ink::text(), "Bayes"}}};
    for (std::size_t step = 0; step < Plane::stepCount; ++step) {
        // Every other one, so that they fit on a projector.
        spec.x.categories << (step % 2 == 1 ? QString::number(plane.valueAt(step)) : QString());
        for (std::size_t line = 0; line < 2; ++line) {
            Series& series = spec.series[line];
            series.add(static_cast<double>(step),
                       errorRateOf((line == 0 ? errors.training : errors.validation)[step]));
            series.detailName = plane.parameter() + " at this step";
            series.details.push_back(plane.valueAt(step));
            if (step == current)
                spec.markers.push_back(
                    {.at = {series.x.back(), series.y.back()}, .ink = series.ink, .track = line});
        }
    }
    return spec;
}

class FlexibilityLesson : public Lesson {
public:
    explicit FlexibilityLesson(const LessonText& text) : Lesson(text, Plane::answer) {
        // A right click adds a point here.
        for (ChartView* picture : {boundary_, truth_})
            picture->setContextMenuPolicy(Qt::PreventContextMenu);
        for (ChartView* picture : {boundary_, truth_})
            connect(picture, &ChartView::clicked, this, [this](const QPointF& at, Qt::MouseButton button) {
                plane_.training.push_back(
                    {at.x(), at.y(), static_cast<ClassIndex>(button == Qt::LeftButton)});
                errorsAreDue_ = true;
                refresh();
            });
        connect(curves_, &ChartView::markerDragged, this,
                [this](std::size_t, std::size_t step) { step_->moveNear(static_cast<double>(step)); });
    }

    void refresh() override {
        const auto kind = static_cast<Plane::Kind>(model_->currentIndex());
        errorsAreDue_ |= std::exchange(plane_.kind, kind) != kind;
        step_->showValue();
        truth_->showChart(boundaryChart("The Bayes boundary", plane_, Plane::trueRegions(cellsASide)));
        regionsJob_->request(
            [plane = plane_, step = step_->count()](const Job& job) {
                return plane.regions(step, cellsASide, job);
            },
            [this](Labels decided) {
                boundary_->showChart(boundaryChart("A model's boundary", plane_, std::move(decided)));
            });
        if (std::exchange(errorsAreDue_, false))
            errorsJob_->request(
                [plane = plane_](const Job& job) {
                    return Measured{plane, plane.errors(job)};
                },
                [this](Measured measured) {
                    measured_ = std::move(measured);
                    showErrors();
                });
        showErrors();
    }

private:
    struct Measured {
        Plane plane;
        Plane::Errors errors;
    };

    void showErrors() {
        if (!measured_)
            return;
        curves_->showChart(errorsChart(measured_->plane, measured_->errors, step_->count()));
        showFindings(measured_->plane.findings(measured_->errors, step_->count()));
    }

    Plane plane_;
    std::optional<Measured> measured_;
    bool errorsAreDue_ = true;
    LessonSlider* step_ =
        addSlider("Flexibility", {.high = Plane::stepCount - 1, .start = 7, .describe = [this](double step) {
                                      return plane_.describe(static_cast<std::size_t>(step));
                                  }});
    QComboBox* model_ =
        addChoice("Model", {"Tree", "Forest", "Neighbours", "Regression"}, static_cast<int>(plane_.kind));
    ChartView* boundary_ = addChart("The model's boundary");
    ChartView* truth_ = addChart("The Bayes boundary");
    ChartView* curves_ = addChart("From stiff to flexible");
    LatestJob* regionsJob_ = addJob();
    LatestJob* errorsJob_ = addJob();
};

} // namespace

Lesson* makeFlexibilityLesson(const LessonText& text) {
    return new FlexibilityLesson(text);
}

} // namespace claimlens
