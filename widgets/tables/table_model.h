#pragma once

#include "engine/table/row_query.h"
#include "widgets/tables/text_table.h"

#include <QAbstractTableModel>

#include <map>

namespace claimlens {

/// Shows a Table, or some of its rows in some order.
class TableModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// All the rows, in order.
    void setTable(Table table, SealedCells sealed = {});
    void setRows(Rows rows);
    /// Rounds a column for display. Others are shown in full.
    void setDecimals(std::size_t column, int decimals) { decimals_[column] = decimals; }

    const Table& table() const { return table_; }
    const SealedCells& sealed() const { return sealed_; }
    const Rows& rows() const { return rows_; }

    /// The rows on show, in their order, with values in full. Sealed cells stay sealed.
    TextTable asText(const QString& title) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& at, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString cellText(RowIndex row, std::size_t column) const;
    int alignmentOf(std::size_t column) const;

    Table table_;
    SealedCells sealed_;
    Rows rows_;
    std::map<std::size_t, int> decimals_;
};

/// For showing the result of a division, such as 2.6666666666666665, as 2.66667. Any other text stays as it
/// is.
QString withFewerDecimals(const QString& number);

} // namespace claimlens
