#pragma once

#include "app/cli/command.h"

#include <QTemporaryDir>

#include <optional>

namespace claimlens {

/// Lets `-` stand for standard input and output. Both pass through a private folder that is removed
/// afterwards, since a file's conventions, and whether it is refused, are known only once all of it has been
/// seen.
class StandardStreams {
public:
    /// Copies standard input to its end.
    QString pathToRead(const QString& argument);
    QString pathToWrite(const QString& argument);
    bool writesToOutput() const { return !output_.isEmpty(); }
    /// Sends on what was written to `pathToWrite`, if that stood for standard output.
    void finish(const Console& console) const;

private:
    QString pathNamed(const QString& name);

    std::optional<QTemporaryDir> folder_;
    QString output_;
};

} // namespace claimlens
