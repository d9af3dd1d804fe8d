#pragma once

#include "engine/core/wording.h"
#include "engine/evaluate/confusion.h"
#include "widgets/export/drawing.h"

namespace claimlens {

/// What the choices for their figure are kept under.
inline const QString matricesId = "matrices";

struct MatrixPanel {
    QString title;
    Ink ink;
    ConfusionMatrix confusion;
    /// A few words under the title, such as its cost.
    QString caption{};
};

/// Shares come with the totals that they are shares of.
enum class MatrixFigures : std::uint8_t { Counts, Totals, RowShares, ColumnShares };

struct MatrixSet {
    /// Down the side, and along the top.
    QStringList actualNames;
    QStringList decidedNames;
    std::vector<MatrixPanel> panels{};
    Wording wording{};
    MatrixFigures figures = MatrixFigures::Counts;
};

struct MatrixCell {
    std::size_t panel = 0;
    std::size_t actual = 0;
    std::size_t decided = 0;

    bool operator==(const MatrixCell&) const = default;
};

/// Its count, or its share where the set asks for that.
QString cellText(const MatrixSet& set, const MatrixCell& cell);

/// Where everything goes in an area. The place after the last class is that of the totals.
class MatrixLayout {
public:
    MatrixLayout(const MatrixSet& set, const QRectF& area, const Theme& look);

    /// The title, then the caption.
    QRectF headLine(std::size_t panel, int line) const;
    QRectF cell(const MatrixCell& at) const;
    /// A panel's cells, without its totals.
    QRectF cells(std::size_t panel) const;
    QRectF above(const QRectF& box) const { return {box.left(), box.top() - line_, box.width(), line_}; }
    QRectF beside(const QRectF& box) const;
    /// For the word Actual, which stands on its side.
    QRectF sideTitle() const;

private:
    double left(std::size_t panel) const;

    QRectF area_;
    double line_;
    double gap_;
    std::size_t classes_;
    double gutter_ = 0;
    double panelWidth_ = 0;
    double headHeight_ = 0;
    QSizeF cellSize_;
    QSizeF totalSize_{0, 0};
};

void paintMatrices(QPainter& painter, const QRectF& area, const MatrixSet& set, const Theme& look);

Drawing drawingOf(const MatrixSet& matrices);

} // namespace claimlens
