#include "app/pages/learn/lessons/lessons.h"
#include "engine/decide/decision_settings.h"
#include "engine/lessons/threshold_experiment.h"
#include "engine/present/decision_words.h"

namespace claimlens {
namespace {

constexpr double dearestAlarm = 600;

ChartSpec crossingChart(const ThresholdExperiment& experiment) {
    const Regrets regrets = Regrets::of(experiment.losses);
    const double threshold = regrets.threshold();
    const Range costs{0, 1.1 * dearestAlarm};
    ChartSpec spec{.title = "The expected cost of each action",
                   .x = {"Probability that the claim is positive", Range{0, 1}},
                   .y = {"Expected cost", costs},
                   .series = {lineSeries("Pass it", Ink::ofClass(0), Qt::DashLine),
                              lineSeries("Review it", Ink::ofClass(1))},
                   .legend = Qt::AlignTop};
    for (const ClassIndex decided : Labels{0, 1}) {
        for (const double probability : {0.0, 1.0})
            spec.series[decided].add(probability, experiment.expectedCost(decided, probability));
        for (const double probability : ThresholdExperiment::exampleProbabilities)
            spec.markers.push_back(
                {{probability, experiment.expectedCost(decided, probability)}, Ink::ofClass(decided), true});
    }
    spec.markers.push_back({{threshold, experiment.expectedCost(1, threshold)}, Ink::text()});
    spec.guides = {Guide::vertical(threshold, Ink::text(), "Review from " + formatThreshold(threshold))};

    constexpr std::size_t strips = 2000;
    Regions cheaper{{0, 1}, costs, strips, Labels(strips)};
    for (std::size_t strip = 0; strip < strips; ++strip)
        cheaper.classes[strip] = regrets.favoursReview((static_cast<double>(strip) + 0.5) / strips) ? 1 : 0;
    spec.regions = std::move(cheaper);
    return spec;
}

class ThresholdLesson : public Lesson {
public:
    explicit ThresholdLesson(const LessonText& text) : Lesson(text, ThresholdExperiment::answer) {}

    void refresh() override {
        const ThresholdExperiment experiment{LossMatrix::ofErrors(falseAlarm_->value(), missed_->value())};
        chart_->showChart(crossingChart(experiment));
        showFindings(experiment.findings());
    }

private:
    LessonSlider* missed_ = addSlider("Missed claim", {.low = 50, .high = 2400, .step = 50, .start = 1200});
    LessonSlider* falseAlarm_ =
        addSlider("False alarm", {.low = 25, .high = dearestAlarm, .step = 25, .start = 200});
    ChartView* chart_ = addChart("Take whichever line is lower");
};

} // namespace

Lesson* makeThresholdLesson(const LessonText& text) {
    return new ThresholdLesson(text);
}

} // namespace claimlens
