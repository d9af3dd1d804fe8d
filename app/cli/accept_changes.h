#pragma once

#include "engine/core/errors.h"
#include "engine/pipeline/matching/column_change.h"

#include <QCommandLineParser>

namespace claimlens {

inline OnChanges onChangesFrom(const QCommandLineParser& parser) {
    return parser.isSet("accept-changes") ? OnChanges::Accept : OnChanges::Refuse;
}

/// The error's message and, if it refuses a file that differs, what to do about that.
inline QString withWayToAccept(const Error& error, const Wording& wording) {
    if (!error.cause().as<RefusedChanges>())
        return error.message(wording);
    return error.message(wording) +
           "\nNothing was written. Mend the file, or give --accept-changes to use it as it is.";
}

} // namespace claimlens
