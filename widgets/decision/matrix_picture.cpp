#include "widgets/decision/matrix_picture.h"

#include "engine/core/text.h"

#include <QPainter>

#include <algorithm>

namespace claimlens {
namespace {

constexpr double matrixNameSize = 11.5;
constexpr double crampedNameSize = 9.5;

bool showsTotals(const MatrixSet& set) {
    return set.figures != MatrixFigures::Counts;
}

void write(QPainter& painter, const QRectF& box, Qt::Alignment alignment, const QString& text,
           const QFont& font, const QColor& colour) {
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box,
                     static_cast<int>(alignment | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip),
                     QFontMetricsF(font).elidedText(text, Qt::ElideRight, box.width()));
}

/// As large as fits, or not at all.
void writeFigure(QPainter& painter, const QRectF& box, const QString& text, double largest,
                 QFont::Weight weight, const QColor& colour, const Theme& look) {
    constexpr double smallestLegible = 7;
    const double size = std::min({largest, 1.45 * box.width() / look.scale / static_cast<double>(text.size()),
                                  0.7 * box.height() / look.scale});
    if (size >= smallestLegible)
        write(painter, box, Qt::AlignHCenter, text, look.font(size, weight), colour);
}

/// The share of its row, unless the set asks for that of its column. Empty where that has no claims.
std::optional<double> shareOfCell(const MatrixSet& set, const MatrixCell& at) {
    const ConfusionMatrix& confusion = set.panels[at.panel].confusion;
    const std::uint64_t whole = set.figures == MatrixFigures::ColumnShares
                                    ? confusion.decidedTotal(at.decided)
                                    : confusion.actualTotal(at.actual);
    if (whole == 0)
        return std::nullopt;
    return static_cast<double>(confusion.at(at.actual, at.decided)) / static_cast<double>(whole);
}

void paintCell(QPainter& painter, const QRectF& box, const MatrixSet& set, const MatrixCell& at,
               const Theme& look) {
    const MatrixPanel& panel = set.panels[at.panel];
    // By share, or a rare class would never show.
    painter.setPen(Qt::NoPen);
    painter.setBrush(
        blended(look.surface, look.colourOf(panel.ink), 0.07 + 0.43 * shareOfCell(set, at).value_or(0)));
    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 3, 3);

    const bool isNamed = panel.confusion.classCount() == 2 && box.height() > 40 * look.scale;
    writeFigure(painter, box.translated(0, isNamed ? -7 * look.scale : 0), cellText(set, at), 16,
                QFont::DemiBold, look.text, look);
    static const QStringList names{"cleared", "false alarm", "missed", "caught"};
    static const QStringList initials{"TN", "FP", "FN", "TP"};
    const bool isSpeltOut = box.width() > 60 * look.scale && !set.wording.countsErrors;
    if (isNamed)
        write(painter, box.translated(0, 10 * look.scale), Qt::AlignHCenter,
              (isSpeltOut ? names : initials)[static_cast<int>(2 * at.actual + at.decided)], look.font(10.5),
              look.text);
}

/// A word in the middle of a rule, which shows how far the word reaches.
void paintAxisTitle(QPainter& painter, const QRectF& box, const QString& word, const Theme& look) {
    const QFont font = look.font(matrixNameSize, QFont::DemiBold);
    write(painter, box, Qt::AlignHCenter, word, font, look.text);
    const double clear = QFontMetricsF(font).horizontalAdvance(word) / 2 + 5 * look.scale;
    const double length = box.width() / 2 - clear - 2;
    if (length <= 0)
        return;
    for (const double from : {box.left() + 2, box.center().x() + clear})
        painter.fillRect(QRectF(from, box.center().y(), length, look.scale),
                         blended(look.surface, look.faintText, 0.5));
}

void paintSideTitles(QPainter& painter, const MatrixLayout& layout, const MatrixSet& set, const Theme& look) {
    const QRectF side = layout.sideTitle();
    painter.save();
    painter.translate(side.bottomLeft());
    painter.rotate(-90);
    paintAxisTitle(painter, QRectF(QPointF(), side.size().transposed()), "Actual", look);
    painter.restore();
    const QStringList names = set.actualNames + (showsTotals(set) ? QStringList("Total") : QStringList());
    for (qsizetype row = 0; row < names.size(); ++row)
        write(painter, layout.beside(layout.cell({0, static_cast<std::size_t>(row), 0})), Qt::AlignRight,
              names[row], look.font(matrixNameSize), look.mutedText);
}

void paintTotals(QPainter& painter, const MatrixLayout& layout, const ConfusionMatrix& confusion,
                 std::size_t panel, const Theme& look) {
    const std::size_t last = confusion.classCount();
    const auto writeTotal = [&](std::size_t actual, std::size_t decided, std::uint64_t count) {
        writeFigure(painter, layout.cell({panel, actual, decided}), formatCount(count), 12, QFont::Normal,
                    look.text, look);
    };
    for (std::size_t label = 0; label < last; ++label) {
        writeTotal(label, last, confusion.actualTotal(label));
        writeTotal(last, label, confusion.decidedTotal(label));
    }
    writeTotal(last, last, confusion.total());
    write(painter, layout.above(layout.cell({panel, 0, last})), Qt::AlignHCenter, "Total",
          look.font(matrixNameSize), look.mutedText);
}

