#pragma once

#include "engine/pipeline/fitted_pipeline.h"

namespace claimlens {

inline const QString modelSuffix = "claimmodel";

/// By its contents, whatever its name.
bool isModelFile(const QString& path);

/// Writes a pipeline with no row of the study in it. Throws a DataError caused by NotExportable for one that
/// cannot do without them.
void saveModelFile(const QString& path, const FittedPipeline& pipeline, const JobControl& job = {});
/// Throws DataError, naming the path, for a file that is damaged or from a later version.
FittedPipeline loadModelFile(const QString& path, const JobControl& job = {});

} // namespace claimlens
