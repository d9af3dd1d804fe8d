#pragma once

#include "app/jobs/job_slot.h"
#include "widgets/tables/table_model.h"

#include <QTableView>

namespace claimlens {

/// A table of any size, sorted by a click on a heading and searched, both in the background.
class TableBrowser : public QTableView {
    Q_OBJECT

public:
    explicit TableBrowser(const QString& name);

    /// Keeps the sorting, the search and the column widths while the columns' names stay the same.
    void showTable(const Table& table, SealedCells sealed = {});
    /// Lists only these rows, which ascend, until the next table is shown.
    void showOnly(Rows rows);
    void search(const QString& text);

    TableModel& tableModel() { return model_; }
    bool isBusy() const { return querying_.isRunning(); }

Q_SIGNALS:
    void rowsChanged();

private:
    void runQuery();

    TableModel model_;
    RowQuery query_;
    JobSlot querying_;
};

} // namespace claimlens