void paintPanel(QPainter& painter, const MatrixLayout& layout, const MatrixSet& set, std::size_t index,
                const Theme& look) {
    const MatrixPanel& panel = set.panels[index];
    const QFont small = look.font(matrixNameSize);
    const QRectF title = layout.headLine(index, 0);
    const double side = 9 * look.scale;
    painter.fillRect(QRectF(title.left() + 1, title.center().y() - side / 2, side, side),
                     look.colourOf(panel.ink));
    write(painter, title.adjusted(side + 7, 0, 0, 0), Qt::AlignLeft, panel.title,
          look.font(13, QFont::DemiBold), look.text);
    write(painter, layout.headLine(index, 1).adjusted(1, 0, 0, 0), Qt::AlignLeft, panel.caption, small,
          look.mutedText);
    paintAxisTitle(painter, layout.above(layout.above(layout.cells(index))), "Predicted", look);
    const auto headOf = [&](std::size_t decided) {
        const double gap = 2 * look.scale;
        return layout.above(layout.cell({index, 0, decided})).adjusted(gap, 0, -gap, 0);
    };
    const bool allFit = std::ranges::all_of(set.decidedNames, [&](const QString& name) {
        return QFontMetricsF(small).horizontalAdvance(name) <= headOf(0).width();
    });
    for (std::size_t decided = 0; decided < panel.confusion.classCount(); ++decided) {
        write(painter, headOf(decided), Qt::AlignHCenter, set.decidedNames[static_cast<qsizetype>(decided)],
              allFit ? small : look.font(crampedNameSize), look.mutedText);
        for (std::size_t actual = 0; actual < panel.confusion.classCount(); ++actual)
            paintCell(painter, layout.cell({index, actual, decided}), set, {index, actual, decided}, look);
    }
    if (showsTotals(set))
        paintTotals(painter, layout, panel.confusion, index, look);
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
        {std::min(60.0, 2.5 + panels * std::max(4.0, 1.2 * classes)), std::max(5.0, 2.5 + 0.9 * classes)});
    drawing.id = matricesId;
    return drawing;
}

QString cellText(const MatrixSet& set, const MatrixCell& cell) {
    if (set.figures != MatrixFigures::RowShares && set.figures != MatrixFigures::ColumnShares)
        return formatCount(set.panels[cell.panel].confusion.at(cell.actual, cell.decided));
    const std::optional<double> share = shareOfCell(set, cell);
    return share ? formatPercent(*share) : "–";
}

MatrixLayout::MatrixLayout(const MatrixSet& set, const QRectF& area, const Theme& look)
    : area_(area), line_(16 * look.scale), gap_(12 * look.scale),
      classes_(static_cast<std::size_t>(set.actualNames.size())), headHeight_(4.1 * line_) {
    const QFontMetricsF metrics(look.font(matrixNameSize));
    double widestName = metrics.horizontalAdvance("Total");
    for (const QString& name : set.actualNames)
        widestName = std::max(widestName, metrics.horizontalAdvance(name));
    const double mostForNames = area.width() / (set.panels.size() == 1 ? 3 : 6);
    gutter_ = line_ + std::min(widestName + 12, mostForNames);

    // Of a cell's width.
    const double totalShare = showsTotals(set) ? 0.7 : 0;
    const double columns = static_cast<double>(classes_) + totalShare;
    const auto panels = static_cast<double>(set.panels.size());
    panelWidth_ =
        std::min((area.width() - gutter_ - gap_ * (panels - 1)) / panels, 130 * look.scale * columns);
    totalSize_ = {totalShare * panelWidth_ / columns, showsTotals(set) ? 1.2 * line_ : 0};
    cellSize_ = {panelWidth_ / columns,
                 (area.height() - headHeight_ - totalSize_.height()) / static_cast<double>(classes_)};
}

double MatrixLayout::left(std::size_t panel) const {
    return area_.left() + gutter_ + static_cast<double>(panel) * (panelWidth_ + gap_);
}

QRectF MatrixLayout::headLine(std::size_t panel, int line) const {
    return {left(panel), area_.top() + line * line_, panelWidth_, line_};
}

QRectF MatrixLayout::cell(const MatrixCell& at) const {
    return {left(at.panel) + static_cast<double>(at.decided) * cellSize_.width(),
            area_.top() + headHeight_ + static_cast<double>(at.actual) * cellSize_.height(),
            (at.decided == classes_ ? totalSize_ : cellSize_).width(),
            (at.actual == classes_ ? totalSize_ : cellSize_).height()};
}

QRectF MatrixLayout::cells(std::size_t panel) const {
    return cell({panel, 0, 0}).united(cell({panel, classes_ - 1, classes_ - 1}));
}

QRectF MatrixLayout::beside(const QRectF& box) const {
    return {area_.left() + line_, box.top(), gutter_ - line_ - 8, box.height()};
}

QRectF MatrixLayout::sideTitle() const {
    return {area_.left(), cells(0).top(), line_, cells(0).height()};
}

void paintMatrices(QPainter& painter, const QRectF& area, const MatrixSet& set, const Theme& look) {
    if (set.panels.empty())
        return;
    const MatrixLayout layout(set, area, look);
    paintSideTitles(painter, layout, set, look);
    for (std::size_t panel = 0; panel < set.panels.size(); ++panel)
        paintPanel(painter, layout, set, panel, look);
}

} // namespace claimlens
