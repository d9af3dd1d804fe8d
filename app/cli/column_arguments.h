#pragma once

#include "engine/study/study_settings.h"

#include <QCommandLineParser>

// The choices about single columns that the window offers, beyond the common ones of study_arguments.h.

namespace claimlens {

void addColumnOptions(QCommandLineParser& parser);

/// Those of --convert. A name that `table` lacks may be that of a step's column.
std::map<QString, ColumnType> typesFrom(const QCommandLineParser& parser, const Table& table);

/// `settings` with --role applied. `table` is after the steps, and must have the columns of its types.
StudySettings withColumnChoicesFrom(const QCommandLineParser& parser, const Table& table,
                                    StudySettings settings);

/// The options, not yet quoted for a shell, that give these roles and changes of type.
QStringList columnArguments(const StudySettings& settings);

} // namespace claimlens
