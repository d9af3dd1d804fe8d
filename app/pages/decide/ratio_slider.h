#pragma once

#include "app/study/open_study.h"
#include "engine/study/cost_stops.h"

#include <QWidget>

class QLabel;

namespace claimlens {

class CostSlider;

/// The cost slider, tied to the study's own costs, with its ratio beside it.
class RatioSlider : public QWidget {
    Q_OBJECT

public:
    explicit RatioSlider(OpenStudy& study);

Q_SIGNALS:
    /// The study could not take the costs that the slider was moved to.
    void refused(const QString& problem);

private:
    void slideTo(std::size_t stop);
    void showRatio();
    void findCheapestByRatio();

    OpenStudy& study_;
    CostSlider* slider_;
    QLabel* ratio_;
    CostStops stops_;
    bool isSliding_ = false;
    /// Whether the band will still hold after a slide.
    bool bandOutlastsSliding_ = false;
    JobSlot banding_;
};

} // namespace claimlens
