#include "widgets/models/tree_picture.h"

#include "engine/core/text.h"
#include "engine/present/tree_tables.h"
#include "engine/present/tree_text.h"
#include "widgets/models/figure_drawing.h"

#include <QPainter>
#include <QPainterPath>

namespace claimlens {
namespace {

class TreePainter {
public:
    TreePainter(QPainter& painter, const LabelledTree& labelled, const Theme& look)
        : painter_(painter), labelled_(labelled), nodes_(labelled.tree.nodes), look_(look) {
        // A rare outcome is seldom near 100% in any leaf, so the tint is full well before that.
        if (isBinary())
            fullTint_ = std::clamp(6 * shareOfRows(nodes_.front(), 1), 0.01, 1.0);
    }

    void paintBranch(const PlacedNode& above, const PlacedNode& below) const {
        const QPointF from = forkOf(above);
        const QPointF to(below.box.center().x(), below.isLabelled ? below.box.top() : below.box.center().y());
        const double share = nodes_[below.node].rowCount() / std::max<double>(1, nodes_.front().rowCount());
        const double width = std::min(1 + 7 * share, std::max(1.0, below.span / 3)) * look_.scale;
        painter_.setPen(QPen(look_.strongBorder, width, Qt::SolidLine, Qt::FlatCap));
        if (!below.isLabelled) {
            painter_.drawLine(from, to);
            return;
        }
        QPainterPath path(from);
        path.quadTo(to.x(), from.y(), to.x(), to.y());
        painter_.setBrush(Qt::NoBrush);
        painter_.drawPath(path);
    }

    void paintDot(const PlacedNode& placed) const {
        const TreeNode& node = nodes_[placed.node];
        if (!node.isLeaf() && placed.span >= 2)
            return;
        painter_.setPen(placed.box.width() > 5 ? QPen(look_.faintText, 0.8) : QPen(Qt::NoPen));
        painter_.setBrush(blended(look_.hover, colourOf(node), 0.1 + 0.9 * tintOf(node)));
        painter_.drawEllipse(placed.box);
    }

    void paintLabel(const PlacedNode& placed, const PlacedNode& above) const {
        const TreeNode& node = nodes_[placed.node];
        if (!node.isLeaf())
            paintSubject(placed);
        painter_.setPen(QPen(node.isLeaf() ? look_.mutedText : look_.strongBorder, look_.scale));
        painter_.setBrush(blended(look_.surface, colourOf(node), 0.5 * tintOf(node)));
        painter_.drawRoundedRect(placed.box, 6 * look_.scale, 6 * look_.scale);

        const TreeNode& split = nodes_[above.node];
        const QString test =
            placed.node == 0 ? "All training rows"
                             : branchCondition(split, placed.node == split.left, labelled_.schema, 4).test;
        const QFont bold = look_.font(11.5, QFont::DemiBold);
        const QRectF inner = placed.box.adjusted(4, 3, -4, -3);
        std::vector<std::pair<QString, QFont>> lines;
        for (const QString& line : isBinary() ? inTwoLines(test, bold, inner.width()) : QStringList{test})
            lines.emplace_back(line, bold);
        const std::size_t label = shownClass(node);
        // With two classes the root alone says what the shares are of.
        if (!isBinary() || placed.node == 0)
            lines.emplace_back(isBinary() ? labelled_.outcome
                                          : labelled_.classNames.value(static_cast<qsizetype>(label)),
                               look_.font(11));
        lines.emplace_back(formatPercent(shareOfRows(node, label)) + " of " + formatCount(node.rowCount()),
                           look_.font(11));
        const double height = inner.height() / 3;
        double top = inner.center().y() - height * static_cast<double>(lines.size()) / 2;
        for (const auto& [text, font] : lines) {
            paintText({inner.left(), top, inner.width(), height}, text, font, look_.text);
            top += height;
        }
    }

private:
    bool isBinary() const { return labelled_.classNames.size() == 2; }
    std::size_t shownClass(const TreeNode& node) const {
        return isBinary() ? 1 : std::ranges::max_element(node.counts) - node.counts.begin();
    }
    QColor colourOf(const TreeNode& node) const { return look_.colourOf(Ink::ofClass(shownClass(node))); }
    double tintOf(const TreeNode& node) const {
        return std::min(1.0, shareOfRows(node, shownClass(node)) / fullTint_);
    }

