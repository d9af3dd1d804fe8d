#include "app/report/report_file.h"

#include "engine/core/output_file.h"
#include "widgets/charts/chart_spec.h"

#include <QFileInfo>

#include <algorithm>

namespace claimlens::report {

Format formatOf(const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix != "pdf" && suffix != "html" && suffix != "htm")
        throw UsageError(QString("Cannot tell the format of %1. End its name in .pdf or .html.").arg(path));
    return suffix == "pdf" ? Format::Pdf : Format::Html;
}

void drawCharts(Report& report) {
    // Drawn larger than they are shown, so that their type is the size of the tables' type.
    constexpr double enlargement = 1.25;
    // A square plot, with its legend under it.
    constexpr double heightForSquare = 8.4;
    const auto isSquare = [](const Chart& each) {
        return each.drawing.chart && each.drawing.chart->isSquare;
    };
    for (Block& block : report.blocks) {
        auto* row = std::get_if<Charts>(&block);
        if (!row)
            continue;
        for (Chart& chart : row->charts) {
            if (std::ranges::any_of(row->charts, isSquare))
                chart.heightInCentimetres = std::max(chart.heightInCentimetres, heightForSquare);
            chart.svg =
                renderSvg(chart.drawing,
                          {QSizeF(chartWidthInCentimetres(*row), chart.heightInCentimetres) * enlargement});
        }
    }
}

void writeReport(const QString& path, const Report& report, const JobControl& job) {
    const QByteArray bytes = formatOf(path) == Format::Pdf ? asPdf(report, job) : asHtml(report);
    job.throwIfCancelled();
    writeFileAtomically(path, bytes);
}

} // namespace claimlens::report
