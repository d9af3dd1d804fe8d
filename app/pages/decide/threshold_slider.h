#pragma once

#include <QWidget>

class QLabel;
class QSlider;

namespace claimlens {

class OpenStudy;

/// Sets the threshold itself. It takes the cost slider's place where errors are counted.
class ThresholdSlider : public QWidget {
public:
    explicit ThresholdSlider(OpenStudy& study);

private:
    void slideTo(int stop);
    void showThreshold();

    OpenStudy& study_;
    QSlider* slider_;
    QLabel* positive_;
    QLabel* negative_;
};

} // namespace claimlens
