#include "widgets/decision/matrix_view.h"

#include "engine/core/text.h"
#include "widgets/kit/controls.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace claimlens {

MatrixView::MatrixView(const QString& name) {
    named(this, name);
    setMinimumSize(200, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setFocusPolicy(Qt::TabFocus);
    setMouseTracking(true);
}

void MatrixView::showMatrices(MatrixSet matrices) {
    if (matrices.panels.size() != matrices_.panels.size() || matrices.actualNames != matrices_.actualNames)
        current_ = {};
    matrices_ = std::move(matrices);
    update();
}

QRect MatrixView::areaOf(const Cell& cell) const {
    return MatrixLayout(matrices_, rect(), theme()).cell(cell).toRect();
}

std::optional<MatrixCell> MatrixView::cellAt(const QPoint& pixel) const {
    const MatrixLayout layout(matrices_, rect(), theme());
    const auto classes = static_cast<std::size_t>(matrices_.actualNames.size());
    for (std::size_t panel = 0; panel < matrices_.panels.size(); ++panel)
        for (std::size_t index = 0; index < classes * classes; ++index)
            if (const Cell cell{panel, index / classes, index % classes}; layout.cell(cell).contains(pixel))
                return cell;
    return std::nullopt;
}

QString MatrixView::describe(const Cell& cell) const {
    const MatrixPanel& panel = matrices_.panels[cell.panel];
    return QString("%1: %2 that are %3, predicted as %4")
        .arg(panel.title, matrices_.wording.counted(panel.confusion.at(cell.actual, cell.decided)),
             matrices_.actualNames[static_cast<qsizetype>(cell.actual)],
             matrices_.decidedNames[static_cast<qsizetype>(cell.decided)]);
}

bool MatrixView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto cell = cellAt(help->pos());
    QToolTip::showText(help->globalPos(), cell ? plainToolTip(describe(*cell)) : QString(), this);
    return true;
}

void MatrixView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintMatrices(painter, rect(), matrices_, theme());
    if (hasFocus() && !matrices_.panels.empty()) {
        painter.setPen(QPen(theme().accent, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(areaOf(current_).adjusted(1, 1, -1, -1), 3, 3);
    }
}

void MatrixView::mouseMoveEvent(QMouseEvent* event) {
    setCursor(cellAt(event->pos()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void MatrixView::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto cell = cellAt(event->pos()); cell && event->button() == Qt::LeftButton)
        Q_EMIT cellChosen(*cell);
}

void MatrixView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool chooses = key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space;
    if (matrices_.panels.empty() || (!chooses && (key < Qt::Key_Left || key > Qt::Key_Down))) {
        QWidget::keyPressEvent(event);
        return;
    }
    if (chooses) {
        Q_EMIT cellChosen(current_);
        return;
    }
    const auto classes = static_cast<std::size_t>(matrices_.actualNames.size());
    const auto stepped = [&](std::size_t place, int back, int forward, std::size_t count) {
        return (place + count + (key == forward ? 1 : 0) - (key == back ? 1 : 0)) % count;
    };
    const std::size_t across = stepped(current_.panel * classes + current_.decided, Qt::Key_Left,
                                       Qt::Key_Right, matrices_.panels.size() * classes);
    current_ = {across / classes, stepped(current_.actual, Qt::Key_Up, Qt::Key_Down, classes),
                across % classes};
    setAccessibleDescription(describe(current_));
    update();
}

} // namespace claimlens
