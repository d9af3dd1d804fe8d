#pragma once

#include "app/pages/models/model_view.h"

namespace claimlens {

class FigureView;

/// The words of free text that speak for and against the outcome.
class WordsView : public ModelView {
public:
    explicit WordsView(OpenStudy& study);

private:
    void refresh() override;
    Drawing drawing() const override;

    FigureView* table_;
};

} // namespace claimlens
