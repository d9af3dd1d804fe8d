#include "widgets/tables/figure_list.h"

#include "widgets/kit/controls.h"
#include "widgets/tables/figure_table_model.h"
#include "widgets/tables/figure_view.h"

#include <QHeaderView>

namespace claimlens {

class FigureListModel : public FigureTableModel {
public:
    FigureListModel(QList<int> textColumns, QObject* parent)
        : FigureTableModel(parent), textColumns_(std::move(textColumns)) {}

    bool isText(int column) const { return textColumns_.contains(column); }
    const QString& nameOf(int row) const { return table().rows[row].cells.front().text; }

    QVariant data(const QModelIndex& at, int role) const override {
        if (!at.isValid())
            return {};
        const QString& text = table().rows[at.row()].cells[at.column()].text;
        if (role == Qt::ToolTipRole && isText(at.column()))
            return plainToolTip(text);
        return cell(text, at.column(), role);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal ? cell(table().header.value(section), section, role)
                                             : QVariant();
    }

private:
    QVariant cell(const QString& text, int column, int role) const {
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignVCenter | (isText(column) ? Qt::AlignLeft : Qt::AlignRight));
        return role == Qt::DisplayRole ? text : QVariant();
    }

    QList<int> textColumns_;
};

FigureList::FigureList(const QString& name, QList<int> textColumns)
    : model_(new FigureListModel(std::move(textColumns), this)) {
    constexpr int rowsMeasured = 60;
    named(this, name);
    setModel(model_);
    styleTable(this);
    setSelectionBehavior(QAbstractItemView::SelectRows);
    horizontalHeader()->setResizeContentsPrecision(rowsMeasured);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& at) {
        if (!at.isValid())
            return;
        chosen_ = model_->nameOf(at.row());
        Q_EMIT rowChosen(at.row());
    });
}

void FigureList::showTable(FigureTable table) {
    model_->resetTo(std::move(table));
    for (int column = 0; column < model_->columnCount({}); ++column)
        horizontalHeader()->setSectionResizeMode(
            column, model_->isText(column) ? QHeaderView::Stretch : QHeaderView::ResizeToContents);
    int row = model_->rowCount({}) - 1;
    while (row > 0 && model_->nameOf(row) != chosen_)
        --row;
    if (row >= 0)
        setCurrentIndex(model_->index(row, 0));
}

} // namespace claimlens
