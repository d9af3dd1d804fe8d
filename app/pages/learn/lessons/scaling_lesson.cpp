#include "app/pages/learn/lessons/lessons.h"
#include "engine/lessons/scaling_experiment.h"

namespace claimlens {
namespace {

using Claim = ScalingExperiment::Claim;

ChartSpec neighboursChart(const ScalingExperiment& experiment, const ScalingExperiment::Search& search,
                          const Claim& claim) {
    const auto placeOf = [&](const Claim& each) {
        return QPointF(search.scaled(each).age, search.scaled(each).amount);
    };
    const bool isRaw = &search == &experiment.raw();
    const QString units = isRaw ? "" : ", standardised";
    const QPointF low = placeOf({ScalingExperiment::youngest - 2, -500});
    const QPointF high = placeOf({ScalingExperiment::oldest + 2, ScalingExperiment::largestAmount + 500});
    ChartSpec spec{.title = "Neighbours among synthetic claims" + units,
                   .x = {"Driver's age" + units, Range{low.x(), high.x()}},
                   .y = {"Amount" + units, Range{low.y(), high.y()}},
                   .series = seriesByClass(Series::Shape::Dots),
                   .legend = Qt::AlignTop};
    for (std::size_t row = 0; row < experiment.labels().size(); ++row) {
        const QPointF at = placeOf(experiment.claimAt(row));
        spec.series[experiment.labels()[row]].add(at.x(), at.y());
    }
    Series spokes = lineSeries({}, Ink::text());
    for (const Neighbour& neighbour : search.neighbours) {
        const QPointF at = placeOf(experiment.claimAt(neighbour.row));
        addStroke(spokes, placeOf(claim), at);
        spec.markers.push_back({at, Ink::ofClass(neighbour.label)});
    }
    spec.series.push_back(std::move(spokes));
    spec.markers.push_back({placeOf(claim), Ink::text()});
    return spec;
}

class ScalingLesson : public Lesson {
public:
    explicit ScalingLesson(const LessonText& text) : Lesson(text, ScalingExperiment::answer) {
        connect(raw_, &ChartView::clicked, this, [this](const QPointF& at) {
            amount_ = std::round(at.y());
            age_->setValue(std::round(at.x()));
        });
    }

    void refresh() override {
        const Claim claim{age_->value(), amount_};
        job_->request([claim, k = k_->count()](const Job&) { return ScalingExperiment(claim, k); },
                      [this, claim](const ScalingExperiment& experiment) {
                          raw_->showChart(neighboursChart(experiment, experiment.raw(), claim));
                          standardised_->showChart(
                              neighboursChart(experiment, experiment.standardised(), claim));
                          showFindings(experiment.findings());
                      });
    }

private:
    double amount_ = 10'000;
    LessonSlider* age_ = addSlider(
        "Driver's age", {.low = ScalingExperiment::youngest, .high = ScalingExperiment::oldest, .start = 26});
    LessonSlider* k_ = addSlider("Neighbours (k)", {.low = 1, .high = 25, .start = 7});
    ChartView* raw_ = addChart("In raw units");
    ChartView* standardised_ = addChart("Standardised");
    LatestJob* job_ = addJob();
};

} // namespace

Lesson* makeScalingLesson(const LessonText& text) {
    return new ScalingLesson(text);
}

} // namespace claimlens
