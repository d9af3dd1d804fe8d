#pragma once

#include <QCommandLineParser>
#include <QTextStream>

#include <vector>

namespace claimlens {

/// Where a command writes: results to `out`, progress and findings to `err`.
struct Console {
    QTextStream& out;
    QTextStream& err;
};

/// Options that --help lists together. Those without a heading are taken, but not listed.
struct OptionGroup {
    QString heading;
    std::vector<void (*)(QCommandLineParser&)> adders;
};

using OptionGroups = std::vector<OptionGroup>;

/// A subcommand. It fails by throwing DataError or UsageError. To add one, list it in command_line.cpp.
struct Command {
    QString name;
    QString summary;
    /// The positional arguments, all required: FILE for a table, and PROJECT.
    QStringList operands{};
    /// As the usage line shows them.
    QString requiredOptions{};
    /// What --help says after the summary.
    QString remarks{};
    /// What follows the command's name.
    QString example{};
    OptionGroups options{};
    void (*run)(const QCommandLineParser&, const Console&);
};

} // namespace claimlens
