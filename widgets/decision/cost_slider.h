#pragma once

#include "engine/core/wording.h"
#include "widgets/theme/theme.h"

#include <QWidget>

#include <optional>

class QSlider;

namespace claimlens {

/// Sets how many false alarms a missed claim is worth, on a logarithmic scale of round ratios. The band under
/// it shows which model is cheapest at each.
class CostSlider : public QWidget {
    Q_OBJECT

public:
    struct Winner {
        Ink ink;
        QString name;

        bool operator==(const Winner&) const = default;
    };
    using Band = std::vector<std::optional<Winner>>;

    CostSlider();

    /// The slider's stops, ascending.
    static const std::vector<double>& ratios();
    static std::size_t stopNearest(double ratio);

    void setWording(const Wording& wording);

    /// Moves to the nearest stop. Without a ratio the slider is disabled.
    void showRatio(std::optional<double> ratio);
    /// One for each stop, or none.
    void showBand(Band band);
    const Band& band() const { return band_; }

Q_SIGNALS:
    void moved(double ratio);
    void released();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    double centreOf(double stop) const;

    QSlider* slider_;
    Band band_;
};

/// Such as "1 : 6".
QString formatRatio(double ratio);

} // namespace claimlens
