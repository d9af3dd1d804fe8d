#pragma once

#include "engine/core/job_control.h"

#include <QByteArray>

// Format 1 listed values by position. This folder is frozen: it knows no type of the engine but the archive,
// so that no later change can alter what an old project means.

namespace claimlens::format1 {

/// The contents of a format 1 project, or of a recovery copy's choices, as format 2's named records. Throws
/// DataError where the bytes do not fit the layout; their meaning is checked when the records are loaded.
QByteArray migrate(QByteArrayView contents, const JobControl& job = {});

} // namespace claimlens::format1
