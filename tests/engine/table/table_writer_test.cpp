#include "engine/core/text.h"
#include "engine/table/read/read_table.h"
#include "engine/table/workbook_writer.h"
#include "tests/engine/table/read/workbook_files.h"
#include "tests/support/checks.h"
#include "tests/support/full_disk.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <QDateTime>
#include <QFile>
#include <QLocale>

#include <algorithm>
#include <random>

using namespace claimlens;
using namespace claimlens::testing;

class TableWriterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aWorkbookKeepsTextAsTextAndValuesAsValues() {
        const Table table({Column::ofTexts("code", {"007", "=1+1", "a_x000D_<b>é"}),
                           Column::ofNumbers("amount", {-1234.5, missingNumber, 1234567890123456}),
                           Column::ofDates("day", {19'723, 19'723.5, -40'000})});
        const QString path = scratchPath("list.XLSX");
        writeTable(path, table, allRows(3));

        const QString xml = sheetXmlOf(path);
        VERIFY_CONTAINS(xml, "ySplit=\"1\"");
        VERIFY_CONTAINS(xml, "state=\"frozen\"");
        for (const QString text :
             {"007", "=1+1", "a_x005F_x000D_&lt;b&gt;é", "1234567890123456", "1860-06-26"})
            VERIFY_CONTAINS(xml, "<t>" + text + "</t>");
        // 1 January 2024 is a spreadsheet's day 45,292.
        for (const QString value : {"-1234.5", "45292", "45292.5"})
            VERIFY_CONTAINS(xml, "<v>" + value + "</v>");
        QVERIFY(!xml.contains("<f>") && !xml.contains("r=\"B3\""));

        const Table reread = readTable(path).table;
        QCOMPARE(reread.names(), table.names());
        QCOMPARE(reread.column("code").text(0), "007");
        QCOMPARE(reread.column("day").text(1), "2024-01-01 12:00:00");
    }

    void numbersAndDatesAreSpelledAsQtSpellsThem() {
        std::mt19937_64 random(1);
        for (int trial = 0; trial < 20'000; ++trial) {
            const double size = std::pow(10.0, std::uniform_real_distribution(-7.0, 19.0)(random));
            for (const double value : {size, -std::round(size), std::round(size * 100) / 100, -0.0}) {
                const char form = std::abs(value) >= 1e-5 && std::abs(value) < 1e17 ? 'f' : 'g';
                QCOMPARE(formatExact(value), QString::number(value, form, QLocale::FloatingPointShortest));
            }
            const double days = std::uniform_real_distribution(-8e5, 3e6)(random);
            const auto moment = [](double value) {
                return QDateTime::fromSecsSinceEpoch(std::llround(value * 86'400), Qt::UTC);
            };
            QCOMPARE(formatDate(days), moment(days).toString("yyyy-MM-dd HH:mm:ss"));
            QCOMPARE(formatDate(std::floor(days)), moment(std::floor(days)).toString("yyyy-MM-dd"));
        }
    }

    void aLongTableIsWrittenInTheOrderGiven() {
        constexpr RowIndex count = 600'000;
        std::vector<double> numbers(count);
        std::iota(numbers.begin(), numbers.end(), 0.0);
        Rows rows = allRows(count);
        std::ranges::reverse(rows);
        QByteArray expected = "n\n";
        for (const RowIndex row : rows)
            expected += QByteArray::number(row) + '\n';
        QFile file(scratchPath("long.csv"));
        writeTable(file.fileName(), Table({Column::ofNumbers("n", numbers)}), rows);
        QVERIFY(file.open(QIODevice::ReadOnly));
        QVERIFY(file.readAll() == expected);
    }

    void anyOtherNameGetsTextAsItWasWritten() {
        const QString path = scratchPath("list.txt");
        writeTable(path, {.names = {"amount", "day"}, .separator = ';'}, [](TableWriter& writer) {
            writer.addNumber(0.5, "0,50");
            writer.addDate(19'723, "01.01.2024");
            writer.endRow();
        });
        QCOMPARE(fileContents(path), "amount;day\n0,50;01.01.2024\n");
    }

    void whatASheetCannotHoldIsRefusedAndTheOldFileStays() {
        const QString path = writeScratchFile("kept.xlsx", "old");
        const auto refusalOf = [&](const TableLayout& layout, const std::function<void(TableWriter&)>& rows) {
            return errorFrom([&] { writeTable(path, layout, rows); });
        };
        const auto neverCalled = [](TableWriter&) { QFAIL("It started to write."); };
        VERIFY_CONTAINS(refusalOf({{"a"}, 1'048'576}, neverCalled), "1,048,575 rows");
        VERIFY_CONTAINS(refusalOf({QStringList(16'385, "a")}, neverCalled), "16,384 columns");
        VERIFY_CONTAINS(
            refusalOf({{"note"}}, [](TableWriter& writer) { writer.addText(QString(32'768, 'x')); }),
            "in row 2");
        const auto emptyRows = [](std::size_t count) {
            return [count](TableWriter& writer) {
                for (std::size_t row = 0; row < count; ++row)
                    writer.endRow();
            };
        };
        VERIFY_CONTAINS(refusalOf({{"a"}}, emptyRows(1'048'576)), "1,048,575 rows");
        QCOMPARE(fileContents(path), "old");
        QCOMPARE(refusalOf({{"a"}, 1'048'575}, emptyRows(1'048'575)), QString());
    }

    void aFullDiskLeavesTheOldFile() {
        const Table table({Column::ofNumbers("amount", std::vector(50'000, 1.5))});
        for (const QString name : {"full.xlsx", "full.csv"}) {
            const QString path = writeScratchFile(name, "old");
            const auto message = errorOnAFullDisk([&] { writeTable(path, table, allRows(50'000)); });
            if (!message)
                QSKIP("This system has no limit on a file's size to set.");
            VERIFY_CONTAINS(*message, "Cannot write " + path);
            QCOMPARE(fileContents(path), "old");
        }
    }
};

CLAIMLENS_TEST(TableWriterTest)
#include "table_writer_test.moc"
