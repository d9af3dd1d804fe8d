#include "app/figures/figure_preview.h"

#include "widgets/kit/controls.h"

#include <QPainter>

namespace claimlens {

FigurePreview::FigurePreview() {
    named(this, "Figure preview");
    setMinimumSize(240, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void FigurePreview::showDrawing(Drawing drawing, const QSizeF& centimetres) {
    setAccessibleDescription(drawing.title);
    drawing_ = std::move(drawing);
    centimetres_ = centimetres;
    image_ = {};
    update();
}

void FigurePreview::clear() {
    drawing_.reset();
    update();
}

void FigurePreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().border);
    painter.drawRoundedRect(rect(), 8, 8);
    if (!drawing_)
        return;
    constexpr double centimetresPerInch = 2.54;
    constexpr QMargins mount(14, 14, 14, 14);
    const QSizeF room = QSizeF(size().shrunkBy(mount)) * devicePixelRatio();
    const double perCentimetre =
        std::min(room.width() / centimetres_.width(), room.height() / centimetres_.height());
    const ExportSize fitted{centimetres_, static_cast<int>(perCentimetre * centimetresPerInch)};
    if (image_.size() != fitted.pixels()) {
        image_ = renderImage(*drawing_, fitted);
        image_.setDevicePixelRatio(devicePixelRatio());
    }
    const QSize spare = (size() - image_.deviceIndependentSize().toSize()) / 2;
    painter.drawImage(spare.width(), spare.height(), image_);
}

} // namespace claimlens
