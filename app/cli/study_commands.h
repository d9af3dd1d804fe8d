#pragma once

#include "app/cli/command.h"

namespace claimlens {

Command trainCommand();
Command evaluateCommand();
Command settingsCommand();
Command sampleCommand();

} // namespace claimlens
