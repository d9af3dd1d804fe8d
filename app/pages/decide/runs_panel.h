#pragma once

#include "app/study/open_study.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QTableView;

namespace claimlens {

class RunsTable;

/// Decide's Runs tab: every training, what can be done with one, and whether it helped.
class RunsPanel : public QWidget {
public:
    explicit RunsPanel(OpenStudy& study);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void connectActions();
    void showRuns();
    void showSelection();
    void fitColumns();
    void compare();
    void compareTicked();
    const Run* rivalRun() const;
    /// What there is to say of the selected run, before any difference.
    QString remark() const;
    const Run* selectedRun() const;
    void relabel(RunNumber number, const std::function<void(RunLabel&)>& edit);

    OpenStudy& study_;
    RunsTable* table_;
    QTableView* view_;
    QLabel* difference_;
    QLineEdit* note_;
    QPushButton* restore_;
    QPushButton* choose_;
    QPushButton* rename_;
    QPushButton* pin_;
    QPushButton* delete_;
    /// The run whose note is in the field, and the one that was in use when the list was last shown.
    RunNumber noted_ = noRun;
    RunNumber current_ = noRun;
    /// The difference waits for the slider to rest.
    QTimer rest_;
    JobSlot comparing_;
};

} // namespace claimlens
