#pragma once

#include "engine/study/study_settings.h"

#include <QCommandLineParser>

namespace claimlens {

void addRoleOptions(QCommandLineParser& parser);
/// With the seed and `--set`.
void addSplitOptions(QCommandLineParser& parser);
void addModelsOption(QCommandLineParser& parser);

/// The settings that need no table, so that a slip in them is reported before a large file is read.
StudySettings studySettingsFrom(const QCommandLineParser& parser);

/// `settings` with the outcome and the roles, which name columns of `table`.
StudySettings withColumnsFrom(const QCommandLineParser& parser, const Table& table, StudySettings settings);

/// Every `--set` key with its values, default and help.
QString describeSettings();

} // namespace claimlens
