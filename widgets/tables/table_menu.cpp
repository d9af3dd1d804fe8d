#include "widgets/tables/table_menu.h"

#include "widgets/kit/controls.h"
#include "widgets/kit/view_memory.h"
#include "widgets/tables/figure_view.h"
#include "widgets/tables/table_model.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>

namespace claimlens {
namespace {

TextTable shownIn(const QTableView& view) {
    if (const auto* rows = dynamic_cast<const TableModel*>(view.model()))
        return rows->asText(view.accessibleName());
    if (const auto* figures = dynamic_cast<const FigureView*>(&view))
        return textTableOf(figures->table());
    return textTableOf(view.accessibleName(), *view.model(),
                       [&](int column) { return !view.isColumnHidden(column); });
}

/// With no markup, as a table.
void copyShown(const QTableView& view, std::optional<TableMarkup> markup) {
    auto* outlet = serviceAbove<TableOutlet>(&view);
    try {
        if (markup)
            QGuiApplication::clipboard()->setText(markedUp(shownIn(view), *markup));
        else
            copyAsTable(shownIn(view));
        if (outlet)
            Q_EMIT outlet->noted("Copied the table.");
    } catch (const Error& error) {
        if (outlet)
            Q_EMIT outlet->failed(error.message());
    }
}

void showTableMenu(QTableView* view, const QPoint& onScreen) {
    auto* menu = named(new QMenu(view), "Table menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Copy the table\tCtrl+C", view, [view] { copyShown(*view, std::nullopt); });
    menu->addAction("Copy as LaTeX", view, [view] { copyShown(*view, TableMarkup::Latex); });
    menu->addAction("Copy as Markdown", view, [view] { copyShown(*view, TableMarkup::Markdown); });
    if (const QModelIndex cell = view->currentIndex(); cell.isValid())
        menu->addAction("Copy this cell", view,
                        [text = cell.data().toString()] { QGuiApplication::clipboard()->setText(text); });
    if (auto* outlet = serviceAbove<TableOutlet>(view)) {
        menu->addSeparator();
        for (const auto& [name, ending] : {std::pair("CSV", "csv"), std::pair("an Excel workbook", "xlsx"),
                                           std::pair("LaTeX", "tex"), std::pair("Markdown", "md")})
            menu->addAction(QString("Export as %1…").arg(name), view,
                            [view, outlet, suffix = QString(ending)] {
                                outlet->exportTable(shownIn(*view), suffix, view);
                            });
    }
    menu->popup(onScreen);
}

const QString tableKeysName = "Table keys";

class TableKeys : public QObject {
public:
    explicit TableKeys(QTableView* view) : QObject(view), view_(view) {
        setObjectName(tableKeysName);
        view->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::ContextMenu)
            showTableMenu(view_, static_cast<QContextMenuEvent*>(event)->globalPos());
        else if (event->type() == QEvent::KeyPress &&
                 static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy))
            copyShown(*view_, std::nullopt);
        else
            return false;
        event->accept();
        return true;
    }

private:
    QTableView* view_;
};

} // namespace

void addTableMenu(QTableView* view) {
    new TableKeys(view);
}

bool showNearestTableMenu(const QWidget* widget) {
    for (; widget; widget = widget->parentWidget()) {
        for (const QObject* keys : widget->findChildren<QObject*>(tableKeysName)) {
            if (auto* view = static_cast<QTableView*>(keys->parent()); view->isVisible()) {
                showTableMenu(view, view->viewport()->mapToGlobal(QPoint()));
                return true;
            }
        }
    }
    return false;
}

} // namespace claimlens
