#pragma once

#include "engine/study/study.h"

#include <QCommandLineParser>

// --figure KEY=VALUE is for each chart that is exported, or for ROC if none is. CHART.KEY is for one chart.

namespace claimlens {

/// Empty until the table has been read.
using ModelNames = std::optional<QStringList>;

/// Those of the --export options that write a figure.
QStringList figureIds();

/// Throws UsageError for an unknown key, a bad value or a missing font. With `models`, the names that will be
/// trained, it also resolves and checks the keys that name a model.
ViewChoices figureChoicesFrom(const QCommandLineParser& parser, const ModelNames& models = {});

/// Refuses what figureChoicesFrom would, and a picture of too many pixels.
void checkFigureOptions(const QCommandLineParser& parser, const ModelNames& models = {});

/// The arguments that repeat the study's choices for those figures, and export again the ones that were.
QStringList figureArguments(const Study& study);

} // namespace claimlens
