#pragma once

#include "engine/table/table.h"
#include "widgets/theme/theme.h"

#include <QImage>

#include <functional>

class QCPPainter;

namespace claimlens {

/// Anything that can be exported: a chart, confusion matrices, a tree. It holds copies of what it draws.
struct Drawing {
    QString title;
    /// On white, in a space of 96 units to the inch. Only on the window's thread.
    std::function<void(QCPPainter&, const QSize&)> paint;
    /// The figures behind it. On any thread.
    std::function<Table()> data;
    /// The size to offer first, in centimetres.
    QSizeF naturalSize{16, 12};

    /// For a view that paints itself with a plain QPainter.
    static Drawing painted(const QString& title,
                           const std::function<void(QPainter&, const QRectF&, const Theme&)>& paint,
                           std::function<Table()> data, QSizeF naturalSize = {16, 12});
};

enum class ExportFormat : std::uint8_t { Png, Pdf, Svg, Csv };

inline const QStringList exportSuffixes{"png", "pdf", "svg", "csv"};

/// By the path's suffix. Throws UsageError for any other.
ExportFormat exportFormatOf(const QString& path);

struct ExportSize {
    QSizeF centimetres{16, 12};
    int dotsPerInch = 300;

    /// Throws UsageError past the limits: 5 to 100 cm a side, 50 to 1,200 DPI, and 100 million pixels.
    void check() const;
    QSize pixels() const;
};

QImage renderImage(const Drawing& drawing, const ExportSize& size);
QByteArray renderSvg(const Drawing& drawing, const ExportSize& size);

/// Draws now, and returns the slow part, encoding and writing the file, which may run on any thread.
std::function<void()> prepareExport(const Drawing& drawing, const QString& path, const ExportSize& size);

void copyToClipboard(const Drawing& drawing);

} // namespace claimlens
