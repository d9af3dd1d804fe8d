#include "widgets/tables/figure_view.h"

#include "widgets/kit/panels.h"
#include "widgets/kit/scaling.h"
#include "widgets/tables/figure_table_model.h"
#include "widgets/tables/plain_header.h"
#include "widgets/tables/table_menu.h"
#include "widgets/theme/theme.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolTip>

#include <span>

namespace claimlens {

class FigureModel : public FigureTableModel {
public:
    using FigureTableModel::FigureTableModel;

    QVariant data(const QModelIndex& at, int role) const override {
        if (!at.isValid())
            return {};
        const Figure& figure = table().rows[at.row()].cells[at.column()];
        return role == Qt::DisplayRole                 ? figure.text
               : role == Qt::AccessibleDescriptionRole ? figure.working
                                                       : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole)
            return static_cast<int>(Qt::AlignVCenter | (section == 0 ? Qt::AlignLeft : Qt::AlignRight));
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? table().header.value(section)
                                                                        : QVariant();
    }
};

namespace {

constexpr int swatchWidth = 16;

/// Paints directly: going through the style sheet for each cell is too slow for a slider.
class FigureDelegate : public QStyledItemDelegate {
public:
    explicit FigureDelegate(FigureModel* model) : QStyledItemDelegate(model), model_(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& at) const override {
        const Theme& look = theme();
        const FigureRow& row = model_->table().rows[at.row()];
        const bool focused = option.state.testFlag(QStyle::State_HasFocus);
        painter->fillRect(option.rect, focused ? look.accentWash : row.isBest ? look.hover : look.surface);
        painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), look.border);
        QRect area = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
        if (at.column() == 0 && row.series) {
            const int side = look.scaled(9);
            painter->fillRect(area.left(), area.center().y() - side / 2 + 1, side, side,
                              look.colourOf(Ink::ofModel(*row.series)));
            area.setLeft(area.left() + look.scaled(swatchWidth));
        }
        painter->setFont(row.isBest && at.column() < 2 ? look.font(13, QFont::DemiBold) : option.font);
        painter->setPen(look.text);
        painter->drawText(
            area,
            static_cast<int>(Qt::TextSingleLine | Qt::AlignVCenter |
                             (at.column() == 0 ? Qt::AlignLeft : Qt::AlignRight)),
            painter->fontMetrics().elidedText(row.cells[at.column()].text, Qt::ElideRight, area.width()));
    }

    /// Text that may be cut short shows whole under the pointer.
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& at) override {
        const QString text = at.data().toString();
        const int width = QFontMetrics(theme().font(13, QFont::DemiBold)).horizontalAdvance(text);
        const bool fits = width + 2 * cellPadding <= option.rect.width();
        QToolTip::showText(event->globalPos(), fits ? QString() : plainToolTip(text), view);
        return true;
    }

private:
    const FigureModel* model_;
};

} // namespace

int tableRowHeight() {
    // The type grows, but not the space around it.
    return theme().scaled(16) + 10;
}

void styleTable(QTableView* view) {
    view->setHorizontalHeader(new PlainHeader(Qt::Horizontal, view));
    view->setVerticalHeader(new PlainHeader(Qt::Vertical, view));
    addTableMenu(view);
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->setTabKeyNavigation(false);
    view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view->setSelectionMode(QAbstractItemView::SingleSelection);
    view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);

    view->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    view->verticalHeader()->hide();
    view->verticalHeader()->setMinimumSectionSize(1);
    followScale(view, [view, scale = theme().scale]() mutable {
        view->verticalHeader()->setDefaultSectionSize(tableRowHeight());
        const double growth = theme().scale / std::exchange(scale, theme().scale);
        for (int column = 0; column < view->horizontalHeader()->count(); ++column)
            if (!view->isColumnHidden(column))
                view->setColumnWidth(column, qRound(growth * view->columnWidth(column)));
    });
}

FigureView::FigureView(const QString& name) : model_(new FigureModel(this)) {
    named(this, name);
    setModel(model_);
    setItemDelegate(new FigureDelegate(model_));
    styleTable(this);
    viewport()->setCursor(Qt::PointingHandCursor);
    connect(this, &QTableView::clicked, this, &FigureView::explain);
}

const FigureTable& FigureView::table() const {
    return model_->table();
}

void FigureView::showTable(FigureTable table) {
    if (table.header != model_->table().header)
        widths_.clear();
    const int bestBefore = bestRow();
    model_->updateTo(std::move(table));
    fitColumns();
    if (bestRow() != bestBefore)
        followBestRow();
}

int FigureView::bestRow() const {
    const std::vector<FigureRow>& rows = table().rows;
    const auto best = std::ranges::find_if(rows, &FigureRow::isBest);
    return best == rows.end() ? -1 : static_cast<int>(best - rows.begin());
}

void FigureView::followBestRow() {
    if (!followsBestRow_)
        return;
    // A new table's scroll bars are otherwise set only later.
    updateGeometries();
    scrollTo(model_->index(bestRow(), columnAt(0)));
}

void FigureView::fitColumns() {
    constexpr std::size_t measuredRows = 200;
    const Theme& look = theme();
    const QFontMetrics plain(look.font());
    const QFontMetrics bold(look.font(13, QFont::DemiBold));
    const QFontMetrics heading(look.font(12, QFont::DemiBold));
    const FigureTable& shown = table();
    widths_.resize(shown.header.size());
    int total = 0;
    for (int column = 0; column < shown.header.size(); ++column) {
        int width = heading.horizontalAdvance(shown.header[column]);
        for (const FigureRow& row : std::span(shown.rows).first(std::min(measuredRows, shown.rows.size())))
            width = std::max(width, (column < 2 ? bold : plain).horizontalAdvance(row.cells[column].text) +
                                        (column == 0 && row.series ? look.scaled(swatchWidth) : 0));
        total += widths_[column] =
            std::max(widths_[column], std::min(width + 2 * cellPadding + 2, look.scaled(300)));
    }
    QList<qsizetype> hidden;
    for (const QString& title : spareColumns_)
        if (const qsizetype column = shown.header.indexOf(title);
            column >= 0 && total > viewport()->width()) {
            hidden << column;
            total -= widths_[column];
        }
    // Long names give way if that brings the last figures into sight.
    const int excess = std::max(0, total - viewport()->width());
    const int givenUp = !widths_.empty() && widths_.front() - excess >= look.scaled(180) ? excess : 0;
    int spare = std::max(0, viewport()->width() - total);
    qsizetype columnsLeft = shown.header.size() - hidden.size();
    for (int column = 0; column < shown.header.size(); ++column) {
        setColumnHidden(column, hidden.contains(column));
        if (hidden.contains(column))
            continue;
        const int extra = spare / static_cast<int>(columnsLeft--);
        spare -= extra;
        setColumnWidth(column, widths_[column] + extra - (column == 0 ? givenUp : 0));
    }
}

void FigureView::explain(const QModelIndex& index) {
    if (index.isValid())
        showWorking(this, {viewport()->mapToGlobal(visualRect(index).topLeft()), visualRect(index).size()},
                    table().rows[index.row()].cells[index.column()].working);
}

void FigureView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitColumns();
    followBestRow();
}

void FigureView::changeEvent(QEvent* event) {
    QTableView::changeEvent(event);
    if (event->type() == QEvent::FontChange || event->type() == QEvent::StyleChange) {
        widths_.clear();
        fitColumns();
    }
}

void FigureView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space)
        explain(currentIndex());
    else
        QTableView::keyPressEvent(event);
}

} // namespace claimlens
