#include "app/report/report_file.h"

#include "engine/core/output_file.h"

#include <QFileInfo>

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
    for (Block& block : report.blocks)
        if (auto* row = std::get_if<Charts>(&block))
            for (Chart& chart : row->charts)
                chart.svg = renderSvg(
                    chart.drawing,
                    {QSizeF(chartWidthInCentimetres(*row), chart.heightInCentimetres) * enlargement});
}

void writeReport(const QString& path, const Report& report, const JobControl& job) {
    const QByteArray bytes = formatOf(path) == Format::Pdf ? asPdf(report, job) : asHtml(report);
    job.throwIfCancelled();
    writeFileAtomically(path, bytes);
}

} // namespace claimlens::report
