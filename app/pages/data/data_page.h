#pragma once

#include "app/jobs/job_slot.h"
#include "app/pages/common/page.h"
#include "app/pages/data/column_list.h"

class QPushButton;
class QComboBox;
class QLabel;
class QStackedWidget;
class QTabBar;
class QTableView;

namespace claimlens {

class ChartView;
class StepsTab;
class TableBrowser;

/// The table, and each column's type, role, missing share and distribution, with tabs to explore and shape
/// it.
class DataPage : public Page {
    Q_OBJECT

public:
    enum class Tab : std::uint8_t { Table, Explore, StepList };

    explicit DataPage(OpenStudy& study);

    void showTab(Tab tab);
    void beginDateStep();

Q_SIGNALS:
    void importOptionsRequested();

private:
    /// In the order of Tab.
    void addTab(const QString& title, QWidget* page);
    QWidget* makeColumnList();
    QWidget* makeColumnDetail();
    void showSource();
    void showShape();
    void showPlan();
    void showColumn();
    int currentColumn() const;
    void chooseType(int choice);
    void chooseRole(int choice);

    OpenStudy& study_;
    ColumnListModel columns_;
    ColumnListDelegate delegate_{columns_};
    QStackedLayout* stack_;
    QTabBar* tabs_;
    QStackedWidget* tabPages_;
    QLabel* title_;
    QLabel* shape_;
    QPushButton* importOptions_;
    Banner* findings_;
    Banner* secondFindings_;
    QTableView* list_;
    QLabel* columnName_;
    QLabel* columnSummary_;
    QComboBox* type_;
    QComboBox* role_;
    ChartView* histogram_;
    TableBrowser* rows_;
    StepsTab* steps_;
    JobSlot profiling_;
    JobSlot converting_;
};

} // namespace claimlens
