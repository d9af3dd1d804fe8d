#pragma once

#include "engine/study/study.h"

namespace claimlens {

/// The line for a POSIX shell that gives the study's results or, before any training, trains with its
/// settings. Throws UsageError for a study that no line can give.
QString trainLineOf(const Study& study);

} // namespace claimlens
