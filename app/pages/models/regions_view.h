#pragma once

#include "app/pages/models/model_view.h"
#include "engine/explain/decision_surface.h"

#include <array>

namespace claimlens {

class ChartView;
struct UsedPredictors;

/// What a model decides over two predictors, following the study's costs.
class RegionsView : public ModelView {
public:
    explicit RegionsView(OpenStudy& study);

private:
    void refresh() override;
    Drawing drawing() const override;
    void showSurface(const UsedPredictors& used);
    void showDecisions();
    QString caption() const;

    QComboBox* across_;
    QComboBox* up_;
    QComboBox* others_;
    ChartView* chart_;
    QWidget* costs_;
    QLabel* ratioName_;
    QLabel* threshold_;
    /// Null while it is worked out.
    std::shared_ptr<const DecisionSurface> surface_;
    std::array<std::size_t, 2> suggested_{};
    std::weak_ptr<const ModelResult> suggestedFor_;
};

} // namespace claimlens
