#include "app/pages/learn/frame/typed_rates.h"
#include "app/pages/learn/lessons/lessons.h"
#include "engine/decide/decision_settings.h"
#include "engine/lessons/threshold_experiment.h"
#include "engine/present/decision_words.h"
#include "widgets/kit/controls.h"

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
        for (const double probability : experiment.probabilities)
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
    explicit ThresholdLesson(const LessonText& text) : Lesson(text, ThresholdExperiment::answer) {
        startControlRow();
        probability_->setPlaceholderText("0.3");
        addControl("Probability", probability_);
        addControl("or from", rates_);
        endControlRow();
        connect(probability_, &QLineEdit::textChanged, this, &Lesson::refresh);
        connect(rates_, &TypedRates::changed, this, &Lesson::refresh);
    }

    void refresh() override {
        ThresholdExperiment experiment{LossMatrix::ofErrors(falseAlarm_->value(), missed_->value())};
        const std::optional<StatedRates> stated = rates_->rates();
        if (stated)
            experiment.probabilities = ThresholdExperiment::probabilitiesAfter(stated->counts());
        if (const auto typed = typedShare(probability_)) {
            experiment.probabilities.resize(stated ? experiment.probabilities.size() : 0);
            experiment.probabilities.push_back(*typed);
        }
        chart_->showChart(crossingChart(experiment));
        showFindings(stated ? experiment.findingsAfter(stated->counts()) : experiment.findings());
        if (isInvalid(probability_) || rates_->hasMistake())
            showProblem("A probability or a rate is from 0 to 1, or from 0% to 100%.");
    }

private:
    LessonSlider* missed_ = addSlider("Missed claim", {.low = 50, .high = 2400, .step = 50, .start = 1200});
    LessonSlider* falseAlarm_ =
        addSlider("False alarm", {.low = 25, .high = dearestAlarm, .step = 25, .start = 200});
    QLineEdit* probability_ = makeField("Probability", 64);
    TypedRates* rates_ = new TypedRates;
    ChartView* chart_ = addChart("Take whichever line is lower");
};

} // namespace

Lesson* makeThresholdLesson(const LessonText& text) {
    return new ThresholdLesson(text);
}

} // namespace claimlens
