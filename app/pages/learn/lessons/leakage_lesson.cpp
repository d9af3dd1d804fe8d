#include "app/pages/learn/lessons/lessons.h"
#include "engine/core/text.h"
#include "engine/lessons/leakage_experiment.h"

namespace claimlens {
namespace {

/// A line of reported figures and one of honest ones, to be filled up to where the slider stands.
ChartSpec gapChart(const QString& title, Axis across, const Range& aucs) {
    return {.title = title,
            .x = std::move(across),
            .y = {"AUC", aucs},
            .series = {lineSeries("Reported", Ink::ofClass(1)),
                       lineSeries("Honest", Ink::accent(), Qt::DashLine)},
            .legend = Qt::AlignTop};
}

ChartSpec withEndsMarked(ChartSpec spec) {
    for (std::size_t line = 0; line < 2; ++line) {
        const Series& series = spec.series[line];
        spec.markers.push_back({.at = {series.x.back(), series.y.back()},
                                .ink = series.ink,
                                .label = formatFixed(series.y.back(), 3)});
    }
    return spec;
}

ChartSpec copyingChart(const LeakageExperiment& experiment, std::size_t copies) {
    ChartSpec spec = gapChart(
        "Oversampling synthetic claims before the split",
        {"Copies of each positive claim", Range{0.7, LeakageExperiment::mostCopies + 0.3}}, {0.5, 1.02});
    for (std::size_t index = 0; index < copies; ++index) {
        spec.series[0].add(static_cast<double>(index + 1), experiment.copyings[index].beforeSplit);
        spec.series[1].add(static_cast<double>(index + 1), experiment.copyings[index].afterSplit);
    }
    return withEndsMarked(std::move(spec));
}

ChartSpec choosingChart(const LeakageExperiment& experiment, std::size_t candidates) {
    ChartSpec spec = gapChart("Choosing among models of synthetic noise on validation",
                              {"Models tried (a dot each)", Range{-2, LeakageExperiment::mostCandidates + 3}},
                              {0.28, 0.8});
    Series each{{}, Ink::muted(), Series::Shape::Dots};
    for (std::size_t index = 0; index < candidates; ++index) {
        const LeakageExperiment::Choice& choice = experiment.choices[index];
        const auto tried = static_cast<double>(index + 1);
        spec.series[0].add(tried, choice.bestOnValidation);
        spec.series[1].add(tried, choice.bestOnFreshClaims);
        each.add(tried, choice.latest);
    }
    spec = withEndsMarked(std::move(spec));
    spec.series.insert(spec.series.begin(), std::move(each));
    return spec;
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
        copying_->showChart(copyingChart(*experiment_, copies_->count()));
        choosing_->showChart(choosingChart(*experiment_, candidates_->count()));
        showFindings(experiment_->findings(copies_->count(), candidates_->count()));
    }

private:
    std::optional<LeakageExperiment> experiment_;
    LessonSlider* copies_ =
        addSlider("Copies", {.low = 1, .high = LeakageExperiment::mostCopies, .start = 5});
    LessonSlider* candidates_ =
        addSlider("Models tried", {.low = 1, .high = LeakageExperiment::mostCandidates, .start = 40});
    ChartView* copying_ = addChart("Oversampling before the split");
    ChartView* choosing_ = addChart("Choosing on validation");
};

} // namespace

Lesson* makeLeakageLesson(const LessonText& text) {
    return new LeakageLesson(text);
}

} // namespace claimlens
