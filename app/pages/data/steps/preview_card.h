#pragma once

#include "app/pages/data/steps/step_preview.h"
#include "widgets/kit/panels.h"

class QTabBar;

namespace claimlens {

class TableBrowser;

/// The rows that a step gives, and those that it drops, changes or finds no match for.
class PreviewCard : public Card {
public:
    PreviewCard();

    /// Stays on the same kind of view if there is one.
    void showViews(std::vector<PreviewRows> views);

private:
    void showView();

    std::vector<PreviewRows> views_;
    PreviewRows::Kind wanted_ = PreviewRows::Kind::Result;
    QTabBar* tabs_;
    QLabel* note_;
    TableBrowser* rows_;
};

} // namespace claimlens
