#include "app/pages/learn/frame/lesson_slider.h"

#include "engine/core/text.h"
#include "widgets/kit/controls.h"

namespace claimlens {

LessonSlider::LessonSlider(const QString& name, SliderScale scale)
    : scale_(std::move(scale)), value_(scale_.start), slider_(named(new QSlider(Qt::Horizontal), name)),
      reading_(named(makeLabel({}, Tone::Heading), name + " value")) {
    slider_->setRange(0, stopNear(scale_.high));
    slider_->setPageStep(std::max(1, slider_->maximum() / 10));
    setLayout(makeColumn({makeRow({makeLabel(name, Tone::Muted), reading_, Stretch()}), slider_}, 0));
    // The track must not change its length under the pointer as the reading does.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setValue(scale_.start);
    connect(slider_, &QSlider::valueChanged, this, [this](int stop) {
        // Rounded, so that 30 steps of 0.01 are the 0.3 that is shown.
        setValue(std::round((scale_.low + stop * scale_.step) * 1e6) / 1e6);
    });
}

void LessonSlider::setValue(double value) {
    value_ = std::clamp(value, scale_.low, scale_.high);
    if (slider_->value() != stopNear(value_)) {
        const QSignalBlocker quiet(slider_);
        moveNear(value_);
    }
    showValue();
    Q_EMIT changed();
}

void LessonSlider::setEnds(double low, double high, double value) {
    const QSignalBlocker quiet(this);
    scale_.low = low;
    scale_.high = high;
    slider_->setMaximum(stopNear(high));
    slider_->setPageStep(std::max(1, slider_->maximum() / 10));
    setValue(value);
}

void LessonSlider::showValue() {
    reading_->setText(scale_.describe ? scale_.describe(value_) : formatNumber(value_));
    slider_->setAccessibleDescription(reading_->text());
}

} // namespace claimlens
