#pragma once

#include <QSlider>

#include <functional>

class QLabel;

namespace claimlens {

struct SliderScale {
    double low = 0;
    double high = 1;
    double step = 1;
    double start = 0;
    /// Writes a value beside the slider. If empty, it is written as a plain number.
    std::function<QString(double)> describe{};
};

/// A named slider that shows its value.
class LessonSlider : public QWidget {
    Q_OBJECT

public:
    LessonSlider(const QString& name, SliderScale scale);

    QSlider* track() const { return slider_; }
    double value() const { return value_; }
    /// For a slider of whole numbers.
    std::size_t count() const { return static_cast<std::size_t>(value_); }
    /// Keeps the value exactly, even between stops, so long as it is on the scale.
    void setValue(double value);
    /// Emits nothing.
    void setEnds(double low, double high, double value);
    void moveNear(double value) { slider_->setValue(stopNear(value)); }
    /// For when the same value has come to mean something else.
    void showValue();

Q_SIGNALS:
    void changed();

private:
    int stopNear(double value) const { return qRound((value - scale_.low) / scale_.step); }

    SliderScale scale_;
    double value_;
    QSlider* slider_;
    QLabel* reading_;
};

} // namespace claimlens
