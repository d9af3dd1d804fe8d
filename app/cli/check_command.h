#pragma once

#include "app/cli/command.h"

namespace claimlens {

Command checkCommand();

} // namespace claimlens
