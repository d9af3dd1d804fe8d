#pragma once

#include "app/pages/models/captioned_charts.h"
#include "app/pages/models/model_view.h"

namespace claimlens {

class FigureView;

/// A scorecard's points, beside what their totals come to.
class PointsView : public ModelView {
public:
    explicit PointsView(OpenStudy& study);

private:
    void refresh() override;
    Drawing drawing() const override;

    FigureView* points_;
    FigureView* totals_;
};

/// One for each curve and pair of a scorecard.
std::vector<CaptionedChart> makePointsCharts(const ChartRequest& request);
std::vector<CaptionedChart> makeBlendWeightCharts(const ChartRequest& request);

} // namespace claimlens
