#include "app/pages/learn/lessons/lessons.h"
#include "engine/core/text.h"
#include "engine/lessons/rarity_experiment.h"
#include "widgets/kit/controls.h"

namespace claimlens {
namespace {

using Rarities = std::vector<RarityExperiment>;

ChartSpec accuracyChart(const Rarities& all, std::size_t current) {
    ChartSpec spec{.title = "Accuracy on synthetic claims as positive ones grow rare",
                   .x = {"Share of claims that are positive", Range{0, 0.51}, Axis::Ticks::Percent},
                   .y = {{}, Range{-0.02, 1.03}, Axis::Ticks::Percent},
                   .series = {lineSeries("Accuracy, no flags", Ink::text(), Qt::DashLine),
                              lineSeries("Accuracy, model", Ink::accent()),
                              lineSeries("Sensitivity, model", Ink::ofClass(1))},
                   .legend = Qt::AlignRight | Qt::AlignBottom,
                   .guides = {Guide::vertical(all[current].positiveShare)}};
    for (const RarityExperiment& each : all) {
        const auto add = [&](std::size_t line, Metric metric, const RarityExperiment::Judged& judged) {
            spec.series[line].add(each.positiveShare, valueOf(metric, judged.counts).value_or(missingNumber));
        };
        add(0, Metric::Accuracy, each.flaggingNothing);
        add(1, Metric::Accuracy, each.corrected);
        add(2, Metric::Sensitivity, each.corrected);
    }
    for (const Series& line : spec.series)
        spec.markers.push_back(
            {.at = {line.x[current], line.y[current]}, .ink = line.ink, .track = spec.markers.size()});
    return spec;
}

ChartSpec promisesChart(const RarityExperiment& experiment) {
    ChartSpec spec{.title = "Probabilities after resampling synthetic claims",
                   .x = {"Predicted probability", Range{0, 1}, Axis::Ticks::Percent},
                   .y = {"Share that were positive", Range{-0.02, 1.03}, Axis::Ticks::Percent},
                   .legend = Qt::AlignLeft | Qt::AlignTop,
                   .guides = {Guide::diagonal()}};
    const auto add = [&](const QString& name, Ink ink, const RarityExperiment::Judged& judged) {
        Series& line = spec.series.emplace_back(Series{name, ink, Series::Shape::LineWithDots});
        line.line = Qt::SolidLine;
        for (const ScoreGroup& group : judged.reliability)
            line.add(group.meanScore, group.observedRate());
    };
    add("Uncorrected", Ink::ofModel(3), experiment.uncorrected);
    add("Corrected", Ink::accent(), experiment.corrected);
    return spec;
}

class RarityLesson : public Lesson {
public:
    explicit RarityLesson(const LessonText& text) : Lesson(text, RarityExperiment::answer) {
        connect(accuracy_, &ChartView::markerDragged, this,
                [this](std::size_t, std::size_t stop) { share_->moveNear(static_cast<double>(stop)); });
    }

    void refresh() override {
        const auto method = static_cast<Resampling>(method_->currentIndex());
        const auto work = [method](const Job& job) {
            Rarities all;
            for (const double share : RarityExperiment::positiveShares)
                all.push_back(RarityExperiment::run(share, method, job));
            return all;
        };
        if (std::exchange(requested_, method) != method)
            job_->request(work, [this](Rarities all) {
                all_ = std::move(all);
                refresh();
            });
        if (all_.empty())
            return;
        accuracy_->showChart(accuracyChart(all_, share_->count()));
        promises_->showChart(promisesChart(all_[share_->count()]));
        showFindings(all_[share_->count()].findings());
    }

private:
    std::optional<Resampling> requested_;
    Rarities all_;
    LessonSlider* share_ = addSlider(
        "Positive claims",
        {.high = RarityExperiment::positiveShares.size() - 1, .start = 5, .describe = [](double stop) {
             return formatPercent(RarityExperiment::positiveShares[static_cast<std::size_t>(stop)]);
         }});
    QComboBox* method_ = addChoice("Resampling", {"None", "Undersample", "Oversample", "Weight"},
                                   static_cast<int>(Resampling::Undersample));
    ChartView* accuracy_ = addChart("Accuracy flatters");
    ChartView* promises_ = addChart("Resampling inflates probabilities");
    LatestJob* job_ = addJob();
};

} // namespace

Lesson* makeRarityLesson(const LessonText& text) {
    return new RarityLesson(text);
}

} // namespace claimlens
