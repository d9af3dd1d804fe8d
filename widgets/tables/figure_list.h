#pragma once

#include "engine/present/figure_table.h"

#include <QTableView>

namespace claimlens {

class FigureListModel;

/// A table of figures in which one row is chosen.
class FigureList : public QTableView {
    Q_OBJECT

public:
    /// `textColumns` stand to the left and share the spare width. The rest are figures.
    FigureList(const QString& name, QList<int> textColumns);

    /// Chooses the row that was last chosen, by its text, or else the first.
    void showTable(FigureTable table);

Q_SIGNALS:
    /// Also after each new table that has a row.
    void rowChosen(std::size_t row);

private:
    FigureListModel* model_;
    QString chosen_;
};

} // namespace claimlens
