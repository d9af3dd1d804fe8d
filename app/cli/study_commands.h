#pragma once

#include "app/cli/command.h"
#include "engine/study/study_plan.h"

namespace claimlens {

Command trainCommand();
Command evaluateCommand();
Command settingsCommand();
Command sampleCommand();

/// How the file is read, and the outcome, roles and split, as `train` takes them.
void addPlanOptions(QCommandLineParser& parser);
/// The plan that `train` would make from them, as far as the roles. The outcome may be left out.
StudyPlanPointer draftFromArguments(const QCommandLineParser& parser, const Console& console);

} // namespace claimlens
