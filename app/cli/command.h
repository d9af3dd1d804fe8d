#pragma once

#include <QCommandLineParser>
#include <QTextStream>

namespace claimlens {

/// Where a command writes: results to `out`, progress and findings to `err`.
struct Console {
    QTextStream& out;
    QTextStream& err;
};

/// A subcommand. It fails by throwing DataError or UsageError. To add one, list it in command_line.cpp.
struct Command {
    QString name;
    QString summary;
    /// The positional arguments, all required, such as FILE.
    QStringList operands;
    void (*addOptions)(QCommandLineParser&);
    void (*run)(const QCommandLineParser&, const Console&);
};

} // namespace claimlens
