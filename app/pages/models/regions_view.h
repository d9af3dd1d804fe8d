#pragma once

#include "app/pages/models/model_view.h"
#include "engine/study/explain/decision_surface.h"

namespace claimlens {

class ChartView;

/// What a model decides over two predictors, following the study's costs.
class RegionsView : public ModelView {
public:
    explicit RegionsView(OpenStudy& study);

private:
    void refresh() override;
    Drawing drawing() const override;
    void showDecisions();
    QString caption() const;

    QComboBox* across_;
    QComboBox* up_;
    QComboBox* others_;
    ChartView* chart_;
    QWidget* costs_;
    QLabel* threshold_;
    /// Null while it is worked out.
    std::shared_ptr<const DecisionSurface> surface_;
    /// The model that the surface is of.
    std::weak_ptr<const ModelResult> surfaceModel_;
};

} // namespace claimlens
