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

/// A step's title, with its effect in fainter type below. Each wraps to two lines at most.
class StepLinePainter : public QStyledItemDelegate {
public:
    explicit StepLinePainter(QListView* list) : QStyledItemDelegate(list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& at) const override {
        return {0, titleOf(at).height() + effectOf(at).height() + 2 * margin()};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& at) const override {
        QStyleOptionViewItem frame = option;
        initStyleOption(&frame, at);
        const bool isOff = frame.features.testFlag(QStyleOptionViewItem::HasCheckIndicator) &&
                           frame.checkState != Qt::Checked;
        frame.text.clear();
        list_->style()->drawControl(QStyle::CE_ItemViewItem, &frame, painter, list_);

        QRect room = option.rect.adjusted(indent(), margin(), 0, 0);
        const auto draw = [&](const Wrapped& part, const QColor& colour) {
            painter->setFont(part.font);
            painter->setPen(colour);
            painter->drawText(room, Qt::AlignTop, part.lines.join('\n'));
            room.setTop(room.top() + part.height());
        };
        painter->save();
        draw(titleOf(at), isOff ? theme().faintText : theme().text);
        draw(effectOf(at), at.data(stepFailedRole).toBool() ? theme().error : theme().mutedText);
        painter->restore();
    }

private:
    struct Wrapped {
        QFont font;
        QStringList lines;

        int height() const { return QFontMetrics(font).lineSpacing() * static_cast<int>(lines.size()); }
    };

    static int margin() { return theme().scaled(7); }
    static int indent() { return theme().scaled(32); }

    Wrapped titleOf(const QModelIndex& at) const {
        return wrap(at.data().toString(), theme().font(13, QFont::Medium));
    }
    Wrapped effectOf(const QModelIndex& at) const {
        return wrap(at.data(stepEffectRole).toString(), theme().font(12));
    }

    Wrapped wrap(const QString& text, const QFont& font) const {
        constexpr qsizetype mostThatCouldFit = 300;
        const int width = list_->viewport()->width() - indent() - margin();
        const QString plain = text.left(mostThatCouldFit).simplified();
        const QFontMetrics metrics(font);
        if (metrics.horizontalAdvance(plain) <= width)
            return {font, {plain}};
        const qsizetype fitting = metrics.elidedText(plain, Qt::ElideRight, width).size() - 1;
        const qsizetype space = plain.lastIndexOf(' ', fitting);
        const qsizetype end = space > 0 ? space : fitting;
        return {font, {plain.left(end), metrics.elidedText(plain.mid(end).trimmed(), Qt::ElideRight, width)}};
    }

    const QListView* list_;
};

} // namespace

StepList::StepList() {
    named(this, "Steps");
    setItemDelegate(new StepLinePainter(this));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setResizeMode(QListView::Adjust);
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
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
    doItemsLayout();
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
