#pragma once

#include "engine/core/wording.h"
#include "widgets/decision/band_runs.h"

#include <QWidget>

class QSlider;

namespace claimlens {

/// Moves among round costs of a missed claim. The band under it shows which model is cheapest at each.
class CostSlider : public QWidget {
    Q_OBJECT

public:
    CostSlider();

    void setWording(const Wording& wording);

    /// Without stops the slider is disabled.
    void showStops(std::size_t count, std::size_t current);
    bool isHeld() const;
    /// One for each stop, or none.
    void showBand(WinnerBand band);
    const WinnerBand& band() const { return band_; }

Q_SIGNALS:
    void moved(std::size_t stop);
    void released();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    double centreOf(double stop) const;

    QSlider* slider_;
    WinnerBand band_;
};

/// Such as "1 : 6".
QString formatRatio(double ratio);

} // namespace claimlens
