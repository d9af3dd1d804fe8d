#pragma once

#include "app/cli/command.h"
#include "engine/study/study_data.h"
#include "engine/study/study_settings.h"

namespace claimlens {

void addStepOptions(QCommandLineParser& parser);

/// The files that the options join or append.
QStringList stepPathsFrom(const QCommandLineParser& parser);

/// Fills in the steps of `settings`, which has its types, and gives the table that they make. Says what each
/// step did.
Table applyStepOptions(const QCommandLineParser& parser, const StudyData& data, StudySettings& settings,
                       const Console& console);

/// The arguments, not yet quoted for a shell, that repeat the steps that are on.
QStringList stepArguments(const Steps& steps);

} // namespace claimlens
