#pragma once

#include "app/cli/command.h"

namespace claimlens {

Command inspectCommand();

} // namespace claimlens
