#pragma once

#include "engine/core/finding.h"
#include "engine/core/job_control.h"

#include <QByteArray>

// The outside of a project file: a signature, a version, two lengths, and the contents in checksummed
// Zstandard frames. docs/project-file.md has the layout.

namespace claimlens {

/// A new field, setting or learner needs no new version. Only a change to the encoding itself does.
inline constexpr std::uint32_t projectVersion = 2;

inline constexpr QByteArrayView projectSignature = "\x89"
                                                   "ClaimLens\r\n";

/// A model file has the same outside as a project, and the same version, under a signature of the same
/// length.
inline constexpr QByteArrayView modelSignature = "\x89"
                                                 "ClaimModl\r\n";

enum class EnvelopeFault : std::uint8_t { NotAProject, HeaderCutShort, Altered, TooLarge };
QString inWords(EnvelopeFault fault, const Wording& wording);

struct ProjectCutShort {
    std::uint64_t bytes = 0;
    std::uint64_t wholeBytes = 0;
};
QString inWords(const ProjectCutShort& fact, const Wording& wording);

struct NewerProject {
    std::uint32_t version = 0;
};
QString inWords(const NewerProject& fact, const Wording& wording);

QByteArray sealEnvelope(QByteArrayView contents, const JobControl& job = {},
                        QByteArrayView signature = projectSignature);

/// The contents, in today's format whichever the file has. Throws DataError for a file that is no project, is
/// from a later version, is cut short or is altered.
QByteArray openEnvelope(QByteArrayView file, const JobControl& job = {},
                        QByteArrayView signature = projectSignature);

bool fileStartsWith(const QString& path, QByteArrayView signature);

} // namespace claimlens
