#include "app/pages/learn/lessons/lessons.h"
#include "app/pages/learn/lessons/plane_chart.h"
#include "engine/core/text.h"
#include "engine/lessons/folds_experiment.h"
#include "widgets/charts/chart_view.h"
#include "widgets/kit/controls.h"

namespace claimlens {
namespace {

ChartSpec roundChart(const FoldsExperiment::Round& round) {
    ChartSpec spec = planeChart("One fold held out", round.fitted, round.grid);
    for (const plane::Point& point : round.heldOut)
        spec.markers.push_back({.at = {point.x, point.y},
                                .ink = Ink::ofClass(point.label),
                                .isHollow = true,
                                .meaning = "Held out"});
    return spec;
}

ChartSpec roundsChart(const FoldsExperiment& experiment, std::size_t current) {
    ChartSpec spec{
        .title = "Cross-validation of synthetic claims",
        .x = {"Fold held out"},
        .y = {"Error rate", Range{0, 0.45}, Axis::Ticks::Percent},
        .series = {{{}, Ink::muted(), Series::Shape::Bars}, {{}, Ink::accent(), Series::Shape::Bars}},
        .legend = Qt::AlignTop,
        .guides = {
            Guide::horizontal(errorRateOf(experiment.crossValidated), Ink::text())
                .inLegend("Cross-validated"),
            Guide::horizontal(errorRateOf(experiment.training), Ink::ofClass(1)).inLegend("Training")}};
    for (std::size_t round = 0; round < experiment.rounds.size(); ++round) {
        const double error = errorRateOf(experiment.rounds[round].counts);
        spec.x.categories << formatCount(round + 1);
        spec.series[0].add(static_cast<double>(round), round == current ? 0 : error);
        spec.series[1].add(static_cast<double>(round), round == current ? error : 0);
    }
    return spec;
}

class FoldsLesson : public Lesson {
public:
    explicit FoldsLesson(const LessonText& text) : Lesson(text, FoldsExperiment::answer) {
        connect(rounds_, &ChartView::clicked, this,
                [this](const QPointF& at) { heldOut_->moveNear(at.x() + 1); });
    }

    void refresh() override {
        const std::pair wanted(folds_->count(), k_->count());
        if (std::exchange(requested_, wanted) != wanted) {
            heldOut_->setEnds(1, folds_->value(), heldOut_->value());
            job_->request(
                [wanted](const Job& job) { return FoldsExperiment::run(wanted.first, wanted.second, job); },
                [this](FoldsExperiment experiment) {
                    experiment_ = std::move(experiment);
                    refresh();
                });
        }
        const std::size_t round = heldOut_->count() - 1;
        if (round >= experiment_.rounds.size())
            return;
        plane_->showChart(roundChart(experiment_.rounds[round]));
        rounds_->showChart(roundsChart(experiment_, round));
        showFindings(experiment_.findings(round));
    }

private:
    FoldsExperiment experiment_;
    /// The folds and the k.
    std::pair<std::size_t, std::size_t> requested_;
    LessonSlider* heldOut_ = addSlider("Fold held out", {.low = 1, .high = 5, .start = 1});
    LessonSlider* folds_ = addSlider("Folds", {.low = 2, .high = FoldsExperiment::mostFolds, .start = 5});
    LessonSlider* k_ = addSlider("Neighbours (k)", {.low = 1, .high = 51, .step = 2, .start = 3});
    ChartView* plane_ = addChart("Fitted without the hollow claims", 4);
    ChartView* rounds_ = addChart("Each fold's error", 3);
    LatestJob* job_ = addJob();
};

} // namespace

Lesson* makeFoldsLesson(const LessonText& text) {
    return new FoldsLesson(text);
}

} // namespace claimlens
