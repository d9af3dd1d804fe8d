#pragma once

#include "app/cli/command.h"

namespace claimlens {

Command scoreCommand();
Command exportCommand();
Command reportCommand();

} // namespace claimlens
