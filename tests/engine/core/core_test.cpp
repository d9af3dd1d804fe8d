#include "engine/core/output_file.h"
#include "engine/core/settings.h"
#include "engine/core/text.h"
#include "tests/support/checks.h"
#include "tests/support/full_disk.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <rapidcheck.h>

using namespace claimlens;
using namespace claimlens::testing;

class CoreTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSettingRefusesValuesOutOfRangeByName() {
        const SettingSpec spec{"knn.k", "Neighbours", "", SettingSpec::Kind::AutoInteger, "auto", 1, 10};
        Settings settings;
        VERIFY_CONTAINS(errorFrom([&] { settings.set(spec, "11"); }), "knn.k");
        QCOMPARE(settings.set(spec, "3").fixedInteger(spec), std::optional(3));
        QCOMPARE(settings.set(spec, "AUTO"), Settings());
    }

    void anExponentIsSpeltOneWay() {
        QCOMPARE(formatNumber(-0.000061574), "-6.157e-5");
        QCOMPARE(formatNumber(1.3072e118), "1.307e+118");
        QCOMPARE(formatNumber(0.00061574), "0.0006157");
        QCOMPARE(formatSignificant(1994.5, 12), "1,994.5");
    }

    void runningOutOfRoomLeavesTheOldFileWhateverTheSizeOfTheWrite() {
        const QString path = writeScratchFile("full.txt", "old");
        for (const int size : {1001, 16'384, 16'385, 1'000'000}) {
            const auto message = errorOnAFullDisk([&] { writeFileAtomically(path, QByteArray(size, 'x')); });
            if (!message)
                QSKIP("This system has no limit on a file's size to set.");
            VERIFY_CONTAINS(*message, "Cannot write " + path + ": " + qt_error_string(EFBIG));
            QCOMPARE(fileContents(path), "old");
        }
    }

    void anInterruptedWriteLeavesTheOldFile() {
        const QString path = writeScratchFile("kept.txt", "old");
        const auto failHalfWay = [](QIODevice& file) {
            file.write("new");
            throw DataError("stopped");
        };
        QCOMPARE(errorFrom([&] { writeFileAtomically(path, failHalfWay); }), "stopped");
        QCOMPARE(fileContents(path), "old");
        VERIFY_CONTAINS(errorFrom([&] { writeFileAtomically(path + "/below", "x"); }),
                        "Cannot write " + path);
    }
};

CLAIMLENS_TEST(CoreTest)
#include "core_test.moc"
