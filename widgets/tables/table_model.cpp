#include "widgets/tables/table_model.h"

#include "engine/core/text.h"
#include "widgets/theme/theme.h"

#include <QRegularExpression>

#include <algorithm>

namespace claimlens {

void TableModel::setTable(Table table, SealedCells sealed) {
    beginResetModel();
    table_ = std::move(table);
    sealed_ = std::move(sealed);
    rows_ = allRows(table_.rowCount());
    endResetModel();
}

void TableModel::setRows(Rows rows) {
    if (rows.size() != rows_.size()) {
        beginResetModel();
        rows_ = std::move(rows);
        endResetModel();
    } else if (!rows.empty()) {
        rows_ = std::move(rows);
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        Q_EMIT headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
    }
}

TextTable TableModel::asText(const QString& title) const {
    TextTable text = textTableOf(title, table_);
    text.rowCount = rows_.size();
    text.row = [whole = text.row, rows = std::make_shared<const Rows>(rows_),
                sealed = sealed_](std::size_t place) {
        const RowIndex row = (*rows)[place];
        QStringList cells = whole(row);
        for (qsizetype column = 0; column < cells.size(); ++column)
            if (sealed.contains(row, column))
                cells[column] = "sealed";
        return cells;
    };
    return text;
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.columnCount());
}

QString TableModel::cellText(RowIndex row, std::size_t column) const {
    constexpr qsizetype longestShown = 300;
    const Column& values = table_.column(column);
    if (sealed_.contains(row, column))
        return "sealed";
    if (values.isMissing(row))
        return "–";
    if (const auto rounding = decimals_.find(column); rounding != decimals_.end())
        return formatFixed(values.numbers()[row], rounding->second);
    const QString text = values.text(row).left(longestShown);
    return values.type() == ColumnType::Number ? withFewerDecimals(text) : text;
}

int TableModel::alignmentOf(std::size_t column) const {
    return static_cast<int>(
        Qt::AlignVCenter |
        (table_.column(column).type() == ColumnType::Number ? Qt::AlignRight : Qt::AlignLeft));
}

QVariant TableModel::data(const QModelIndex& at, int role) const {
    if (!at.isValid())
        return {};
    const RowIndex row = rows_[at.row()];
    if (role == Qt::DisplayRole)
        return cellText(row, at.column());
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(at.column());
    if (role == Qt::ForegroundRole &&
        (sealed_.contains(row, at.column()) || table_.column(at.column()).isMissing(row)))
        return theme().faintText;
    return {};
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (section < 0 || section >= (orientation == Qt::Vertical ? rowCount() : columnCount()))
        return {};
    if (role == Qt::DisplayRole)
        return orientation == Qt::Vertical ? formatCount(rows_[section] + 1) : table_.column(section).name();
    if (role == Qt::TextAlignmentRole)
        return orientation == Qt::Vertical ? static_cast<int>(Qt::AlignVCenter | Qt::AlignRight)
                                           : alignmentOf(section);
    return {};
}

QString withFewerDecimals(const QString& number) {
    static const QRegularExpression endless(R"(\A-?(\d+)\.\d{10,}\z)");
    const QRegularExpressionMatch match = endless.match(number);
    if (!match.hasMatch())
        return number;
    constexpr int leastDigits = 6;
    constexpr int leastDecimals = 2;
    return QString::number(number.toDouble(), 'g',
                           std::max(leastDigits, static_cast<int>(match.capturedLength(1)) + leastDecimals));
}

} // namespace claimlens
