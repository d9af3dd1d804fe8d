#include "app/pages/learn/lessons/lessons.h"
#include "engine/core/errors.h"
#include "engine/lessons/scaling_experiment.h"
#include "widgets/kit/panels.h"

#include <cmath>
#include <numbers>

#include <QCheckBox>
#include <QPlainTextEdit>
#include <QPolygonF>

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

ChartSpec neighboursChart(const ScalingExperiment& experiment, const ScalingExperiment::Search& search) {
    const Claim& claim = experiment.asked();
    const auto placeOf = [&](const Claim& each) {
        return QPointF(search.scaled(each).age, search.scaled(each).amount);
    };
    const bool isRaw = &search == &experiment.raw();
    const QString units = isRaw ? "" : ", standardised";
    QPolygonF places{placeOf(claim)};
    for (std::size_t row = 0; row < experiment.labels().size(); ++row)
        places << placeOf(experiment.claimAt(row));
    const QRectF bounds = places.boundingRect();
    const QPointF margin = (bounds.bottomRight() - bounds.topLeft()) * 0.05;
    const QPointF low = bounds.topLeft() - margin;
    const QPointF high = bounds.bottomRight() + margin;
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
        addControl({}, isTyping_);
        points_->setPlainText("30 1000 yes\n28 9000 yes\n62 2000 no\n55 8000 no\n58 1200");
        points_->setTabChangesFocus(true);
        pointsCard_ =
            new Card("Your points",
                     {makeParagraph("Age, amount, and yes or no. A line with neither is the claim to score.",
                                    Tone::Muted),
                      {points_, 1}});
        addPanel(pointsCard_, 3);
        connect(isTyping_, &QCheckBox::toggled, this, [this](bool isOn) {
            if (isOn)
                k_->setValue(1);
            refresh();
        });
        connect(points_, &QPlainTextEdit::textChanged, this, &Lesson::refresh);
        connect(raw_, &ChartView::clicked, this, [this](const QPointF& at) {
            amount_ = std::round(at.y());
            age_->setValue(std::round(at.x()));
        });
    }

    void refresh() override {
        pointsCard_->setVisible(isTyping_->isChecked());
        std::optional<ScalingExperiment::Typed> typed;
        try {
            typed = isTyping_->isChecked()
                        ? std::optional(ScalingExperiment::Typed::parse(points_->toPlainText()))
                        : std::nullopt;
        } catch (const Error& error) {
            job_->cancel();
            showProblem(error.message());
            return;
        }
        age_->setEnabled(!typed || !typed->asked);
        job_->request(
            [typed, claim = Claim{age_->value(), amount_}, k = k_->count()](const Job&) {
                return typed ? ScalingExperiment(typed->asked.value_or(claim), k, typed->claims)
                             : ScalingExperiment(claim, k);
            },
            [this](const ScalingExperiment& experiment) {
                raw_->showChart(neighboursChart(experiment, experiment.raw()));
                standardised_->showChart(neighboursChart(experiment, experiment.standardised()));
                showFindings(experiment.findings());
            });
    }

private:
    QCheckBox* isTyping_ = named(new QCheckBox("Type the points"), "Type the points");
    QPlainTextEdit* points_ = named(new QPlainTextEdit, "Points");
    Card* pointsCard_ = nullptr;
    double amount_ = 10'000;
    LessonSlider* age_ = addSlider(
        "Driver's age", {.low = ScalingExperiment::youngest, .high = ScalingExperiment::oldest, .start = 26});
    LessonSlider* k_ = addSlider("Neighbours (k)", {.low = 1, .high = 25, .start = 9});
    ChartView* raw_ = addChart("In raw units", 5);
    ChartView* standardised_ = addChart("Standardised", 5);
    LatestJob* job_ = addJob();
};

} // namespace

Lesson* makeScalingLesson(const LessonText& text) {
    return new ScalingLesson(text);
}

} // namespace claimlens
