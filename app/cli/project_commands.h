#pragma once

#include "app/cli/command.h"

namespace claimlens {

Command scoreCommand();
Command reportCommand();

} // namespace claimlens
