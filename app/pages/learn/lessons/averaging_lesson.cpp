#include "app/pages/learn/lessons/lessons.h"
#include "app/pages/learn/lessons/plane_chart.h"
#include "engine/core/text.h"
#include "engine/lessons/averaging_experiment.h"
#include "widgets/charts/chart_view.h"
#include "widgets/kit/controls.h"

namespace claimlens {
namespace {

ChartSpec averagingChart(const AveragingExperiment& experiment, std::size_t current) {
    ChartSpec spec{.title = "Forests of synthetic claims as trees are added",
                   .x = {.label = "Trees", .ticks = Axis::Ticks::Logarithmic},
                   .y = {{}, Range{0.1, 0.3}, Axis::Ticks::Percent},
                   .series = {lineSeries("Validation error", Ink::accent()),
                              lineSeries("Disagreement", Ink::ofClass(1), Qt::DashLine)},
                   .legend = Qt::AlignTop};
    for (const AveragingExperiment::Step& step : experiment.steps) {
        spec.series[0].add(step.trees, step.errorRate());
        spec.series[1].add(step.trees, step.disagreement());
    }
    for (const Series& line : spec.series)
        spec.markers.push_back(
            {.at = {line.x[current], line.y[current]}, .ink = line.ink, .track = spec.markers.size()});
    return spec;
}

class AveragingLesson : public Lesson {
public:
    explicit AveragingLesson(const LessonText& text) : Lesson(text, AveragingExperiment::answer) {
        connect(curves_, &ChartView::markerDragged, this,
                [this](std::size_t, std::size_t step) { trees_->moveNear(static_cast<double>(step)); });
        addJob()->request([](const Job& job) { return AveragingExperiment::run(job); },
                          [this](AveragingExperiment experiment) {
                              experiment_ = std::move(experiment);
                              refresh();
                          });
    }

    void refresh() override {
        if (experiment_.steps.empty())
            return;
        const AveragingExperiment::Step& step = experiment_.steps[trees_->count()];
        for (std::size_t sample = 0; sample < 2; ++sample)
            pictures_[sample]->showChart(planeChart("The average of " + counted(step.trees, "tree"),
                                                    experiment_.samples[sample], step.grids[sample]));
        curves_->showChart(averagingChart(experiment_, trees_->count()));
        showFindings(experiment_.findings(trees_->count()));
    }

private:
    AveragingExperiment experiment_;
    LessonSlider* trees_ = addSlider(
        "Trees", {.high = AveragingExperiment::treeCounts.size() - 1, .describe = [](double stop) {
                      return formatCount(AveragingExperiment::treeCounts.at(static_cast<std::size_t>(stop)));
                  }});
    std::array<ChartView*, 2> pictures_{addChart("Sample A"), addChart("Sample B")};
    ChartView* curves_ = addChartBesideFigures("As trees are added");
};

} // namespace

Lesson* makeAveragingLesson(const LessonText& text) {
    return new AveragingLesson(text);
}

} // namespace claimlens
