#pragma once

#include "widgets/models/tree_picture.h"

#include <QWidget>

namespace claimlens {

/// A tree that zooms with the wheel or + and -, pans by dragging or with the arrow keys, and returns to the
/// whole on 0. Zooming spreads the branches, so that more of them have room for a label.
class TreeDiagram : public QWidget {
public:
    explicit TreeDiagram(const QString& name);

    /// Shows the whole of it.
    void showTree(std::shared_ptr<const LabelledTree> labelled);
    const std::shared_ptr<const LabelledTree>& tree() const { return labelled_; }
    const std::vector<PlacedNode>& placed() const { return placed_; }
    /// Where a placed node now is on the widget.
    QRectF boxOf(const PlacedNode& node) const { return node.box.translated(origin_); }

    void zoomBy(double factor) { zoomAbout(factor, rect().center()); }
    void showWhole();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF room() const;
    void place();
    void moveTo(const QPointF& origin);
    void zoomAbout(double factor, const QPointF& pixel);
    const PlacedNode& nearestTo(const QPointF& pixel) const;
    QString describe(std::uint32_t node) const;

    std::shared_ptr<const LabelledTree> labelled_;
    std::vector<PlacedNode> placed_;
    double zoom_ = 1;
    QSizeF extent_;
    QPointF origin_;
    QPointF lastDrag_;
};

} // namespace claimlens
