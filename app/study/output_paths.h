#pragma once

#include "engine/study/study_data.h"

namespace claimlens {

struct Study;

/// The files that the study's claims were read from.
QStringList sourcePathsOf(const StudyData& data);

/// The files that its steps join or append.
QStringList stepPathsOf(const Study& study);

/// Throws an Error if `path` is one of the inputs, or is in a folder that does not exist.
void checkOutputPath(const QString& path, const QStringList& inputs);

/// For a project saved with no question asked. Also throws if `path` is a file with anything else in it.
void checkProjectPath(const QString& path, const QStringList& inputs);

/// For scores and reports. Throws an Error if writing `path` would replace a project, the study's claims or
/// one of `inputs`, or if its folder does not exist.
void checkResultPath(const QString& path, const StudyData& data, const QStringList& inputs = {});

} // namespace claimlens