    QPointF forkOf(const PlacedNode& placed) const {
        return placed.isLabelled ? QPointF(placed.box.center().x(), placed.box.bottom() + 13 * look_.scale)
                                 : placed.box.center();
    }

    /// The predictor that a node splits on, set on the fork below it.
    void paintSubject(const PlacedNode& placed) const {
        const QString& name = labelled_.schema[nodes_[placed.node].feature].name;
        const QFont font = look_.font(11.5, QFont::DemiBold);
        QRectF tag(0, 0,
                   std::min(placed.span - 4, QFontMetricsF(font).horizontalAdvance(name) + 14 * look_.scale),
                   18 * look_.scale);
        tag.moveCenter(forkOf(placed));
        painter_.setPen(QPen(look_.strongBorder, 2 * look_.scale));
        painter_.drawLine(placed.box.center(), tag.center());
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(look_.accentWash);
        painter_.drawRoundedRect(tag, tag.height() / 2, tag.height() / 2);
        paintText(tag.adjusted(2, 0, -2, 0), name, font, look_.accent);
    }

    static QStringList inTwoLines(const QString& text, const QFont& font, double width) {
        const QString fitting = QFontMetricsF(font).elidedText(text, Qt::ElideRight, width);
        const qsizetype space = fitting == text ? -1 : fitting.lastIndexOf(' ');
        return space <= 0 ? QStringList{text} : QStringList{text.left(space), text.mid(space + 1)};
    }

    void paintText(const QRectF& area, const QString& text, const QFont& font, const QColor& colour) const {
        painter_.setFont(font);
        painter_.setPen(colour);
        painter_.drawText(area, static_cast<int>(Qt::AlignCenter | Qt::TextSingleLine | Qt::TextDontClip),
                          QFontMetricsF(font).elidedText(text, Qt::ElideRight, area.width()));
    }

    QPainter& painter_;
    const LabelledTree& labelled_;
    const std::vector<TreeNode>& nodes_;
    const Theme& look_;
    double fullTint_ = 1;
};

} // namespace

void paintTree(QPainter& painter, const LabelledTree& labelled, std::span<const PlacedNode> placed,
               const QRectF& visible, const Theme& look) {
    const TreePainter brush(painter, labelled, look);
    const QRectF near = visible.adjusted(-150, -40, 150, 40);
    for (const PlacedNode& each : placed.subspan(1))
        if (near.intersects(each.box | placed[each.parent].box))
            brush.paintBranch(placed[each.parent], each);
    for (const PlacedNode& each : placed) {
        if (!near.intersects(each.box))
            continue;
        if (each.isLabelled)
            brush.paintLabel(each, placed[each.parent]);
        else
            brush.paintDot(each);
    }
}

Drawing drawingOf(const std::shared_ptr<const LabelledTree>& labelled) {
    // Wider than the least, so that fewer conditions are cut short.
    const QSizeF least = fullTreeSize(labelled->tree);
    const QSizeF full(least.width() * 1.3, least.height());
    const auto paint = [labelled, full](QPainter& painter, const QRectF& area, const Theme& look) {
        // On paper, type may shrink by half before labels give way to dots.
        const double fit =
            std::clamp(std::min(area.width() / full.width(), area.height() / full.height()), 0.5, 1.0);
        const QRectF room({}, area.size() / fit);
        painter.translate(area.topLeft());
        painter.scale(fit, fit);
        paintTree(painter, *labelled, placeTree(labelled->tree, room.size()), room, look);
    };
    const auto leaves = [labelled] {
        return tableOf(
            leafFigures(labelled->tree, labelled->schema, labelled->classNames, labelled->wording));
    };
    constexpr double widestUnshrunk = 1800;
    return Drawing::painted("Tree", paint, leaves,
                            paperFor(full * std::clamp(widestUnshrunk / full.width(), 0.5, 1.0)));
}

} // namespace claimlens
