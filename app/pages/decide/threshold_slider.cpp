#include "app/pages/decide/threshold_slider.h"

#include "app/pages/common/page.h"
#include "app/study/open_study.h"
#include "widgets/kit/controls.h"

#include <QSlider>

#include <algorithm>
#include <cmath>

namespace claimlens {
namespace {

constexpr int thresholdStops = 100;

} // namespace

ThresholdSlider::ThresholdSlider(OpenStudy& study)
    : study_(study), slider_(makeSlider("Threshold slider")), positive_(makeLabel({}, Tone::Muted)),
      negative_(makeLabel({}, Tone::Muted)) {
    slider_->setRange(0, thresholdStops);
    slider_->setPageStep(thresholdStops / 10);
    slider_->setMinimumWidth(180);
    setLayout(makeRow({positive_, {slider_, 1}, negative_}));
    connect(slider_, &QSlider::valueChanged, this, &ThresholdSlider::slideTo);
    connect(slider_, &QSlider::sliderReleased, &study, &OpenStudy::endDrag);
    (new WhenVisible(this, [this] { showThreshold(); }))->on(study, &OpenStudy::comparisonChanged);
}

void ThresholdSlider::slideTo(int stop) {
    const auto setThreshold = [stop](DecisionSettings& decision) {
        decision.origin = stop == thresholdStops / 2 ? ThresholdOrigin::Formula : ThresholdOrigin::Hand;
        decision.handThreshold = static_cast<double>(stop) / thresholdStops;
    };
    study_.editDecision(setThreshold, OpenStudy::Gesture::Drag);
}

void ThresholdSlider::showThreshold() {
    const ComparisonPointer& comparison = study_.shownComparison();
    if (!comparison)
        return;
    const auto shortName = [&](qsizetype label) {
        constexpr int widest = 160;
        return fontMetrics().elidedText(comparison->plan().outcome.classNames[label], Qt::ElideRight, widest);
    };
    positive_->setText("Predict " + shortName(1) + " more often");
    negative_->setText("Predict " + shortName(0) + " more often");
    const std::optional<DecisionRule>& rule =
        comparison->standings()[comparison->cheapest().value_or(0)].rule;
    if (!rule || !rule->threshold || slider_->isSliderDown())
        return;
    const QSignalBlocker quiet(slider_);
    slider_->setValue(static_cast<int>(std::lround(std::clamp(*rule->threshold, 0.0, 1.0) * thresholdStops)));
}

} // namespace claimlens
