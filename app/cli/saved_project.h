#pragma once

#include "app/cli/command.h"
#include "engine/study/study.h"

namespace claimlens {

/// The project that the first operand names. Throws DataError if it has no models, and warns if they are
/// stale.
Study trainedProjectOf(const QCommandLineParser& parser, const Console& console);

/// The one that --model names, or else the study's default.
std::size_t modelNamedBy(const QCommandLineParser& parser, const Study& study);

} // namespace claimlens
