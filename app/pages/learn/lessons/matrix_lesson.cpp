#include "app/pages/learn/frame/typed_rates.h"
#include "app/pages/learn/lessons/lessons.h"
#include "engine/core/text.h"
#include "engine/core/typed_number.h"
#include "engine/lessons/matrix_experiment.h"
#include "widgets/decision/matrix_view.h"
#include "widgets/kit/controls.h"
#include "widgets/kit/scaling.h"

namespace claimlens {
namespace {

constexpr double dearestMiss = 2000;

ChartSpec costChart(const MatrixExperiment& experiment, double missedClaim) {
    ChartSpec spec{.title = "Cost per claim as a missed claim grows dearer",
                   .x = {"Cost of a missed claim", Range{0, dearestMiss}},
                   .y = {"Cost per claim"},
                   .legend = Qt::AlignTop,
                   .guides = {Guide::vertical(missedClaim)}};
    for (std::size_t model = 0; model < experiment.models.size(); ++model) {
        const NamedCounts& drawn = experiment.models[model];
        Series& line = spec.series.emplace_back(Series{drawn.name, Ink::ofModel(drawn.series)});
        for (const double cost : {0.0, dearestMiss})
            line.add(cost, experiment.costPerClaim(model, cost));
        spec.markers.push_back({{missedClaim, experiment.costPerClaim(model, missedClaim)}, line.ink});
    }
    return spec;
}

class MatrixLesson : public Lesson {
public:
    explicit MatrixLesson(const LessonText& text) : Lesson(text, MatrixExperiment::answer) {
        QBoxLayout* counts = makeRow({}, 5);
        for (const char* cell : {"TP", "FN", "FP", "TN"}) {
            QLineEdit* field = fields_.emplace_back(makeField(cell, 58));
            counts->addWidget(makeLabel(cell));
            counts->addWidget(field);
            connect(field, &QLineEdit::textChanged, this, &Lesson::refresh);
        }
        counts_ = widgetOf(counts);
        startControlRow();
        source_ = addChoice("Your own model", {"From counts", "From rates"});
        addControl({}, counts_);
        addControl({}, rates_);
        endControlRow();
        connect(rates_, &TypedRates::changed, this, &Lesson::refresh);
        QBoxLayout* head = addPicture(
            "The matrices", widgetOf(makeColumn({Stretch(), {matrices_, 100}, Stretch()}, 0)),
            [this] { return drawingOf(matrices_->matrices()); }, 4);
        head->insertWidget(1, load_);
        connect(load_, &QPushButton::clicked, this, [this] {
            focusMainControl();
            for (QLineEdit* field : fields_)
                field->clear();
            rates_->clear();
        });
        followScale(matrices_, [this] { matrices_->setMaximumHeight(theme().scaled(230)); });
        costs_ = addChart("Who is cheapest", 3);
    }

    void refresh() override {
        const bool isFromRates = source_->currentIndex() == 1;
        counts_->setHidden(isFromRates);
        rates_->setVisible(isFromRates);
        const std::optional<BinaryCounts> typed = isFromRates ? countsFromRates() : typedCounts();
        const bool isOwn = typed && *typed != BinaryCounts();
        const MatrixExperiment experiment = isOwn ? MatrixExperiment::ofOwn(*typed) : MatrixExperiment();
        load_->setVisible(isOwn);
        LessonFindings findings = experiment.findings(missed_->value());
        MatrixSet set{{"No", "Yes"}, {"pass", "flag"}};
        for (const auto& [name, counts, series] : experiment.models) {
            const FigureRow& row = findings.table.rows[set.panels.size()];
            set.panels.push_back({name, Ink::ofModel(series), ConfusionMatrix(counts),
                                  (row.isBest ? "cheapest: " : "costs ") + row.cells[1].text});
        }
        matrices_->showMatrices(std::move(set));
        costs_->showChart(costChart(experiment, missed_->value()));
        showFindings(std::move(findings));
        if (!typed)
            showProblem(isFromRates ? "A rate is from 0% to 100%."
                                    : "A count is a whole number from 0 to 1,000,000,000.");
    }

private:
    std::optional<BinaryCounts> countsFromRates() {
        if (const auto stated = rates_->rates())
            return stated->counts();
        return rates_->hasMistake() ? std::nullopt : std::optional(BinaryCounts());
    }

    /// A field that is left empty counts no claims.
    std::optional<BinaryCounts> typedCounts() {
        std::vector<std::uint64_t> counts;
        for (QLineEdit* field : fields_) {
            const auto count =
                field->text().trimmed().isEmpty() ? 0.0 : parseTypedNumber(field->text(), {0, 1e9, true});
            markInvalid(field, !count);
            if (count)
                counts.push_back(static_cast<std::uint64_t>(*count));
        }
        if (counts.size() < fields_.size())
            return std::nullopt;
        return BinaryCounts{counts[0], counts[1], counts[2], counts[3]};
    }

    LessonSlider* missed_ = addSlider("Missed claim", {.high = dearestMiss, .step = 50, .start = 1200});
    QComboBox* source_ = nullptr;
    QWidget* counts_ = nullptr;
    std::vector<QLineEdit*> fields_;
    TypedRates* rates_ = new TypedRates;
    MatrixView* matrices_ = new MatrixView("The matrices");
    QPushButton* load_ = makeButton("Load the three models", ButtonKind::Link);
    ChartView* costs_ = nullptr;
};

} // namespace

Lesson* makeMatrixLesson(const LessonText& text) {
    return new MatrixLesson(text);
}

} // namespace claimlens
