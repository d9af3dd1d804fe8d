#pragma once

#include "app/pages/data/explore/explore_view.h"

class QStackedWidget;
class QTabBar;

namespace claimlens {

class OpenStudy;
class TableBrowser;

/// Looks at the table before any model. Under its views, it lists the rows that were chosen in them.
class ExploreTab : public QWidget {
    Q_OBJECT

public:
    explicit ExploreTab(OpenStudy& study);

Q_SIGNALS:
    void failed(const QString& message);

private:
    void addView(ExploreView* view);
    QWidget* makeRowsCard();
    void forget();
    void start();
    void tellViews();
    void listRows(const RowChoice& choice);
    void closeRows();

    OpenStudy& study_;
    ExplorationPointer exploration_;
    Wording wording_;
    std::vector<ExploreView*> views_;
    QTabBar* tabs_;
    QStackedWidget* stack_;
    QLabel* scope_;
    QComboBox* class_;
    QLabel* rowsTitle_;
    TableBrowser* rows_;
    QWidget* rowsCard_;
    JobSlot exploring_;
    JobSlot listing_;
};

} // namespace claimlens
