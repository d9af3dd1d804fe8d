#pragma once

#include "app/study/open_study.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPushButton;
class QSortFilterProxyModel;
class QTableView;

namespace claimlens {

class ColumnRolesModel;

/// Changes the roles of many columns at once. Each change takes effect as it is made, as one step to undo.
class PredictorChooser : public QDialog {
public:
    PredictorChooser(OpenStudy& study, QWidget* parent);

private:
    QPushButton* makeAction(const QString& text, const std::function<void(ChosenRoles&)>& change);
    /// Indexes of the table's columns: the selected ones or, if there are none, all that the search shows.
    Rows targets() const;
    void use(ChosenRoles& roles) const;
    void useOnly(ChosenRoles& roles) const;
    void assign(ChosenRoles& roles, Role role) const;
    void showPlan();
    void showTargets();

    OpenStudy& study_;
    ColumnRolesModel* model_;
    QSortFilterProxyModel* shown_;
    QLineEdit* search_;
    QTableView* view_;
    QLabel* targets_;
    QLabel* summary_;
    std::vector<QPushButton*> actions_;
};

} // namespace claimlens
