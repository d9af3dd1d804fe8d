#include "app/pages/learn/lessons/lessons.h"
#include "engine/core/text.h"
#include "engine/lessons/split_experiment.h"
#include "widgets/charts/chart_view.h"
#include "widgets/kit/controls.h"

namespace claimlens {
namespace {

Axis daysAxis() {
    return {"Days before the claim was reported", Range{0, SplitExperiment::latestDay}};
}

ChartSpec claimsByDayChart(const QString& title, const SplitExperiment& experiment, Series rates) {
    ChartSpec spec{.title = title,
                   .x = daysAxis(),
                   .y = {{}, Range{-0.06, 1.06}, Axis::Ticks::Percent},
                   .series = seriesByClass(Series::Shape::Dots),
                   .legend = Qt::AlignTop};
    for (std::size_t claim = 0; claim < experiment.labels().size(); ++claim)
        spec.series[experiment.labels()[claim]].add(experiment.days()[claim], experiment.labels()[claim]);
    spec.series.push_back(std::move(rates));
    return spec;
}

ChartSpec cutChart(const SplitExperiment& experiment, const SplitExperiment::Cut& cut) {
    Series rates = lineSeries("Share positive", Ink::text());
    addStroke(rates, {0, cut.earlier.rate()}, {cut.day, cut.earlier.rate()});
    addStroke(rates, {cut.day, cut.later.rate()}, {SplitExperiment::latestDay, cut.later.rate()});
    ChartSpec spec = claimsByDayChart("One cut through synthetic claims", experiment, std::move(rates));
    Series track = lineSeries({}, Ink::muted(), Qt::NoPen);
    for (const SplitExperiment::Cut& each : experiment.everyCut())
        track.add(each.day, 0.5);
    spec.markers = {{.at = {cut.day, 0.5}, .track = spec.series.size()}};
    spec.series.push_back(std::move(track));
    spec.guides = {Guide::vertical(cut.day, Ink::accent())};
    return spec;
}

ChartSpec giniChart(const SplitExperiment& experiment, const SplitExperiment::Cut& cut) {
    Series gini = lineSeries({}, Ink::accent());
    for (const SplitExperiment::Cut& each : experiment.everyCut())
        gini.add(each.day, each.gini());
    return {.title = "Gini impurity after each cut",
            .x = {"Day of the cut", daysAxis().range},
            .y = {"Gini", Range{0.25, 0.47}},
            .series = {gini},
            .legend = Qt::AlignLeft | Qt::AlignBottom,
            .markers = {{.at = {cut.day, cut.gini()}, .track = 0}},
            .guides = {Guide::horizontal(cut.whole().gini(), Ink::muted()).inLegend("Uncut")}};
}

ChartSpec prunedChart(const SplitExperiment& experiment, const SplitExperiment::Pruned& tree) {
    Series leaves = lineSeries("Share positive", Ink::text());
    for (std::size_t day = 0; day < tree.probabilities.size(); ++day)
        for (const std::size_t end : {day, day + 1})
            leaves.add(static_cast<double>(end), tree.probabilities[day]);
    return claimsByDayChart("A pruned tree of synthetic claims", experiment, std::move(leaves));
}

class SplitLesson : public Lesson {
public:
    explicit SplitLesson(const LessonText& text) : Lesson(text, SplitExperiment::answer) {
        startPictureRow();
        tree_ = addChart("The whole tree");
        for (ChartView* chart : {claims_, gini_}) {
            connect(chart, &ChartView::markerDragged, this,
                    [this, chart](std::size_t series, std::size_t point) {
                        cut_->moveNear(chart->spec().series[series].x[point]);
                    });
            connect(chart, &ChartView::clicked, this, [this](const QPointF& at) { cut_->moveNear(at.x()); });
        }
    }

    void refresh() override {
        const SplitExperiment::Cut cut = experiment_.cutAt(cut_->value());
        claims_->showChart(cutChart(experiment_, cut));
        gini_->showChart(giniChart(experiment_, cut));
        job_->request([experiment = experiment_, leaves = static_cast<int>(leaves_->count())](
                          const Job& job) { return experiment.prunedTo(leaves, job); },
                      [this, cut](const SplitExperiment::Pruned& tree) {
                          tree_->showChart(prunedChart(experiment_, tree));
                          showFindings(experiment_.findings(cut, tree));
                      });
    }

private:
    SplitExperiment experiment_;
    LessonSlider* cut_ =
        addSlider("Cut at day", {.low = 1, .high = SplitExperiment::latestDay - 1, .start = 15});
    LessonSlider* leaves_ = addSlider(
        "Prune to", {.low = 1,
                     .high = SplitExperiment::mostLeaves,
                     .start = SplitExperiment::mostLeaves,
                     .describe = [](double leaves) {
                         return "at most " + counted(static_cast<std::size_t>(leaves), "leaf", "leaves");
                     }});
    ChartView* claims_ = addChart("The first cut");
    ChartView* gini_ = addChart("Gini after the cut");
    ChartView* tree_ = nullptr;
    LatestJob* job_ = addJob();
};

} // namespace

Lesson* makeSplitLesson(const LessonText& text) {
    return new SplitLesson(text);
}

} // namespace claimlens
