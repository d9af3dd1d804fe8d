#include "app/report/pdf_pages.h"

#include "app/report/report.h"

#include <QTextLayout>

namespace claimlens::report {
namespace {

constexpr double pageTextHeight = 975;
constexpr double tallestText = 700;
/// Type is laid out larger and drawn smaller, since a font's size is a whole number of units.
constexpr double typeZoom = 8;

} // namespace

PdfPages::PdfPages(QIODevice& device, const QString& title, QString footer)
    : writer_(&device), footer_(std::move(footer)) {
    writer_.setTitle(title);
    writer_.setCreator("ClaimLens");
    writer_.setResolution(96);
    writer_.setPageSize(QPageSize(QPageSize::A4));
    writer_.setPageMargins({});
    painter_.begin(&writer_);
    painter_.translate((writer_.width() - width()) / 2, unitsOf(1.7));
    writeFooter();
}

double PdfPages::width() {
    return unitsOf(textWidthInCentimetres);
}

void PdfPages::writeFooter() {
    const QRectF line(0, pageTextHeight + 26, width(), 14);
    const TextStyle style{.pixels = 9.5, .isMuted = true};
    rule(line.top() - 6, look_.border);
    write(line, QFontMetricsF(fontOf(style)).elidedText(footer_, Qt::ElideRight, 0.8 * width() * typeZoom),
          style);
    write(line, QString::number(pageNumber_), {9.5, QFont::Normal, true, Qt::AlignRight});
}

bool PdfPages::hasRoomFor(double height) const {
    return y_ == 0 || y_ + height <= pageTextHeight;
}

void PdfPages::keepTogether(double height) {
    if (hasRoomFor(height))
        return;
    writer_.newPage();
    ++pageNumber_;
    y_ = 0;
    writeFooter();
}

QRectF PdfPages::take(double height) {
    keepTogether(height);
    return {0, std::exchange(y_, y_ + height), width(), height};
}

void PdfPages::skip(double height) {
    if (y_ > 0)
        y_ += height;
}

QFont PdfPages::fontOf(const TextStyle& style) const {
    QFont font = look_.font(style.pixels * typeZoom, style.weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    // A font's alternative brackets and signs would be lost to anyone who copies or searches the text.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

double PdfPages::widthOf(const QString& text, const TextStyle& style) const {
    return QFontMetricsF(fontOf(style)).horizontalAdvance(text.left(200)) / typeZoom + 1;
}

double PdfPages::layOut(const QRectF& box, const QString& text, const TextStyle& style,
                        QPainter* painter) const {
    const double lineHeight = 1.42 * style.pixels;
    // No letter is much wider than the type is tall.
    const auto mostLetters = static_cast<qsizetype>(tallestText / lineHeight * box.width() / style.pixels);
    QString shown = text.size() > mostLetters ? text.left(mostLetters) + "…" : text;
    QTextLayout layout(shown.replace('\n', ' '), fontOf(style));
    QTextOption option(style.alignment);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    double height = 0;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(box.width() * typeZoom);
        line.setPosition({0, (height + lineHeight / 2) * typeZoom - line.height() / 2});
        height += lineHeight;
    }
    layout.endLayout();
    if (painter) {
        painter->save();
        painter->setPen(style.isMuted ? look_.mutedText : look_.text);
        painter->scale(1 / typeZoom, 1 / typeZoom);
        layout.draw(painter, box.topLeft() * typeZoom);
        painter->restore();
    }
    return height;
}

double PdfPages::heightOf(const QString& text, const TextStyle& style, double width) const {
    return layOut({0, 0, width, 0}, text, style, nullptr);
}

void PdfPages::write(const QRectF& box, const QString& text, const TextStyle& style) {
    layOut(box, text, style, &painter_);
}

void PdfPages::rule(double y, const QColor& colour) {
    painter_.fillRect(QRectF(0, y - 0.35, width(), 0.7), colour);
}

} // namespace claimlens::report
