#pragma once

#include "app/cli/command.h"

namespace claimlens {

/// Whether these arguments, which leave out the program's name, ask for the command line and not the window.
bool isCommandLineCall(const QStringList& arguments);

/// Returns the exit status: 0 done, 1 bad data, 2 bad usage.
int runCommandLine(const QStringList& arguments, const Console& console);

} // namespace claimlens
