#include "widgets/export/drawing.h"

#include "engine/core/output_file.h"
#include "engine/core/text.h"
#include "widgets/tables/text_table.h"

#include <QSvgGenerator>
#include <qcustomplot.h>

namespace claimlens {
namespace {

constexpr double centimetresPerInch = 2.54;
constexpr int layoutDpi = 96;

QSizeF layoutSize(const ExportSize& size) {
    return size.centimetres * Drawing::unitsPerCentimetre;
}

void paintOn(QPaintDevice& device, const Drawing& drawing, const ExportSize& size, bool isVector) {
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmVectorized, isVector);
    painter.setMode(QCPPainter::pmNoCaching);
    painter.setMode(QCPPainter::pmNonCosmetic);
    const QSizeF units = layoutSize(size);
    if (!isVector)
        painter.scale(static_cast<double>(device.width()) / units.width(),
                      static_cast<double>(device.height()) / units.height());
    painter.fillRect(QRectF({}, units), Qt::white);
    drawing.paint(painter, units, FigureStyle());
}

QByteArray renderPdf(const Drawing& drawing, const ExportSize& size) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(drawing.title);
    writer.setCreator("ClaimLens");
    writer.setResolution(layoutDpi);
    writer.setPageSize(QPageSize(size.centimetres * 10, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintOn(writer, drawing, size, true);
    return buffer.data();
}

} // namespace

Drawing Drawing::painted(const QString& title,
                         const std::function<void(QPainter&, const QRectF&, const Theme&)>& paint,
                         std::function<Table()> data, QSizeF naturalSize) {
    // Everything in it grows with the type.
    const auto zoomOf = [](const FigureStyle& style) {
        return style.fontSize / pointsPerUnit / FigureStyle::bodyPixels;
    };
    const auto onWhite = [paint, zoomOf](QCPPainter& painter, const QSizeF& size, const FigureStyle& style) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(zoomOf(style), zoomOf(style));
        paint(painter, QRectF({}, size / zoomOf(style)).adjusted(8, 8, -8, -8), style.theme());
    };
    const auto height = [naturalSize, zoomOf](double, const FigureStyle& style) {
        return naturalSize.height() * unitsPerCentimetre * zoomOf(style);
    };
    return {.title = title,
            .paint = onWhite,
            .data = std::move(data),
            .naturalSize = naturalSize,
            .id = title,
            .fittedHeight = height};
}

ExportFormat exportFormatOf(const QString& path) {
    const qsizetype index = exportSuffixes.indexOf(QFileInfo(path).suffix().toLower());
    if (index < 0)
        throw UsageError(
            QString("Cannot tell the format of %1. End its name in .png, .pdf, .svg or .csv, or for a "
                    "table of its numbers in .xlsx, .tex or .md.")
                .arg(path));
    return static_cast<ExportFormat>(index);
}

void ExportSize::check() const {
    const auto [shorter, longer] = std::minmax({centimetres.width(), centimetres.height()});
    if (shorter < 5 || longer > 100 || dotsPerInch < 50 || dotsPerInch > 1200)
        throw UsageError(
            "A chart's sides must be from 5 to 100 cm, and its resolution from 50 to 1,200 DPI.");
    if (const double count = 1.0 * pixels().width() * pixels().height(); count > 1e8)
        throw UsageError(
            QString("That is %1 pixels, and the limit is 100 million. Lower the size or the DPI.")
                .arg(formatNumber(count)));
}

QSize ExportSize::pixels() const {
    return (centimetres * dotsPerInch / centimetresPerInch).toSize();
}

QImage renderImage(const Drawing& drawing, const ExportSize& size) {
    QImage image(size.pixels(), QImage::Format_RGB32);
    if (image.isNull())
        throw DataError("There is not enough memory for an image of this size.");
    paintOn(image, drawing, size, false);
    const int dotsPerMetre = qRound(size.dotsPerInch * 100 / centimetresPerInch);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

QByteArray renderSvg(const Drawing& drawing, const ExportSize& size) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    // Its size is in whole dots, and these are hundredths of a millimetre.
    constexpr int fineDpi = 2540;
    generator.setResolution(fineDpi);
    generator.setSize(ExportSize{size.centimetres, fineDpi}.pixels());
    generator.setViewBox(QRectF({}, layoutSize(size)));
    // Only later versions of Qt escape the title, so it goes in afterwards.
    generator.setTitle("Title");
    generator.setDescription("Drawn by ClaimLens");
    paintOn(generator, drawing, size, true);
    // XML has no way to hold most control characters, and a viewer without our font should keep to its kind.
    QByteArray svg = buffer.buffer().replace("font-family=\"Inter\"",
                                             "font-family=\"Inter, Helvetica, Arial, sans-serif\"");
    svg.replace("<title>Title</title>", "<title>" + drawing.title.toHtmlEscaped().toUtf8() + "</title>");
    svg.removeIf([](unsigned char c) { return c < ' ' && c != '\n'; });
    return svg;
}

std::function<void()> prepareExport(const Drawing& drawing, const QString& path, const ExportSize& size) {
    const ExportFormat format = exportFormatOf(path);
    if (!isPicture(format))
        return [path, title = drawing.title, data = drawing.data] {
            writeTextTable(path, textTableOf(title, data()));
        };
    if (format == ExportFormat::Png) {
        size.check();
        return [path, image = renderImage(drawing, size)] {
            writeFileAtomically(path, [&](QIODevice& file) { image.save(&file, "PNG"); });
        };
    }
    ExportSize{size.centimetres, layoutDpi}.check();
    return [path, bytes = (format == ExportFormat::Pdf ? renderPdf : renderSvg)(drawing, size)] {
        writeFileAtomically(path, bytes);
    };
}

} // namespace claimlens
