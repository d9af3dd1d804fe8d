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
};

/// The look and behaviour that all our tables share.
void styleTable(QTableView* view);
int tableRowHeight();

} // namespace claimlens
