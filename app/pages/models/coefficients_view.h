#pragma once

#include "app/pages/models/model_view.h"

namespace claimlens {

class FigureView;

/// The regression's table, with its fit statistics.
class CoefficientsView : public ModelView {
public:
    explicit CoefficientsView(OpenStudy& study);

private:
    void refresh() override;
    Drawing drawing() const override;

    FigureView* table_;
    QLabel* statistics_;
    QPushButton* references_;
};

} // namespace claimlens
