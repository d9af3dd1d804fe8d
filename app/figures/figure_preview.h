#pragma once

#include "widgets/export/drawing.h"

#include <QWidget>

namespace claimlens {

/// A drawing as its PNG would be, at the resolution that fills the space.
class FigurePreview : public QWidget {
    Q_OBJECT

public:
    FigurePreview();

    void showDrawing(Drawing drawing, const QSizeF& centimetres);
    void clear();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<Drawing> drawing_;
    QSizeF centimetres_;
    QImage image_;
};

} // namespace claimlens
