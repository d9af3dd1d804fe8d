#pragma once

#include "engine/study/study_data.h"

namespace claimlens {

/// The files that the study's claims were read from.
QStringList sourcePathsOf(const StudyData& data);

/// For scores and reports. Throws an Error if writing `path` would replace a project, the study's claims or
/// one of `inputs`, or if its folder does not exist.
void checkResultPath(const QString& path, const StudyData& data, const QStringList& inputs = {});

} // namespace claimlens
