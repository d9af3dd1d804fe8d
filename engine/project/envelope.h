#pragma once

#include "engine/core/job_control.h"

#include <QByteArray>

// The outside of a project file: a signature, a version, two lengths, and the contents in checksummed
// Zstandard frames. docs/project-file.md has the layout.

namespace claimlens {

/// Raise it with any change to what is saved, and keep a file of each version among the tests.
inline constexpr std::uint32_t projectVersion = 1;

inline constexpr QByteArrayView projectSignature = "\x89"
                                                   "ClaimLens\r\n";

QByteArray sealEnvelope(QByteArrayView contents, const JobControl& job = {});

/// Throws DataError for a file that is no project, is from a later version, is cut short or is altered.
QByteArray openEnvelope(QByteArrayView file, const JobControl& job = {});

} // namespace claimlens
