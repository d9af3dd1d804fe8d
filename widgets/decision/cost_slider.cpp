#include "widgets/decision/cost_slider.h"

#include "engine/core/text.h"
#include "widgets/kit/controls.h"
#include "widgets/kit/scaling.h"

#include <QPainter>
#include <QSlider>

namespace claimlens {
namespace {

constexpr int bandHeight = 19;

std::vector<double> roundRatios() {
    std::vector<double> stops;
    for (const int decade : {1, 10, 100, 1000})
        for (int hundredths = 100; hundredths < 1000; hundredths += hundredths < 200   ? 10
                                                                    : hundredths < 300 ? 20
                                                                    : hundredths < 500 ? 25
                                                                                       : 50)
            stops.push_back(hundredths * decade / 1000.0);
    stops.push_back(1000);
    return stops;
}

} // namespace

QString formatRatio(double ratio) {
    return "1 : " + formatNumber(QString::number(ratio, 'g', 3).toDouble());
}

const std::vector<double>& CostSlider::ratios() {
    static const std::vector<double> stops = roundRatios();
    return stops;
}

CostSlider::CostSlider() : slider_(named(new QSlider(Qt::Horizontal), "Cost ratio")) {
    slider_->setRange(0, static_cast<int>(ratios().size()) - 1);
    slider_->setPageStep(8);
    setWording({});
    setToolTip("The model that costs least at each ratio, under the threshold and capacity in force");
    setMinimumWidth(180);
    setLayout(makeColumn({slider_}));
    followScale(this, [this] { layout()->setContentsMargins(0, 0, 0, theme().scaled(bandHeight)); });
    connect(slider_, &QSlider::valueChanged, this, [this](int stop) { Q_EMIT moved(ratios()[stop]); });
    connect(slider_, &QSlider::sliderReleased, this, &CostSlider::released);
}

void CostSlider::showRatio(std::optional<double> ratio) {
    const QSignalBlocker quiet(slider_);
    slider_->setEnabled(ratio.has_value());
    if (!ratio || slider_->isSliderDown())
        return;
    slider_->setValue(static_cast<int>(stopNearest(*ratio)));
}

std::size_t CostSlider::stopNearest(double ratio) {
    const auto nearest =
        std::ranges::min_element(ratios(), {}, [&](double stop) { return std::abs(std::log(stop / ratio)); });
    return static_cast<std::size_t>(nearest - ratios().begin());
}

void CostSlider::setWording(const Wording& wording) {
    slider_->setToolTip(wording.say("How many false alarms one missed {claim} is worth"));
}

void CostSlider::showBand(Band band) {
    band_ = std::move(band);
    update();
}

double CostSlider::centreOf(double stop) const {
    const double handle = theme().scaled(20);
    return handle / 2 + (width() - handle) * stop / slider_->maximum();
}

void CostSlider::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const Theme& look = theme();
    painter.setFont(look.font(10.5));
    const double top = slider_->geometry().bottom() + 3;
    for (std::size_t first = 0, end = 0; first < band_.size(); first = end) {
        while (end < band_.size() && band_[end] == band_[first])
            ++end;
        const std::optional<Winner>& winner = band_[first];
        const QRectF run(
            QPointF(centreOf(static_cast<double>(first) - 0.5), top),
            QPointF(centreOf(static_cast<double>(end) - 0.5), top + look.scaled(bandHeight) - 4));
        painter.fillRect(run, winner ? blended(look.surface, look.colourOf(winner->ink), 0.42) : look.hover);
        const QString name = winner ? winner->name : "No saving";
        painter.setPen(winner ? look.text : look.mutedText);
        if (painter.fontMetrics().horizontalAdvance(name) + 4 < run.width())
            painter.drawText(run, Qt::AlignCenter, name);
    }
}

} // namespace claimlens
