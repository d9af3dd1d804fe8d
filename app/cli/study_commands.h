#pragma once

#include "app/cli/command.h"
#include "engine/study/study_plan.h"

namespace claimlens {

Command trainCommand();
Command evaluateCommand();
Command settingsCommand();
Command sampleCommand();

/// The outcome, roles, split and steps, as `train` takes them. Only `train` lists the choice of models.
OptionGroups planOptions(const OptionGroup& models);
/// The plan that `train` would make from them, as far as the roles. The outcome may be left out.
StudyPlanPointer draftFromArguments(const QCommandLineParser& parser, const Console& console);

} // namespace claimlens
