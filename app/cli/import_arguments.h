#pragma once

#include "app/cli/command.h"
#include "engine/table/read/import_report.h"

#include <QCommandLineParser>
#include <QTextStream>

namespace claimlens {

void addImportOptions(QCommandLineParser& parser);
OptionGroup importOptionGroup();

/// Throws UsageError for a value that an option does not take.
ImportOptions importOptionsFrom(const QCommandLineParser& parser);

/// The arguments, not yet quoted for a shell, that `importOptionsFrom` reads back as `options`.
QStringList importArguments(const ImportOptions& options);

/// A line for each finding.
void printFindings(const ImportReport& report, QTextStream& stream);

} // namespace claimlens
