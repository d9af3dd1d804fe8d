#pragma once

#include "engine/study/study.h"

namespace claimlens {

/// The columns that came or went, and what had to give way.
struct RefreshChanges {
    QStringList goneColumns{};
    QStringList newColumns{};
    bool costsWereReset = false;
    bool outcomeIsGone = false;
};

/// Empty if nothing changed.
QString inWords(const RefreshChanges& changes, const Wording& wording);

struct RefreshedStudy {
    /// With no results. It keeps its runs only if the file is the same one.
    Study study;
    RefreshChanges changes{};
};

/// The study's settings and costs on the claims of another file, or of the same file read in another way.
/// Any second file is read again.
RefreshedStudy refreshStudy(const Study& study, const StudyData& read, const JobControl& job = {});

/// The same, reading the file first. Options for columns that it lacks are dropped.
RefreshedStudy refreshStudy(const Study& study, const QString& path, const ImportOptions& options,
                            const JobControl& job = {});

} // namespace claimlens
