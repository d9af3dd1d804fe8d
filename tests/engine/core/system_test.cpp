#include "engine/core/memory_limit.h"
#include "engine/core/output_file.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <QDir>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace claimlens;
using namespace claimlens::testing;

class SystemTest : public QObject {
    Q_OBJECT

    /// Makes a named pipe, and returns its reading end.
    static int readerOfNewPipe(const QString& path) {
        mkfifo(QFile::encodeName(path).constData(), S_IRUSR | S_IWUSR);
        return ::open(QFile::encodeName(path).constData(), O_RDONLY | O_NONBLOCK);
    }

    static std::optional<std::uint64_t> limitIn(const QString& system, const QByteArray& membership,
                                                const std::map<QString, QByteArray>& files) {
        for (const auto& [name, contents] : files) {
            QDir().mkpath(QFileInfo(scratchPath(system + '/' + name)).path());
            writeScratchFile(system + '/' + name, contents);
        }
        return controlGroupLimit(writeScratchFile("membership", membership), scratchPath(system));
    }

private Q_SLOTS:
    void aNamedPipeIsWrittenIntoAndStaysAPipe() {
        const QString path = scratchPath("pipe.csv");
        const int reader = readerOfNewPipe(path);
        writeFileAtomically(path, "a,b\n");
        QByteArray received(100, '\0');
        received.resize(::read(reader, received.data(), received.size()));
        ::close(reader);
        QCOMPARE(received, "a,b\n");
        QVERIFY(QFileInfo::exists(path) && !QFileInfo(path).isFile());
    }

    void aPipeWhoseReaderHasGoneIsAnErrorAndNotTheEnd() {
        outliveClosedPipes();
        const QString path = scratchPath("left.csv");
        const int reader = readerOfNewPipe(path);
        const auto writeTooLate = [&](QIODevice& output) {
            ::close(reader);
            output.write("a,b\n");
        };
        VERIFY_CONTAINS(errorFrom([&] { writeFileAtomically(path, writeTooLate); }), qt_error_string(EPIPE));
        QVERIFY(hasMetClosedPipe());
    }

    void theLowestLimitOfAControlGroupAndItsParentsCounts() {
        using Limit = std::optional<std::uint64_t>;
        QCOMPARE(limitIn("two", "0::/a/b\n",
                         {{"a/memory.max", "3000\n"}, {"a/b/memory.max", "max\n"}, {"c/memory.max", "5\n"}}),
                 Limit(3000));
        QCOMPARE(limitIn("two in a container", "0::/\n", {{"memory.max", "2000\n"}}), Limit(2000));
        QCOMPARE(limitIn("one", "5:cpu:/c\n4:memory:/a\n0::/\n",
                         {{"memory/memory.limit_in_bytes", "9223372036854771712\n"},
                          {"memory/a/memory.limit_in_bytes", "700\n"},
                          {"memory/c/memory.limit_in_bytes", "5\n"}}),
                 Limit(700));
        QCOMPARE(limitIn("one in a container", "4:memory:/docker/abc\n",
                         {{"memory/memory.limit_in_bytes", "900\n"}}),
                 Limit(900));
        QCOMPARE(limitIn("unlimited", "0::/a\n", {{"a/memory.max", "max\n"}}), Limit());
    }
};

CLAIMLENS_TEST(SystemTest)
#include "system_test.moc"
