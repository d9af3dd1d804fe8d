#pragma once

#include "app/cli/analysis.h"

#include <QCommandLineParser>

// The files that `train` and `evaluate` write on request.

namespace claimlens {

void addOutputOptions(QCommandLineParser& parser);

/// Refuses what can be known to be wrong before any work is done.
void checkOutputOptions(const QCommandLineParser& parser);

bool outputsNeedHeldOutScores(const QCommandLineParser& parser);

void writeOutputs(const QCommandLineParser& parser, const Analysis& analysis);

/// Throws an Error if `path` is one of the inputs, or is in a folder that does not exist.
void checkOutputPath(const QString& path, const QStringList& inputs);

} // namespace claimlens
