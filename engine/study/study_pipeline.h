#pragma once

#include "engine/pipeline/fitted_pipeline.h"
#include "engine/study/study.h"

namespace claimlens {

struct CannotDecide {
    QString modelTitle;
    Finding why;
};
QString inWords(const CannotDecide& fact, const Wording& wording);

/// One of the study's models as it was trained, under the present costs and threshold. It takes a pass over
/// the training rows. Throws DataError if the model has no rule to decide by. Its input and steps also give
/// the columns `alsoWanted`.
FittedPipeline pipelineOf(const Study& study, std::size_t model, const JobControl& job = {},
                          const QStringList& alsoWanted = {});

} // namespace claimlens
