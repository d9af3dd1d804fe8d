#include "app/cli/command_line.h"

#include "app/cli/check_command.h"
#include "app/cli/explore_command.h"
#include "app/cli/inspect_command.h"
#include "app/cli/project_commands.h"
#include "app/cli/study_commands.h"
#include "engine/core/errors.h"
#include "engine/core/output_file.h"
#include "engine/core/text.h"
#include "engine/core/version.h"
#include "engine/export/model_file.h"
#include "engine/project/project_file.h"

#include <QFileInfo>

namespace claimlens {
namespace {

const std::vector<Command>& commands() {
    static const std::vector<Command> all{
        inspectCommand(), exploreCommand(), trainCommand(),  evaluateCommand(), scoreCommand(),
        checkCommand(),   exportCommand(),  reportCommand(), settingsCommand(), sampleCommand()};
    return all;
}

const Command* findCommand(const QString& name) {
    const auto found = std::ranges::find(commands(), name, &Command::name);
    return found == commands().end() ? nullptr : &*found;
}

void printOverview(QTextStream& out) {
    out << "Usage: claimlens [FILE | PROJECT]     open the window\n"
           "       claimlens COMMAND [OPTIONS]    work without a display\n\nCommands:\n";
    for (const Command& command : commands())
        out << "  " << command.name.leftJustified(10) << command.summary << '\n';
    out << "\nTo try it:\n  claimlens sample --out claims.csv\n  claimlens train claims.csv --outcome "
           "fraud_found\n"
           "\nclaimlens COMMAND --help lists a command's options. --version prints the version.\n";
}

QString usageOf(const Command& command) {
    QStringList words = QStringList{"claimlens", command.name} + command.operands;
    words << command.requiredOptions << (command.options.empty() ? "" : "[OPTIONS]");
    words.removeAll(QString());
    return words.join(' ');
}

void addGroup(QCommandLineParser& parser, const OptionGroup& group) {
    for (const auto addOptions : group.adders)
        addOptions(parser);
}

void printHelp(const Command& command, QTextStream& out) {
    out << "Usage: " << usageOf(command) << "\n\n" << command.summary << '\n';
    if (!command.remarks.isEmpty())
        out << command.remarks << '\n';
    if (!command.example.isEmpty())
        out << "\nFor example:\n  claimlens " << command.name << ' ' << command.example << '\n';
    for (const OptionGroup& group : command.options) {
        if (group.heading.isEmpty())
            continue;
        QCommandLineParser ofGroup;
        addGroup(ofGroup, group);
        // The options are the indented lines of Qt's text.
        const QString text = ofGroup.helpText();
        out << '\n' << group.heading << ':' << text.sliced(text.indexOf("\n  "));
    }
}

/// A project in a table's place would otherwise only be called an unreadable table.
void checkOperands(const Command& command, const QStringList& given) {
    if (given.size() != command.operands.size())
        throw UsageError(QString("Expected %1. Usage: %2")
                             .arg(command.operands.isEmpty() ? "only options" : listed(command.operands),
                                  usageOf(command)));
    for (qsizetype place = 0; place < given.size(); ++place) {
        const QString& path = given[place];
        // A look at a pipe would take bytes out of it.
        if (command.operands[place] == "FILE" && QFileInfo(path).isFile() &&
            (isProjectFile(path) || isModelFile(path)))
            throw DataError(QString("%1 is a %2, but FILE must be a table. Usage: %3")
                                .arg(path, isProjectFile(path) ? "project" : "model file", usageOf(command)));
    }
}

void runCommand(const Command& command, const QStringList& arguments, const Console& console) {
    QCommandLineParser parser;
    parser.addOption(QCommandLineOption(QStringList{"h", "help"}));
    for (const OptionGroup& group : command.options)
        addGroup(parser, group);
    if (!parser.parse(arguments))
        throw UsageError(QString("%1 See claimlens %2 --help.").arg(parser.errorText(), command.name));
    if (parser.isSet("help")) {
        printHelp(command, console.out);
        return;
    }
    checkOperands(command, parser.positionalArguments());
    command.run(parser, console);
}

QString noSuchCommand(const QString& word) {
    QStringList names;
    for (const Command& command : commands())
        names << command.name;
    if (word.startsWith('-') || QFileInfo(word).isFile())
        return "A command comes first, as in: claimlens train FILE --outcome COLUMN. See claimlens --help.";
    return QString("There is no command %1. The commands are %2.")
        .arg(quoted(word), listed(names, names.size()));
}

void dispatch(const QStringList& arguments, const Console& console) {
    const QString first = arguments.value(0);
    const bool asksForHelp = first == "--help" || first == "-h" || first == "help";
    const Command* command = findCommand(arguments.value(asksForHelp ? 1 : 0));
    if (asksForHelp && command)
        printHelp(*command, console.out);
    else if (asksForHelp)
        printOverview(console.out);
    else if (command)
        runCommand(*command, arguments, console);
    else if (first == "--version")
        console.out << "ClaimLens " << programVersion() << '\n';
    else
        throw UsageError(noSuchCommand(first));
}

} // namespace

bool isCommandLineCall(const QStringList& arguments) {
    if (arguments.isEmpty())
        return false;
    const QString& first = arguments.first();
    const bool namesAFile = QFileInfo(first).isFile() || first.contains('.') || first.contains('/');
    return findCommand(first) || first.startsWith('-') || arguments.size() > 1 || !namesAFile;
}

int runCommandLine(const QStringList& arguments, const Console& console) {
    const auto fail = [&](const QString& message, int status) {
        console.err << "claimlens: " << message << Qt::endl;
        return status;
    };
    try {
        dispatch(arguments, console);
    } catch (const UsageError& error) {
        return fail(error.message(), 2);
    } catch (const Error& error) {
        return fail(error.message(), 1);
    } catch (const std::bad_alloc&) {
        return fail("There is not enough memory for this.", 1);
    }
    console.out.flush();
    console.err.flush();
    // A reader such as `head` may leave once it has enough.
    const bool isDelivered = console.out.status() == QTextStream::Ok || hasMetClosedPipe();
    return isDelivered ? 0 : fail("Cannot write to standard output.", 1);
}

} // namespace claimlens
