#pragma once

#include "app/report/report.h"
#include "engine/core/job_control.h"

namespace claimlens::report {

enum class Format : std::uint8_t { Pdf, Html };

/// By the path's suffix. Throws UsageError for any other.
Format formatOf(const QString& path);

/// Only on the window's thread. What follows can then be on any.
void drawCharts(Report& report);

/// One page that needs no other file and runs no script.
QByteArray asHtml(const Report& report);

/// On A4.
QByteArray asPdf(const Report& report, const JobControl& job = {});

void writeReport(const QString& path, const Report& report, const JobControl& job = {});

} // namespace claimlens::report
