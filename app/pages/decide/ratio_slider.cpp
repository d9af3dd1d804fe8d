#include "app/pages/decide/ratio_slider.h"

#include "app/pages/common/page.h"
#include "app/pages/decide/cost_edits.h"
#include "engine/study/breakdown.h"
#include "widgets/decision/cost_slider.h"
#include "widgets/kit/panels.h"
#include "widgets/kit/scaling.h"

namespace claimlens {

RatioSlider::RatioSlider(OpenStudy& study)
    : study_(study), slider_(new CostSlider), ratio_(named(makeLabel({}, Tone::Heading), "Ratio")) {
    setScaledWidth(ratio_, 64);
    setLayout(makeRow({{slider_, 1}, ratio_}));
    connect(slider_, &CostSlider::moved, this, &RatioSlider::slideTo);
    connect(slider_, &CostSlider::released, &study, &OpenStudy::endDrag);
    (new WhenVisible(this, [this] { showRatio(); }))->on(study, &OpenStudy::comparisonChanged);
}

void RatioSlider::slideTo(std::size_t stop) {
    if (!study_.shownComparison() || stop >= stops_.missedClaim.size())
        return;
    LossMatrix losses = study_.shownComparison()->losses().incurred;
    losses.missedClaim() = stops_.missedClaim[stop];
    isSliding_ = true;
    const QString problem = study_.editDecision(
        [&](DecisionSettings& decision) { setLosses(decision, losses); }, OpenStudy::Gesture::Drag);
    isSliding_ = false;
    if (!problem.isEmpty())
        Q_EMIT refused(problem);
}

void RatioSlider::showRatio() {
    if (!study_.shownComparison())
        return;
    const StudyLosses& losses = study_.shownComparison()->losses();
    const auto ratio = losses.costRatio();
    slider_->setWording(study_.shownComparison()->wording());
    ratio_->setText(ratio ? formatRatio(*ratio) : "–");
    // The stops stay put under a hand, so a typed cost can be stepped back to.
    if (!isSliding_ && !slider_->isHeld()) {
        stops_ = CostStops::of(losses);
        slider_->showStops(stops_.ratios.size(), stops_.current);
        if (slider_->band().size() != stops_.ratios.size())
            slider_->showBand({});
    }
    if (!isSliding_ || !bandOutlastsSliding_)
        findCheapestByRatio();
}

void RatioSlider::findCheapestByRatio() {
    // A slide brings a threshold that was set by hand back to the formula.
    bandOutlastsSliding_ = study_.decision().origin != ThresholdOrigin::Hand;
    const auto work = [comparison = study_.shownComparison(), ratios = stops_.ratios](const Job& job) {
        WinnerBand band;
        for (const auto& winner : cheapestByRatio(*comparison, ratios, job)) {
            const ModelResult* model = winner ? comparison->results().models[*winner].get() : nullptr;
            band.push_back(model ? std::optional(BandWinner{Ink::ofModel(model->series), model->title})
                                 : std::nullopt);
        }
        return band;
    };
    banding_.start({}, work, [this](WinnerBand band) { slider_->showBand(std::move(band)); });
}

} // namespace claimlens
