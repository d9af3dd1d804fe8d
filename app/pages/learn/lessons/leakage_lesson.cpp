#include "app/pages/learn/lessons/lessons.h"
#include "engine/core/text.h"
#include "engine/lessons/leakage_experiment.h"

namespace claimlens {
namespace {

ChartSpec copyingChart(const LeakageExperiment& experiment, std::size_t copies) {
    ChartSpec spec{.title = "Oversampling synthetic claims before the split",
                   .x = {"Copies of each positive claim", Range{0.7, LeakageExperiment::mostCopies + 0.3}},
                   .y = {"AUC", Range{0.5, 1.02}},
                   .series = {lineSeries("Reported", Ink::ofClass(1)),
                              lineSeries("Honest", Ink::accent(), Qt::DashLine)},
                   .legend = Qt::AlignTop};
    for (std::size_t index = 0; index < copies; ++index) {
        spec.series[0].add(static_cast<double>(index + 1), experiment.copyings[index].beforeSplit);
        spec.series[1].add(static_cast<double>(index + 1), experiment.copyings[index].afterSplit);
    }
    for (const Series& series : spec.series)
        spec.markers.push_back({.at = {series.x.back(), series.y.back()},
                                .ink = series.ink,
                                .label = formatFixed(series.y.back(), 3)});
    return spec;
}

ChartSpec choosingChart(const LeakageExperiment::Pool& pool, std::size_t candidates) {
    constexpr std::size_t bars = 40;
    Series reported{"Reported", Ink::ofClass(1), Series::Shape::Bars};
    for (std::size_t bar = 0; bar < bars; ++bar)
        reported.add((static_cast<double>(bar) + 0.5) / bars, 0);
    const std::vector<double> chances = LeakageExperiment::chancesOfWinning(pool.size(), candidates);
    for (std::size_t place = 0; place < pool.size(); ++place)
        reported.y[std::min(bars - 1, static_cast<std::size_t>(pool[place].onValidation * bars))] +=
            chances[place];
    const LeakageExperiment::Candidate winner = LeakageExperiment::meanWinnerOf(pool, candidates);
    return {.title = "Choosing among models of synthetic noise on validation",
            .x = {"The winner's AUC", Range{0.25, 0.85}},
            .y = {"How often", Range{0, 0.5}, Axis::Ticks::Percent},
            .series = {reported},
            .legend = Qt::AlignTop,
            .guides = {Guide::vertical(winner.onFreshClaims, Ink::accent()).inLegend("Honest"),
                       Guide::vertical(winner.onValidation, Ink::ofClass(1), "Average")}};
}

class LeakageLesson : public Lesson {
public:
    explicit LeakageLesson(const LessonText& text) : Lesson(text, LeakageExperiment::answer) {
        addJob()->request([](const Job& job) { return LeakageExperiment::run(job); },
                          [this](LeakageExperiment experiment) {
                              experiment_ = std::move(experiment);
                              refresh();
                          });
    }

    void refresh() override {
        if (!experiment_)
            return;
        const std::size_t candidates = LeakageExperiment::candidateCounts.at(candidates_->count());
        copying_->showChart(copyingChart(*experiment_, copies_->count()));
        choosing_->showChart(choosingChart(experiment_->pool, candidates));
        showFindings(experiment_->findings(copies_->count(), candidates));
    }

private:
    std::optional<LeakageExperiment> experiment_;
    LessonSlider* copies_ =
        addSlider("Copies", {.low = 1, .high = LeakageExperiment::mostCopies, .start = 5});
    LessonSlider* candidates_ = addSlider(
        "Models tried",
        {.high = LeakageExperiment::candidateCounts.size() - 1, .start = 4, .describe = [](double stop) {
             return formatCount(LeakageExperiment::candidateCounts.at(static_cast<std::size_t>(stop)));
         }});
    ChartView* copying_ = addChart("Oversampling before the split");
    ChartView* choosing_ = addChart("Choosing on validation");
};

} // namespace

Lesson* makeLeakageLesson(const LessonText& text) {
    return new LeakageLesson(text);
}

} // namespace claimlens
