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

/// The class that charts show against the rest. Throws UsageError if --class names none.
std::size_t chartedClass(const QCommandLineParser& parser, const Outcome& outcome);

/// The one file that another command writes. Throws UsageError without --out.
QString outputOf(const QCommandLineParser& parser);

} // namespace claimlens
