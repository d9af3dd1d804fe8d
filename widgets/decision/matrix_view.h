#pragma once

#include "engine/core/wording.h"
#include "engine/evaluate/confusion.h"
#include "widgets/export/drawing.h"

#include <QWidget>

namespace claimlens {

struct MatrixPanel {
    QString title;
    Ink ink;
    ConfusionMatrix confusion;
    /// A few words under the title, such as its cost.
    QString caption{};
};

struct MatrixSet {
    /// Down the side, and along the top.
    QStringList actualNames;
    QStringList decidedNames;
    std::vector<MatrixPanel> panels{};
    Wording wording{};
};

/// Confusion matrices side by side. Cells are chosen by a click, or with the arrow keys and Enter.
class MatrixView : public QWidget {
    Q_OBJECT

public:
    struct Cell {
        std::size_t panel = 0;
        std::size_t actual = 0;
        std::size_t decided = 0;

        bool operator==(const Cell&) const = default;
    };

    explicit MatrixView(const QString& name);

    void showMatrices(MatrixSet matrices);
    const MatrixSet& matrices() const { return matrices_; }
    QRect areaOf(const Cell& cell) const;

Q_SIGNALS:
    void cellChosen(const claimlens::MatrixView::Cell& cell);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<Cell> cellAt(const QPoint& pixel) const;
    QString describe(const Cell& cell) const;

    MatrixSet matrices_;
    Cell current_;
};

/// What the choices for their figure are kept under.
inline const QString matricesId = "matrices";

Drawing drawingOf(const MatrixSet& matrices);

} // namespace claimlens
