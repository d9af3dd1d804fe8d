#pragma once

#include "widgets/decision/matrix_picture.h"

#include <QWidget>

namespace claimlens {

/// Confusion matrices side by side. Cells are chosen by a click, or with the arrow keys and Enter.
class MatrixView : public QWidget {
    Q_OBJECT

public:
    using Cell = MatrixCell;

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

} // namespace claimlens
