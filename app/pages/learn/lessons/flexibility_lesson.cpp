#include "app/pages/learn/lessons/lessons.h"
#include "app/pages/learn/lessons/plane_chart.h"
#include "engine/core/text.h"
#include "engine/lessons/flexibility_experiment.h"
#include "widgets/charts/chart_view.h"
#include "widgets/kit/controls.h"

namespace claimlens {
namespace {

using Flexibility = FlexibilityExperiment;

ChartSpec errorsChart(const Flexibility& experiment, const Flexibility::Errors& errors,
                      const std::array<int, 2>& values) {
    const double bayes = errorRateOf(plane::bayesCounts(plane::validation()));
    ChartSpec spec{.title = "Training and validation error on synthetic claims",
                   .x = {.label = experiment.flexibilityLabel(), .ticks = Axis::Ticks::Logarithmic},
                   .y = {"Error rate", Range{-0.01, 0.4}, Axis::Ticks::Percent},
                   .series = {lineSeries("Training", Ink::muted()), lineSeries("Validation", Ink::accent())},
                   .legend = Qt::AlignTop,
                   .guides = {Guide::horizontal(bayes, Ink::text()).inLegend("Best possible")}};
    for (const auto& [value, judged] : errors) {
        for (std::size_t line = 0; line < 2; ++line) {
            Series& series = spec.series[line];
            series.add(experiment.flexibilityOf(value),
                       errorRateOf(line == 0 ? judged.training : judged.validation));
            series.detailName = "Setting";
            series.details.push_back(value);
            if (value == values[0] || value == values[1])
                spec.markers.push_back({.at = {series.x.back(), series.y.back()},
                                        .ink = series.ink,
                                        .label = line == 1 ? experiment.describe(value) : QString()});
        }
    }
    return spec;
}

class FlexibilityLesson : public Lesson {
public:
    explicit FlexibilityLesson(const LessonText& text) : Lesson(text, Flexibility::answer) {
        for (ChartView* picture : pictures_)
            picture->setContextMenuPolicy(Qt::PreventContextMenu);
        for (ChartView* picture : pictures_)
            connect(picture, &ChartView::clicked, this, [this](const QPointF& at, Qt::MouseButton button) {
                experiment_.training.push_back(
                    {at.x(), at.y(), static_cast<ClassIndex>(button == Qt::LeftButton)});
                ladder_ = std::make_shared<Flexibility::Errors>();
                refresh();
            });
    }

    void refresh() override {
        const auto kind = static_cast<Flexibility::Kind>(model_->currentIndex());
        if (std::exchange(experiment_.kind, kind) != kind) {
            const std::vector<int> ladder = experiment_.ladder();
            settings_[0]->setEnds(ladder.front(), ladder.back(), ladder.front());
            settings_[1]->setEnds(ladder.front(), ladder.back(), ladder.back());
            ladder_ = std::make_shared<Flexibility::Errors>();
        }
        const std::array values{static_cast<int>(settings_[0]->count()),
                                static_cast<int>(settings_[1]->count())};
        job_->request([experiment = experiment_, ladder = ladder_,
                       values](const Job& job) { return measure(experiment, *ladder, values, job); },
                      [this](const Measured& measured) { showMeasured(measured); });
    }

private:
    struct Measured {
        Flexibility experiment;
        std::array<int, 2> values;
        Flexibility::Errors errors;
        std::array<Scores, 2> grids{};
    };

    static Measured measure(const Flexibility& experiment, Flexibility::Errors& ladder,
                            const std::array<int, 2>& values, const JobControl& job) {
        if (ladder.empty())
            ladder = experiment.errors(job);
        Measured measured{experiment, values, ladder};
        for (std::size_t side = 0; side < 2; ++side) {
            const plane::Fitted model = experiment.fit(values[side], job);
            measured.errors[values[side]] = experiment.judge(model);
            measured.grids[side] = model.gridScores();
        }
        return measured;
    }

    void showMeasured(const Measured& measured) {
        const Flexibility& experiment = measured.experiment;
        for (std::size_t side = 0; side < 2; ++side)
            pictures_[side]->showChart(
                planeChart("The boundary with " + experiment.describe(measured.values[side]),
                           experiment.training, measured.grids[side]));
        curves_->showChart(errorsChart(experiment, measured.errors, measured.values));
        showFindings(experiment.findings(measured.errors, measured.values));
    }

    LessonSlider* addSetting(const QString& name, double start) {
        return addSlider(name, {.low = 1,
                                .high = static_cast<double>(experiment_.ladder().back()),
                                .start = start,
                                .describe = [this](double value) {
                                    return experiment_.describe(static_cast<int>(value));
                                }});
    }

    Flexibility experiment_;
    /// Filled by the first job that needs it. Only jobs read it, and they run one at a time.
    std::shared_ptr<Flexibility::Errors> ladder_ = std::make_shared<Flexibility::Errors>();
    std::array<LessonSlider*, 2> settings_{addSetting("Left", 1), addSetting("Right", 100)};
    QComboBox* model_ = addChoice("Model", {"Tree", "Forest", "Neighbours", "Regression"},
                                  static_cast<int>(experiment_.kind));
    std::array<ChartView*, 2> pictures_{addChart("The left setting"), addChart("The right setting")};
    ChartView* curves_ = addChartBesideFigures("From stiff to flexible");
    LatestJob* job_ = addJob();
};

} // namespace

Lesson* makeFlexibilityLesson(const LessonText& text) {
    return new FlexibilityLesson(text);
}

} // namespace claimlens
