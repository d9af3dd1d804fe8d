#pragma once

#include "app/pages/common/page.h"
#include "engine/study/results.h"

class QLabel;
class QStackedWidget;
class QTabBar;

namespace claimlens {

class ModelTabs;
class ModelView;

/// What each model has learned: a tab for the model, and under it the views that suit it.
class ModelsPage : public ResultsPage {
public:
    explicit ModelsPage(OpenStudy& study);

private:
    struct Entry {
        QString title;
        std::function<bool(const ModelResult&)> suits;
        ModelView* view;
        /// For a view that has more than one tab.
        std::function<void()> onChosen{};
    };

    void addViews();
    void showResults();
    void showSummary();
    void showModel();
    void showView();
    /// To the next view or the previous one, running on from model to model.
    void turnView(int by);

    ModelTabs* models_;
    QLabel* summary_;
    QLabel* notes_;
    QTabBar* tabs_;
    QStackedWidget* views_;
    std::vector<Entry> entries_;
    /// The tab that the user last chose.
    QString wanted_;
};

} // namespace claimlens
