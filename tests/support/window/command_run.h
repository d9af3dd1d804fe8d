#pragma once

#include "app/cli/command_line.h"

#include <QJsonDocument>
#include <QTextStream>

namespace claimlens::testing {

/// What the command line did.
struct CommandRun {
    int status = 0;
    QString out;
    QString err;

    QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

inline CommandRun runCommand(const QStringList& arguments) {
    CommandRun result;
    QTextStream out(&result.out);
    QTextStream err(&result.err);
    result.status = runCommandLine(arguments, {out, err});
    return result;
}

} // namespace claimlens::testing
