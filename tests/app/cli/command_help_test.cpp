#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/command_run.h"

#include <QFile>
#include <QRegularExpression>

using namespace claimlens;
using namespace claimlens::testing;

class CommandHelpTest : public QObject {
    Q_OBJECT

    static QStringList matchesOf(const QString& pattern, const QString& text) {
        QStringList found;
        for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
            found << match.captured(1);
        return found;
    }

    static QStringList commandNames() {
        return matchesOf(R"(\n  (\w+)  +[A-Z])", runCommand({"--help"}).out);
    }

private Q_SLOTS:
    void everyCommandsHelpFitsATerminalAndListsItsOptionsOnce() {
        QCOMPARE(commandNames().size(), 10);
        for (const QString& name : commandNames()) {
            const QString help = runCommand({name, "--help"}).out;
            QVERIFY(help.startsWith("Usage: claimlens " + name));
            QCOMPARE(runCommand({"help", name}).out, help);
            for (const QString& line : help.split('\n'))
                QVERIFY2(line.size() <= 80, qPrintable(line));
            QStringList listed = matchesOf(R"(\n  (--[a-z-]+)(?: <|  ))", help);
            QCOMPARE(listed.removeDuplicates(), 0);
            for (const QString& mentioned : matchesOf("(--[a-z-]+)", help.section(":\n  --", 0, 0)))
                QVERIFY2(name == "settings" || listed.contains(mentioned), qPrintable(name + mentioned));
        }
    }

    void theManualNamesOnlyOptionsThatExist() {
        QString helps = "--help --version ";
        for (const QString& name : commandNames())
            helps += runCommand({name, "--help"}).out;
        QFile manual(":/docs/command-line.md");
        QVERIFY(manual.open(QIODevice::ReadOnly));
        for (const QString& option : matchesOf("(--[a-z][a-z-]+)", QString::fromUtf8(manual.readAll())))
            QVERIFY2(helps.contains(option + ' '), qPrintable(option));
    }

    void aCallWithoutACommandIsToldWhatComesFirst() {
        VERIFY_CONTAINS(runCommand({"trian"}).err, "The commands are inspect, explore, train");
        const CommandRun run = runCommand({writeScratchFile("first.csv", "y\n1\n"), "--outcome", "y"});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.err, "A command comes first");
    }
};

CLAIMLENS_TEST(CommandHelpTest)
#include "command_help_test.moc"
