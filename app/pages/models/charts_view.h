#pragma once

#include "app/pages/models/captioned_charts.h"
#include "app/pages/models/model_view.h"

namespace claimlens {

class ChartView;

/// A view that is one chart at a time.
class ChartsView : public ModelView {
public:
    enum class Subject : std::uint8_t { Model, Predictor };

    ChartsView(OpenStudy& study, const QString& name, ChartMaker maker, Subject subject = Subject::Model);

private:
    void refresh() override;
    Drawing drawing() const override;
    void showChosenChart();

    ChartMaker maker_;
    Subject subject_;
    QComboBox* predictor_;
    QComboBox* choice_;
    ChartView* chart_;
    std::vector<CaptionedChart> charts_;
};

} // namespace claimlens
