#pragma once

#include "engine/present/figure_table.h"

#include <QTableView>

namespace claimlens {

class FigureModel;

/// A table of figures. Clicking one, or pressing Enter on it, shows its working.
class FigureView : public QTableView {
public:
    explicit FigureView(const QString& name);

    void showTable(FigureTable table);
    /// The headings of columns that are hidden, in this order, rather than let the table scroll sideways.
    void setSpareColumns(QStringList headings) { spareColumns_ = std::move(headings); }
    /// Scrolls to the best row whenever another takes its place, or the view changes size.
    void keepBestRowInSight() { followsBestRow_ = true; }
    const FigureTable& table() const;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fitColumns();
    /// -1 if there is none.
    int bestRow() const;
    void followBestRow();
    void explain(const QModelIndex& index);

    FigureModel* model_;
    /// They only grow while the headings stay, so that columns do not jitter as figures change.
    std::vector<int> widths_;
    QStringList spareColumns_;
    bool followsBestRow_ = false;
};

/// The look and behaviour that all our tables share.
void styleTable(QTableView* view);
int tableRowHeight();

} // namespace claimlens
