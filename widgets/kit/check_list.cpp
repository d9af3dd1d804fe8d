#include "widgets/kit/check_list.h"

#include "widgets/kit/controls.h"

#include <QMouseEvent>
#include <QStyledItemDelegate>

namespace claimlens {
namespace {

/// Qt's own ticks only on a click inside the box, and a click on the name merely highlights it.
class WholeRowTicker : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& at) override {
        if (event->type() != QEvent::MouseButtonRelease ||
            static_cast<QMouseEvent*>(event)->button() != Qt::LeftButton)
            return QStyledItemDelegate::editorEvent(event, model, option, at);
        const bool isTicked = at.data(Qt::CheckStateRole).toInt() == Qt::Checked;
        return model->setData(at, static_cast<int>(isTicked ? Qt::Unchecked : Qt::Checked),
                              Qt::CheckStateRole);
    }
};

} // namespace

CheckList::CheckList(const QString& name) {
    named(this, name);
    setProperty("kind", "boxed");
    setItemDelegate(new WholeRowTicker(this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void CheckList::showChecks(const QStringList& names, const QStringList& ticked) {
    const QSignalBlocker quiet(this);
    while (count() > names.size())
        delete takeItem(count() - 1);
    for (int row = 0; row < names.size(); ++row) {
        QListWidgetItem* entry = row < count() ? item(row) : new QListWidgetItem(this);
        entry->setText(names[row]);
        entry->setCheckState(ticked.contains(names[row]) ? Qt::Checked : Qt::Unchecked);
    }
}

QStringList CheckList::names() const {
    QStringList all;
    for (int row = 0; row < count(); ++row)
        all << item(row)->text();
    return all;
}

QStringList CheckList::ticked() const {
    QStringList chosen;
    for (int row = 0; row < count(); ++row)
        if (item(row)->checkState() == Qt::Checked)
            chosen << item(row)->text();
    return chosen;
}

QSize CheckList::sizeHint() const {
    return {120, 3 * (fontMetrics().height() + 6) + 8};
}

} // namespace claimlens
