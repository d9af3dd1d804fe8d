#include "app/pages/models/charts_view.h"

#include "engine/explain/predictor_effects.h"
#include "widgets/charts/chart_view.h"

namespace claimlens {

ChartsView::ChartsView(OpenStudy& study, const QString& name, ChartMaker maker, Subject subject)
    : ModelView(study, name), maker_(maker), subject_(subject), predictor_(refreshingCombo("Predictor")),
      choice_(makeCombo("Chart to show", {}, 18)), chart_(new ChartView(name + " chart")) {
    setParts(makeRow({predictor_, choice_}), makeRow({chart_}));
    predictor_->setVisible(subject == Subject::Predictor);
    choice_->hide();
    setFocusProxy(chart_);
    connect(choice_, &QComboBox::activated, this, &ChartsView::showChosenChart);
}

void ChartsView::refresh() {
    ChartRequest request{plan(), model(), wording()};
    charts_.clear();
    if (subject_ == Subject::Predictor) {
        const UsedPredictors used = UsedPredictors::of(*plan());
        if (used.names.isEmpty()) {
            showMessage("No predictor varies among the training rows.");
            return;
        }
        keepChoice(predictor_, used.names, used.byStrength.front());
        request.feature = used.features[predictor_->currentIndex()];
    }
    compute(
        [maker = maker_, request](const Job& job) {
            return maker({request.plan, request.model, request.wording, request.feature, job});
        },
        [this](std::vector<CaptionedChart> charts) {
            charts_ = std::move(charts);
            QStringList choices;
            for (const CaptionedChart& chart : charts_)
                choices << chart.choice;
            keepChoice(choice_, choices);
            choice_->setVisible(choices.size() > 1);
            showChosenChart();
        });
}

void ChartsView::showChosenChart() {
    if (charts_.empty())
        return;
    const CaptionedChart& chosen = charts_[choice_->currentIndex()];
    chart_->showChart(chosen.spec);
    if (chosen.spec.series.empty())
        showMessage(chosen.caption);
    else
        showBody(chosen.caption);
}

Drawing ChartsView::drawing() const {
    Drawing drawing = chart_->drawing();
    if (const std::optional<ChartSpec>& complete = charts_[choice_->currentIndex()].complete)
        drawing.data = [spec = *complete] { return spec.points(); };
    return drawing;
}

} // namespace claimlens
