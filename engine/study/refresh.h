#pragma once

#include "engine/study/study.h"

namespace claimlens {

struct RefreshedStudy {
    /// With no results.
    Study study;
    /// Sentences on the columns that came or went, and what had to give way. Empty if nothing did.
    QString changes;
};

/// The study's settings and costs on the claims of another file, or of the same file read in another way.
/// Options for columns that the file lacks are dropped, and a second file is read again.
RefreshedStudy refreshStudy(const Study& study, const QString& path, const ImportOptions& options,
                            const JobControl& job = {});

} // namespace claimlens
