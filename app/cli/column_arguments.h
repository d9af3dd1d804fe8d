#pragma once

#include "engine/study/study_settings.h"

#include <QCommandLineParser>

// The choices about single columns that the window offers, beyond the common ones of study_arguments.h.

namespace claimlens {

void addColumnOptions(QCommandLineParser& parser);

/// `settings` with --role, --convert and --classes applied.
StudySettings withColumnChoicesFrom(const QCommandLineParser& parser, const Table& table,
                                    StudySettings settings);

/// The options, not yet quoted for a shell, that give these roles and changes of type.
QStringList columnArguments(const StudySettings& settings);

} // namespace claimlens
