#pragma once

#include "app/cli/command.h"

namespace claimlens {

Command exploreCommand();

} // namespace claimlens
