#include "widgets/decision/cost_slider.h"

#include "engine/core/text.h"
#include "widgets/kit/controls.h"
#include "widgets/kit/scaling.h"

#include <QPainter>
#include <QSlider>

namespace claimlens {
namespace {

constexpr int bandHeight = 19;

} // namespace

QString formatRatio(double ratio) {
    return "1 : " + formatNumber(QString::number(ratio, 'g', 3).toDouble());
}

CostSlider::CostSlider() : slider_(makeSlider("Cost ratio")) {
    slider_->setPageStep(8);
    setWording({});
    setToolTip("The model that costs least at each ratio, under the threshold and capacity in force");
    setMinimumWidth(180);
    setLayout(makeColumn({slider_}));
    followScale(this, [this] { layout()->setContentsMargins(0, 0, 0, theme().scaled(bandHeight)); });
    connect(slider_, &QSlider::valueChanged, this, [this](int stop) { Q_EMIT moved(stop); });
    connect(slider_, &QSlider::sliderReleased, this, &CostSlider::released);
}

void CostSlider::showStops(std::size_t count, std::size_t current) {
    const QSignalBlocker quiet(slider_);
    slider_->setEnabled(count > 1);
    slider_->setRange(0, std::max(1, static_cast<int>(count) - 1));
    slider_->setValue(static_cast<int>(current));
    update();
}

bool CostSlider::isHeld() const {
    return slider_->isSliderDown();
}

void CostSlider::setWording(const Wording& wording) {
    slider_->setToolTip(wording.say("How many false alarms one missed {claim} is worth"));
}

void CostSlider::showBand(WinnerBand band) {
    band_ = std::move(band);
    update();
}

double CostSlider::centreOf(double stop) const {
    const double handle = theme().scaled(20);
    return handle / 2 + (width() - handle) * stop / slider_->maximum();
}

void CostSlider::paintEvent(QPaintEvent*) {
    constexpr int padding = 8;
    QPainter painter(this);
    const Theme& look = theme();
    painter.setFont(look.font(10.5));
    const QFontMetrics metrics = painter.fontMetrics();
    const double top = slider_->geometry().bottom() + 3;
    const auto stopsNeeded = [&](const QString& label) {
        return (metrics.horizontalAdvance(label) + padding) / (centreOf(1) - centreOf(0));
    };
    for (const BandRun& run : labelledRuns(band_, stopsNeeded)) {
        const QRectF box(
            QPointF(centreOf(static_cast<double>(run.first) - 0.5), top),
            QPointF(centreOf(static_cast<double>(run.end) - 0.5) - 1, top + look.scaled(bandHeight) - 4));
        painter.fillRect(box, run.ink ? blended(look.surface, look.colourOf(*run.ink), 0.42) : look.hover);
        painter.setPen(run.ink ? look.text : look.mutedText);
        painter.drawText(box, Qt::AlignCenter,
                         metrics.elidedText(run.label, Qt::ElideRight, static_cast<int>(box.width())));
    }
}

} // namespace claimlens
