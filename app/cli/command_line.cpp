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
    out << "\nclaimlens COMMAND --help lists a command's options.\n";
}

void runCommand(const Command& command, const QStringList& arguments, const Console& console) {
    QCommandLineParser parser;
    parser.addOption({{"h", "help"}, "Show these options."});
    command.addOptions(parser);
    const QString usage =
        (QStringList{"claimlens", command.name} + command.operands).join(' ') + " [OPTIONS]";
    if (!parser.parse(arguments))
        throw UsageError(QString("%1 See claimlens %2 --help.").arg(parser.errorText(), command.name));
    if (parser.isSet("help")) {
        console.out << "Usage: " << usage << '\n'
                    << command.summary << '\n'
                    << parser.helpText().section('\n', 1);
        return;
    }
    if (parser.positionalArguments().size() != command.operands.size())
        throw UsageError(
            QString("Expected %1. Usage: %2")
                .arg(command.operands.isEmpty() ? "only options" : listed(command.operands), usage));
    command.run(parser, console);
}

void dispatch(const QStringList& arguments, const Console& console) {
    const QString first = arguments.value(0);
    if (const Command* command = findCommand(first))
        runCommand(*command, arguments, console);
    else if (first == "--version")
        console.out << "ClaimLens " << programVersion() << '\n';
    else if (first == "--help" || first == "-h" || first == "help")
        printOverview(console.out);
    else
        throw UsageError(QString("There is no command %1. See claimlens --help.").arg(quoted(first)));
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
