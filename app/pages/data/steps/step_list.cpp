#include "app/pages/data/steps/step_list.h"

#include "widgets/kit/controls.h"
#include "widgets/theme/theme.h"

#include <QDropEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace claimlens {
namespace {

constexpr int stepEffectRole = Qt::AccessibleDescriptionRole;
constexpr int stepFailedRole = Qt::UserRole;

/// A step's title, with its effect in a fainter line below.
class StepLinePainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
        return {0, 2 * option.fontMetrics.height() + theme().scaled(16)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& at) const override {
        QStyleOptionViewItem frame = option;
        initStyleOption(&frame, at);
        const QStyle* style = option.widget->style();
        const QRect room = style->subElementRect(QStyle::SE_ItemViewItemText, &frame, option.widget)
                               .adjusted(theme().scaled(4), 0, 0, 0);
        const bool isOff = frame.features.testFlag(QStyleOptionViewItem::HasCheckIndicator) &&
                           frame.checkState != Qt::Checked;
        frame.text.clear();
        style->drawControl(QStyle::CE_ItemViewItem, &frame, painter, option.widget);

        const int lineHeight = option.fontMetrics.height();
        const auto drawLine = [&](int role, int top, const QFont& font, const QColor& colour) {
            painter->setFont(font);
            painter->setPen(colour);
            const QString text = at.data(role).toString().simplified();
            painter->drawText(QRect(room.left(), top, room.width(), lineHeight), Qt::AlignVCenter,
                              QFontMetrics(font).elidedText(text, Qt::ElideRight, room.width()));
        };
        const int middle = option.rect.center().y() + 1;
        painter->save();
        drawLine(Qt::DisplayRole, middle - lineHeight, theme().font(13, QFont::Medium),
                 isOff ? theme().faintText : theme().text);
        drawLine(stepEffectRole, middle, theme().font(12),
                 at.data(stepFailedRole).toBool() ? theme().error : theme().mutedText);
        painter->restore();
    }
};

} // namespace

StepList::StepList() {
    named(this, "Steps");
    setItemDelegate(new StepLinePainter(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setDragDropMode(QAbstractItemView::InternalMove);
    // Queued, since the owner's answer rewrites the item that is still being changed.
    connect(this, &QListWidget::itemChanged, this, [this](const QListWidgetItem* entry) {
        QMetaObject::invokeMethod(
            this,
            [this, at = row(entry), isOn = entry->checkState() == Qt::Checked] { Q_EMIT switched(at, isOn); },
            Qt::QueuedConnection);
    });
}

void StepList::showLines(const std::vector<StepLine>& lines, int current) {
    const QSignalBlocker quiet(this);
    while (count() > std::ssize(lines))
        delete takeItem(count() - 1);
    for (int place = 0; place < std::ssize(lines); ++place) {
        const StepLine& line = lines[place];
        QListWidgetItem* entry = place < count() ? item(place) : new QListWidgetItem(this);
        entry->setText(line.title);
        entry->setData(stepEffectRole, line.effect);
        entry->setData(stepFailedRole, line.hasFailed);
        entry->setToolTip(plainToolTip(line.title + '\n' + line.effect));
        const Qt::ItemFlags selectable = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
        entry->setFlags(line.isDraft ? selectable
                                     : selectable | Qt::ItemIsUserCheckable | Qt::ItemIsDragEnabled);
        entry->setData(Qt::CheckStateRole,
                       line.isDraft ? QVariant() : static_cast<int>(line.isOn ? Qt::Checked : Qt::Unchecked));
    }
    setCurrentRow(current, QItemSelectionModel::ClearAndSelect);
}

void StepList::keyPressEvent(QKeyEvent* event) {
    const int at = currentRow();
    const bool isVertical = event->key() == Qt::Key_Up || event->key() == Qt::Key_Down;
    if (at >= 0 && isVertical && event->modifiers().testFlag(Qt::AltModifier))
        Q_EMIT moveRequested(at, event->key() == Qt::Key_Up ? at - 1 : at + 1);
    else if (at >= 0 && event->key() == Qt::Key_Delete)
        Q_EMIT removalRequested(at);
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        Q_EMIT editRequested();
    else
        QListWidget::keyPressEvent(event);
}

void StepList::dropEvent(QDropEvent* event) {
    const QModelIndex target = indexAt(event->position().toPoint());
    const int from = currentRow();
    const int gap =
        !target.isValid() ? count() : target.row() + (dropIndicatorPosition() == BelowItem ? 1 : 0);
    // Qt would otherwise move the item itself, whether or not the steps allow it.
    event->setDropAction(Qt::IgnoreAction);
    setState(NoState);
    Q_EMIT moveRequested(from, gap > from ? gap - 1 : gap);
}

} // namespace claimlens
