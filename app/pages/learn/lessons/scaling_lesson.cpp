#include "app/pages/learn/lessons/lessons.h"
#include "engine/lessons/scaling_experiment.h"

#include <cmath>
#include <numbers>

namespace claimlens {
namespace {

using Claim = ScalingExperiment::Claim;

/// In raw units it is so much wider than the picture that it shows as a band.
Series ringAbout(const QPointF& centre, double radius) {
    constexpr int corners = 120;
    Series ring = lineSeries("Reach", Ink::accent());
    for (int corner = 0; corner <= corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        ring.add(centre.x() + radius * std::cos(angle), centre.y() + radius * std::sin(angle));
    }
    return ring;
}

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
    Series spokes = lineSeries({}, Ink::muted());
    for (const Neighbour& neighbour : search.neighbours) {
        const QPointF at = placeOf(experiment.claimAt(neighbour.row));
        addStroke(spokes, placeOf(claim), at);
        spec.markers.push_back({at, Ink::ofClass(neighbour.label)});
    }
    spec.series.insert(spec.series.begin(),
                       {std::move(spokes), ringAbout(placeOf(claim), search.neighbours.back().distance)});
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
    LessonSlider* k_ = addSlider("Neighbours (k)", {.low = 1, .high = 25, .start = 9});
    ChartView* raw_ = addChart("In raw units");
    ChartView* standardised_ = addChart("Standardised");
    LatestJob* job_ = addJob();
};

} // namespace

Lesson* makeScalingLesson(const LessonText& text) {
    return new ScalingLesson(text);
}

} // namespace claimlens
