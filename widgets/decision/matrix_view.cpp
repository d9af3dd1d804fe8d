#include "widgets/decision/matrix_view.h"

#include "engine/core/text.h"
#include "widgets/kit/controls.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace claimlens {
namespace {

using Cell = MatrixView::Cell;

/// Where everything goes in an area.
class MatrixLayout {
public:
    MatrixLayout(const MatrixSet& set, const QRectF& area, const Theme& look)
        : area_(area), line_(17 * look.scale), gap_(12 * look.scale),
          classes_(static_cast<double>(set.actualNames.size())) {
        const QFontMetricsF metrics(look.font(11.5));
        for (const QString& name : set.actualNames)
            gutter_ = std::max(gutter_, metrics.horizontalAdvance(name));
        gutter_ = std::min(std::max(gutter_, metrics.horizontalAdvance("Decided")) + 10, area.width() / 6);
        const auto panels = static_cast<double>(set.panels.size());
        panelWidth_ =
            std::min((area.width() - gutter_ - gap_ * (panels - 1)) / panels, 130 * look.scale * classes_);
    }

    QRectF titleLine(std::size_t panel, int line) const {
        return {left(panel), area_.top() + line * line_, panelWidth_, line_};
    }
    QRectF cell(const Cell& at) const {
        const QSizeF size(panelWidth_ / classes_, (area_.height() - headHeight()) / classes_);
        return {QPointF(left(at.panel) + static_cast<double>(at.decided) * size.width(),
                        area_.top() + headHeight() + static_cast<double>(at.actual) * size.height()),
                size};
    }
    QRectF above(const QRectF& box) const { return {box.left(), box.top() - line_, box.width(), line_}; }
    QRectF beside(const QRectF& box) const { return {area_.left(), box.top(), gutter_ - 8, box.height()}; }

private:
    double headHeight() const { return 3.2 * line_; }
    double left(std::size_t panel) const {
        return area_.left() + gutter_ + static_cast<double>(panel) * (panelWidth_ + gap_);
    }

    QRectF area_;
    double line_;
    double gap_;
    double classes_;
    double gutter_ = 0;
    double panelWidth_ = 0;
};

void write(QPainter& painter, const QRectF& box, Qt::Alignment alignment, const QString& text,
           const QFont& font, const QColor& colour) {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box,
                     static_cast<int>(alignment | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip),
                     QFontMetricsF(font).elidedText(text, Qt::ElideRight, box.width()));
}

void paintCell(QPainter& painter, const QRectF& box, const MatrixPanel& panel, const Cell& at,
               const Theme& look) {
    const ConfusionMatrix& confusion = panel.confusion;
    const BinaryCounts ofClass = confusion.counts(at.actual);
    const std::uint64_t count = confusion.at(at.actual, at.decided);
    // By the share of the actual class, or a rare class would never show.
    const double share =
        static_cast<double>(count) / static_cast<double>(std::max<std::uint64_t>(1, ofClass.tp + ofClass.fn));
    painter.setPen(Qt::NoPen);
    painter.setBrush(blended(look.surface, look.colourOf(panel.ink), 0.07 + 0.43 * share));
    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 3, 3);

    const QString text = formatCount(count);
    const double size = std::min({16.0, 1.45 * box.width() / look.scale / static_cast<double>(text.size()),
                                  0.7 * box.height() / look.scale});
    const bool isNamed = confusion.classCount() == 2 && box.height() > 40 * look.scale;
    if (size >= 7)
        write(painter, box.translated(0, isNamed ? -7 * look.scale : 0), Qt::AlignHCenter, text,
              look.font(size, QFont::DemiBold), look.text);
    static const QStringList names{"cleared", "false alarm", "missed", "caught"};
    static const QStringList initials{"TN", "FP", "FN", "TP"};
    if (isNamed)
        write(
            painter, box.translated(0, 10 * look.scale), Qt::AlignHCenter,
            (box.width() > 60 * look.scale ? names : initials)[static_cast<int>(2 * at.actual + at.decided)],
            look.font(10.5), look.text);
}

void paintMatrices(QPainter& painter, const QRectF& area, const MatrixSet& set, const Theme& look) {
    if (set.panels.empty())
        return;
    const MatrixLayout layout(set, area, look);
    const QFont small = look.font(11.5);
    write(painter, layout.beside(layout.above(layout.cell({}))), Qt::AlignRight, "Actual", small,
          look.faintText);
    for (std::size_t index = 0; index < set.panels.size(); ++index) {
        const MatrixPanel& panel = set.panels[index];
        const QRectF title = layout.titleLine(index, 0);
        const double side = 9 * look.scale;
        painter.fillRect(QRectF(title.left() + 1, title.center().y() - side / 2, side, side),
                         look.colourOf(panel.ink));
        write(painter, title.adjusted(side + 7, 0, 0, 0), Qt::AlignLeft, panel.title,
              look.font(13, QFont::DemiBold), look.text);
        write(painter, layout.titleLine(index, 1).adjusted(1, 0, 0, 0), Qt::AlignLeft, panel.caption, small,
              look.mutedText);
        for (std::size_t first = 0; first < panel.confusion.classCount(); ++first) {
            const auto name = static_cast<qsizetype>(first);
            write(painter, layout.above(layout.cell({index, 0, first})), Qt::AlignHCenter,
                  set.decidedNames[name], small, look.mutedText);
            if (index == 0)
                write(painter, layout.beside(layout.cell({0, first, 0})), Qt::AlignRight,
                      set.actualNames[name], small, look.mutedText);
            for (std::size_t second = 0; second < panel.confusion.classCount(); ++second)
                paintCell(painter, layout.cell({index, first, second}), panel, {index, first, second}, look);
        }
    }
}

Table countsOf(const MatrixSet& set) {
    std::array<QStringList, 3> names;
    std::vector<double> counts;
    for (const MatrixPanel& panel : set.panels) {
        for (qsizetype actual = 0; actual < set.actualNames.size(); ++actual) {
            for (qsizetype decided = 0; decided < set.decidedNames.size(); ++decided) {
                names[0] << panel.title;
                names[1] << set.actualNames[actual];
                names[2] << set.decidedNames[decided];
                counts.push_back(static_cast<double>(panel.confusion.at(actual, decided)));
            }
        }
    }
    return Table({Column::ofTexts("Model", names[0]), Column::ofTexts("Actual", names[1]),
                  Column::ofTexts("Decided", names[2]),
                  Column::ofNumbers(set.wording.say("{Claims}"), counts)});
}

} // namespace

Drawing drawingOf(const MatrixSet& matrices) {
    const auto classes = static_cast<double>(matrices.actualNames.size());
    const auto panels = static_cast<double>(matrices.panels.size());
    Drawing drawing = Drawing::painted(
        "Confusion matrices",
        [matrices](QPainter& painter, const QRectF& area, const Theme& look) {
            paintMatrices(painter, area, matrices, look);
        },
        [matrices] { return countsOf(matrices); },
        {std::min(60.0, 2.5 + panels * std::max(4.0, 1.2 * classes)), std::max(5.0, 2 + 0.9 * classes)});
    drawing.id = matricesId;
    return drawing;
}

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

std::optional<Cell> MatrixView::cellAt(const QPoint& pixel) const {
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
    return QString("%1: %2 that are %3, decided as %4")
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
