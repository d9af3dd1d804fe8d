#pragma once

#include "engine/study/study.h"

namespace claimlens {

inline const QString projectSuffix = "claimlens";

struct CannotOpenProject {
    QString path;
    Finding cause;
};
QString inWords(const CannotOpenProject& fact, const Wording& wording);

/// By its first bytes, whatever its name.
bool isProjectFile(const QString& path);

/// Replaces the file all at once or not at all. Throws DataError.
void saveProject(const QString& path, const Study& study, const JobControl& job = {});

/// Throws DataError, naming the file, unless it is a whole project of a format that this version knows.
Study loadProject(const QString& path, const JobControl& job = {});

/// What a project file holds inside its envelope.
QByteArray encodeStudy(const Study& study, const JobControl& job = {});
Study decodeStudy(QByteArrayView contents, const JobControl& job = {});

/// Only what changes between trainings: the settings, the decision, the ledger and the runs' labels.
QByteArray encodeChoices(const Study& study);
Study withDecodedChoices(Study study, QByteArrayView contents);

} // namespace claimlens
