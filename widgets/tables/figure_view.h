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
    const FigureTable& table() const;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fitColumns();
    void explain(const QModelIndex& index);

    FigureModel* model_;
    /// They only grow while the headings stay, so that columns do not jitter as figures change.
    std::vector<int> widths_;
    QStringList spareColumns_;
};

/// The look and behaviour that all our tables share.
void styleTable(QTableView* view);
int tableRowHeight();

} // namespace claimlens
