#pragma once

#include "engine/core/job_control.h"
#include "engine/table/table.h"
#include "widgets/export/figure_style.h"

#include <QImage>

#include <functional>

class QCPPainter;

namespace claimlens {

struct ChartSpec;

/// Anything that can be exported: a chart, confusion matrices, a tree. It holds copies of what it draws.
struct Drawing {
    /// It is drawn in a space of 96 units to the inch.
    static constexpr double unitsPerCentimetre = 96 / 2.54;
    static constexpr double pointsPerUnit = 72.0 / 96;

    QString title;
    /// On white. Only on the window's thread.
    std::function<void(QCPPainter&, const QSizeF&, const FigureStyle&)> paint;
    /// The figures behind it. On any thread.
    std::function<Table()> data;
    /// The size to offer first, in centimetres.
    QSizeF naturalSize{16, 12};
    /// What the user's choices for it are kept under.
    QString id{};
    /// Null unless it is a chart.
    std::shared_ptr<const ChartSpec> chart{};
    /// The height that suits a width. Only on the window's thread.
    std::function<double(double width, const FigureStyle&)> fittedHeight{};

    /// The switches that add to it, such as bands, each with the reason if it cannot.
    std::vector<std::pair<QString, QString>> extras{};
    /// What was asked for and is not drawn, and why.
    QString note{};
    /// The drawing with those that are on. May be null, and may be slow. On any thread.
    std::function<Drawing(const Choices&, const JobControl&)> extended{};

    /// For a view that paints itself with a plain QPainter.
    static Drawing painted(const QString& title,
                           const std::function<void(QPainter&, const QRectF&, const Theme&)>& paint,
                           std::function<Table()> data, QSizeF naturalSize = {16, 12});
};

enum class ExportFormat : std::uint8_t { Png, Pdf, Svg, Csv, Workbook, Latex, Markdown };

inline bool isPicture(ExportFormat format) {
    return format < ExportFormat::Csv;
}

inline const QStringList exportSuffixes{"png", "pdf", "svg", "csv", "xlsx", "tex", "md"};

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

} // namespace claimlens
