#include "widgets/models/tree_diagram.h"

#include "engine/core/text.h"
#include "engine/present/tree_tables.h"
#include "engine/present/tree_text.h"
#include "widgets/kit/controls.h"

#include <QPainter>
#include <QToolTip>
#include <QWheelEvent>

namespace claimlens {

TreeDiagram::TreeDiagram(const QString& name) {
    named(this, name);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(240, 160);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void TreeDiagram::showTree(std::shared_ptr<const LabelledTree> labelled) {
    labelled_ = std::move(labelled);
    setAccessibleDescription("A tree of " + counted(labelled_->tree.leafCount(), "leaf", "leaves") +
                             ". The Rules tab has it as text.");
    showWhole();
}

void TreeDiagram::showWhole() {
    zoom_ = 1;
    place();
}

QRectF TreeDiagram::room() const {
    return QRectF(rect()).adjusted(2, 4, -2, -4);
}

void TreeDiagram::place() {
    if (!labelled_)
        return;
    const QSizeF full = fullTreeSize(labelled_->tree, theme().scale);
    // Far enough for every label, and for long ones to be whole.
    zoom_ = std::clamp(zoom_, 1.0,
                       std::max({1.0, 1.7 * full.width() / room().width(), full.height() / room().height()}));
    extent_ = {room().width() * zoom_,
               std::max(room().height(), std::min(room().height() * zoom_, full.height()))};
    placed_ = placeTree(labelled_->tree, extent_, theme().scale);
    setCursor(zoom_ > 1 ? Qt::OpenHandCursor : Qt::ArrowCursor);
    moveTo(origin_);
}

void TreeDiagram::moveTo(const QPointF& origin) {
    const QRectF area = room();
    origin_ = {std::min(area.left(), std::max(origin.x(), area.right() - extent_.width())),
               std::min(area.top(), std::max(origin.y(), area.bottom() - extent_.height()))};
    update();
}

const PlacedNode& TreeDiagram::nearestTo(const QPointF& pixel) const {
    return *std::ranges::min_element(placed_, {}, [&](const PlacedNode& each) {
        return boxOf(each).contains(pixel) ? 0 : QLineF(boxOf(each).center(), pixel).length();
    });
}

void TreeDiagram::zoomAbout(double factor, const QPointF& pixel) {
    if (placed_.empty())
        return;
    // The layout changes with the zoom, so it is the nearest node that stays put.
    const PlacedNode anchor = nearestTo(pixel);
    const QPointF was = boxOf(anchor).center();
    const QSizeF before = extent_;
    const QPointF within = was - origin_;
    zoom_ *= factor;
    place();
    const auto same = std::ranges::find(placed_, anchor.node, &PlacedNode::node);
    moveTo(was - (same != placed_.end() ? same->box.center()
                                        : QPointF(within.x() * extent_.width() / before.width(),
                                                  within.y() * extent_.height() / before.height())));
}

QString TreeDiagram::describe(std::uint32_t node) const {
    const auto& [tree, schema, classNames, outcome, wording] = *labelled_;
    QStringList lines;
    for (const Condition& condition : pathConditions(tree, pathTo(node, tree.parents()), schema, 12))
        lines << condition.text();
    lines << counted(tree.nodes[node].rowCount(), "training row");
    for (int label = 0; label < classNames.size(); ++label)
        if (const std::uint32_t count = tree.nodes[node].counts[label]; count > 0)
            lines << QString("%1: %2 (%3)")
                         .arg(classNames[label], formatCount(count),
                              formatPercent(shareOfRows(tree.nodes[node], label)));
    return lines.join('\n');
}

bool TreeDiagram::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::StyleChange)
        place();
    if (event->type() != QEvent::ToolTip || placed_.empty())
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const PlacedNode& nearest = nearestTo(help->pos());
    const bool isOver = boxOf(nearest).adjusted(-6, -6, 6, 6).contains(help->pos());
    QToolTip::showText(help->globalPos(), isOver ? plainToolTip(describe(nearest.node)) : QString(), this);
    return true;
}

void TreeDiagram::paintEvent(QPaintEvent*) {
    if (placed_.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(origin_);
    paintTree(painter, *labelled_, placed_, QRectF(rect()).translated(-origin_), theme());
}

void TreeDiagram::mousePressEvent(QMouseEvent* event) {
    lastDrag_ = event->position();
}

void TreeDiagram::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton)
        moveTo(origin_ + event->position() - std::exchange(lastDrag_, event->position()));
}

void TreeDiagram::mouseDoubleClickEvent(QMouseEvent* event) {
    lastDrag_ = event->position();
    zoomAbout(2, event->position());
}

void TreeDiagram::wheelEvent(QWheelEvent* event) {
    zoomAbout(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
}

void TreeDiagram::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const auto along = [key](int back, int forth) { return key == back ? 80.0 : key == forth ? -80.0 : 0.0; };
    const QPointF pan(along(Qt::Key_Left, Qt::Key_Right), along(Qt::Key_Up, Qt::Key_Down));
    if (!pan.isNull())
        moveTo(origin_ + pan);
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoomBy(key == Qt::Key_Minus ? 1 / 1.5 : 1.5);
    else if (key == Qt::Key_0)
        showWhole();
    else
        QWidget::keyPressEvent(event);
}

} // namespace claimlens
