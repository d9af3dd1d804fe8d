#include "engine/table/csv_writer.h"
#include "engine/table/read/batch_reader.h"
#include "tests/engine/table/read/reading_checks.h"
#include "tests/engine/table/read/workbook_files.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <QBuffer>
#include <QtEndian>

#include <zlib.h>

using namespace claimlens;
using namespace claimlens::testing;

namespace {

QByteArray sampleFile(const QString& name) {
    return fileContents(sourcePath("tests/engine/table/read/files/" + name));
}

QByteArray gzipOf(const QByteArray& bytes) {
    const QString path = scratchPath("packed.gz");
    gzFile file = gzopen(path.toLocal8Bit(), "wb");
    gzwrite(file, bytes.constData(), static_cast<unsigned>(bytes.size()));
    gzclose(file);
    return fileContents(path);
}

} // namespace

class OtherFormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPackedTableReadsAsItself() {
        const QByteArray text = "a,b\n" + QByteArray("1.5,x\n2,y\n").repeated(110'000);
        const auto isSame = [&](const QByteArray& packed) {
            const Table table = readBytes(packed).table;
            return table.rowCount() == 220'000 &&
                   spelledOut(table.select(Rows{0, 219'999})) == "a:number=1.5|2 b:category=x|y";
        };
        QVERIFY(isSame(gzipOf(text)));
        QVERIFY(isSame(gzipOf(text.first(7)) + gzipOf(text.sliced(7))));
        QVERIFY(isSame(zipOf({{"data/t.csv", text}, {"README.txt", "Notes"}, {"__MACOSX/._t.csv", "x"}})));
        QCOMPARE(readBytes(zipOf({{"t.xls", sampleFile("claims.xls")}})).table.rowCount(), 3U);
    }

    void anArchiveThatIsNotOneTableIsRefusedWithItsCause() {
        const auto refusal = [](const QByteArray& bytes) { return errorFrom([&] { readBytes(bytes); }); };
        const QByteArray text = "a,b\n1,2\n";
        VERIFY_CONTAINS(refusal(zipOf({{"x.csv", text}, {"y.csv", text}})), "x.csv and y.csv");
        VERIFY_CONTAINS(refusal(gzipOf(gzipOf(text))), "another archive");
        VERIFY_CONTAINS(refusal(gzipOf(text).chopped(9)), "cut short");
        QByteArray huge = zipOf({{"x.csv", text}});
        constexpr qsizetype sizeInDirectoryEntry = 24;
        qToLittleEndian<quint32>(3'000'000'000, huge.data() + huge.indexOf("PK\1\2") + sizeInDirectoryEntry);
        VERIFY_CONTAINS(refusal(huge), "limit of 2 GiB");
    }

    void aLongArffHeaderIsReadWhereverTheBlocksAreCut() {
        QByteArray bytes = "@relation wide\n";
        for (int column = 0; column < 3000; ++column)
            bytes +=
                "@attribute a_rather_long_name_for_a_column_" + QByteArray::number(column) + " numeric\n";
        bytes += "@data\n" + (QByteArray("1,").repeated(2999) + "7\n").repeated(3);
        const ImportResult result = readInBlocksOf(64, bytes);
        QCOMPARE(result.report.headerLine, 3002U);
        QCOMPARE(result.table.column(2999).text(2), "7");
    }

    void anOldWorkbookGivesItsFormatsTruthsAndResults() {
        const ImportResult claims = readBytes(sampleFile("claims.xls"));
        QCOMPARE(spelledOut(claims.table),
                 "town:category=Łódź|Nîmes|Leeds paid:number=10.5|-2000|0.123456789 "
                 "reported:date=2024-01-29|2024-01-30|2024-01-31 zip:category=00501|90210|01067 "
                 "fraud:category=FALSE|TRUE|FALSE double:category=||");
        VERIFY_CONTAINS(messagesOf(claims, ImportNote::Kind::Uncalculated), "\"double\", 3 formulas");
        QCOMPARE(spelledOut(readBytes(sampleFile("calculated.xls")).table),
                 "paid:number=10.5|200|7 double:number=21|400|14 size:category=small|big|small "
                 "large:category=FALSE|TRUE|FALSE");
        VERIFY_CONTAINS(errorFrom([] { readBytes(sampleFile("claims.xls").first(3000)); }), "damaged");
    }

    void anOldWorkbooksTextsAreWholeAcrossItsRecords() {
        // A record holds 8,224 bytes. Every third of these is wide, and every other is formatted in two runs.
        const Table table = readBytes(sampleFile("long_texts.xls")).table;
        QCOMPARE(table.rowCount(), 12U);
        for (int row = 0; row < 12; ++row)
            QCOMPARE(table.column("note").text(row),
                     QString::number(row) + QString(row % 3 == 0 ? "ŁЖx" : "éax").repeated(500 + row));
    }

    void excel95IsReadInItsCodePage() {
        QCOMPARE(spelledOut(readBytes(sampleFile("excel95.xls")).table),
                 "town:category=Nîmes|Šiauliai|Cœuvres paid:number=10.5|200|7");
        QByteArray file = sampleFile("excel95.xls");
        const QByteArray codePageRecord = QByteArray::fromHex("42000200");
        file.replace(codePageRecord + QByteArray::fromHex("e404"),
                     codePageRecord + QByteArray::fromHex("e304"));
        // The byte that is î in code page 1252 is a Cyrillic o in 1251.
        QCOMPARE(readBytes(file).table.column("town").text(0), "N\u043Emes");
    }

    void anOldWorkbookWithAnyByteDamagedIsReadOrRefused() {
        const QByteArray whole = sampleFile("claims.xls");
        int refused = 0;
        for (qsizetype place = 0; place < whole.size(); place += 3) {
            try {
                readBytes(QByteArray(whole).replace(place, 1, "\xFF"));
            } catch (const DataError&) {
                ++refused;
            }
        }
        QVERIFY(refused > 0 && refused < whole.size() / 3);
    }

    void aWorkbooksStandInsAreMissing() {
        const ImportResult uncalculated = readBytes(sampleFile("uncalculated.xlsx"));
        QVERIFY(uncalculated.table.column("exposure").isMissing(399));
        VERIFY_CONTAINS(messagesOf(uncalculated, ImportNote::Kind::Uncalculated),
                        "\"exposure\", 400 formulas");
        QCOMPARE(
            spelledOut(readBytes(sampleFile("zero_date.xlsx")).table.select(Rows{0, 1})).section(' ', 1, 1),
            "reported:date=|2023-03-16");

        WorkbookParts parts{{{"Claims", "<row><c "
                                        "t='str'><v>a</v></c></row><row><c><f>0</f><v>0</v></c></"
                                        "row><row><c><f>2</f><v>2</v></c></row>"}}};
        parts.properties = "<calcPr fullCalcOnLoad='1'/>";
        QCOMPARE(spelledOut(readBytes(workbookBytes(parts)).table), "a:number=0|2");
    }

    void cellsAreAsTheSheetShowsThem() {
        const Table table = readBytes(sampleFile("formats.xlsx")).table;
        QStringList cells;
        for (const char* name :
             {"zip_at", "zip9", "ssn", "plz", "polq", "km", "usd_plain", "years", "thai71"})
            cells << table.column(name).text(0);
        QCOMPARE(cells.join(' '), "02100 02134-0000 012-34-5678 01067 P000012 1000 1000.5 20 2023-03-15");
        QCOMPARE(readBytes(sampleFile("str_escape.xlsx")).table.column("kind").levels().size(), 1);
    }

    void cellsThatAreWrittenOutReadBackTheSame() {
        for (const QByteArray& bytes : {sampleFile("swiss.csv"), QByteArray("a,b\n-AB1,=1+1\n@x,+ y\n")}) {
            QBuffer written;
            written.open(QIODevice::WriteOnly);
            CsvWriter writer(written);
            BatchReader reader(writeScratchFile("in.csv", bytes), {}, {});
            writer.writeRow(reader.names());
            reader.read([&](const RowBatch& batch) {
                for (std::size_t row = 0; row < batch.lines.size(); ++row) {
                    for (const std::string_view cell : batch.cellsOf(row))
                        writer.addCell(cell);
                    writer.endRow();
                }
            });
            QCOMPARE(written.data().contains("'-"), bytes.startsWith("a,b"));
            QCOMPARE(written.data().contains("'="), bytes.startsWith("a,b"));
            QCOMPARE(spelledOut(readBytes(written.data()).table), spelledOut(readBytes(bytes).table));
        }
    }
};

CLAIMLENS_TEST(OtherFormatsTest)
#include "other_formats_test.moc"
