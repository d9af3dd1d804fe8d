#pragma once

#include "engine/present/figure_table.h"

#include <QAbstractTableModel>

namespace claimlens {

/// The rows and columns of a FigureTable. Each view says what its cells and headings show.
class FigureTableModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    const FigureTable& table() const { return table_; }

    void resetTo(FigureTable table) {
        beginResetModel();
        table_ = std::move(table);
        endResetModel();
    }

    /// A table of the same shape only changes the cells, so the view keeps its place.
    void updateTo(FigureTable table) {
        if (table.header != table_.header || table.rows.size() != table_.rows.size()) {
            resetTo(std::move(table));
            return;
        }
        table_ = std::move(table);
        if (!table_.rows.empty())
            Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(table_.header.size());
    }

private:
    FigureTable table_;
};

} // namespace claimlens
