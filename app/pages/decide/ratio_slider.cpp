#include "app/pages/decide/ratio_slider.h"

#include "app/pages/common/page.h"
#include "app/pages/decide/cost_bar.h"
#include "engine/present/verdict.h"
#include "engine/study/breakdown.h"
#include "widgets/decision/cost_slider.h"
#include "widgets/kit/scaling.h"

namespace claimlens {
namespace {

double toSixDigits(double amount) {
    return QString::number(amount, 'g', 6).toDouble();
}

} // namespace

RatioSlider::RatioSlider(OpenStudy& study)
    : study_(study), slider_(new CostSlider), ratio_(named(makeLabel({}, Tone::Heading), "Ratio")) {
    setScaledWidth(ratio_, 64);
    setLayout(makeRow({{slider_, 1}, ratio_}));
    connect(slider_, &CostSlider::moved, this, &RatioSlider::slideTo);
    connect(slider_, &CostSlider::released, &study, &OpenStudy::endDrag);
    (new WhenVisible(this, [this] { showRatio(); }))->on(study, &OpenStudy::comparisonChanged);
}

void RatioSlider::slideTo(double ratio) {
    if (!study_.shownComparison())
        return;
    LossMatrix losses = study_.shownComparison()->losses().withCostRatio(ratio).incurred;
    Loss& missed = losses.missedClaim();
    missed = {toSixDigits(missed.fixed), toSixDigits(missed.share), missed.column};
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
    const auto ratio = study_.shownComparison()->losses().costRatio();
    slider_->setWording(study_.shownComparison()->wording());
    ratio_->setText(ratio ? formatRatio(*ratio) : "–");
    if (!isSliding_)
        slider_->showRatio(ratio);
    if (!isSliding_ || !bandOutlastsSliding_)
        findCheapestByRatio();
}

void RatioSlider::findCheapestByRatio() {
    // The stop under the handle stands for the very ratio in force, which may have been typed.
    std::vector<double> ratios = CostSlider::ratios();
    if (const auto ratio = study_.shownComparison()->losses().costRatio())
        ratios[CostSlider::stopNearest(*ratio)] = *ratio;
    // A slide moves to a round ratio, and brings a threshold that was set by hand back to the formula.
    bandOutlastsSliding_ =
        study_.decision().origin != ThresholdOrigin::Hand && (isSliding_ || ratios == CostSlider::ratios());
    const auto work = [comparison = study_.shownComparison(), ratios](const Job& job) {
        CostSlider::Band band;
        if (!comparison->losses().costRatio())
            return band;
        for (const auto& winner : cheapestByRatio(*comparison, ratios, job)) {
            const ModelResult* model = winner ? comparison->results().models[*winner].get() : nullptr;
            band.push_back(model
                               ? std::optional(CostSlider::Winner{Ink::ofModel(model->series), model->title})
                               : std::nullopt);
        }
        return band;
    };
    banding_.start({}, work, [this](CostSlider::Band band) { slider_->showBand(std::move(band)); });
}

} // namespace claimlens
