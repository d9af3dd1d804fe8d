#include "engine/core/archive.h"
#include "engine/table/read/batch_reader.h"
#include "tests/engine/table/read/reading_checks.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <random>

using namespace claimlens;
using namespace claimlens::testing;

namespace {

/// Column v has these cells, and then each whole number of the range.
QByteArray fileWithRange(const QByteArrayList& cells, int first, int last) {
    QByteArray bytes = "k,v\n";
    for (const QByteArray& cell : cells)
        bytes += "r," + cell + '\n';
    for (int number = first; number <= last; ++number)
        bytes += "r," + QByteArray::number(number) + '\n';
    return bytes;
}

QString firstOfV(const QByteArray& bytes, const ImportOptions& options = {}) {
    return readBytes(bytes, options).table.column("v").text(0);
}

} // namespace

class CodesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCustomaryValueFarFromTheOthersIsMissing() {
        for (const char* code : {"-999", "9999", "999999999", "99", "-9", "-999.0", "9999.99", "998"})
            QCOMPARE(firstOfV(fileWithRange({code, code}, 0, 4)), "");
        QCOMPARE(firstOfV(fileWithRange({"9999", "9999"}, 1990, 2024)), "");
        QCOMPARE(firstOfV(fileWithRange({"-999", "-999"}, 0, 5000)), "");
        QCOMPARE(firstOfV(fileWithRange({"-1", "-1"}, 18, 80)), "");
        QCOMPARE(firstOfV(fileWithRange({"-999", "9999"}, 18, 80)), "");
        QCOMPARE(firstOfV("k,v\nr,9999-12-31\nr,2024-01-01\nr,2024-03-01\n"), "");
        VERIFY_CONTAINS(
            messagesOf(readBytes(fileWithRange({"-999", "-999"}, 0, 4)), ImportNote::Kind::MissingCodes),
            "\"-999\" (2 cells)");
    }

    void honestValuesThatLookLikeCodesStay() {
        QCOMPARE(firstOfV(fileWithRange({"99", "99"}, 18, 90)), "99");
        QCOMPARE(firstOfV(fileWithRange({"999", "999"}, 1, 700)), "999");
        QCOMPARE(firstOfV(fileWithRange({"-999", "-999"}, -800, 800)), "-999");
        QCOMPARE(firstOfV(fileWithRange({"-999"}, 0, 5000)), "-999");
        QCOMPARE(firstOfV(fileWithRange({"999", "999", "19", "49", "149"}, 1, 0)), "999");
        QCOMPARE(firstOfV(fileWithRange({"999", "999"}, 0, 0)), "999");
        QCOMPARE(firstOfV(fileWithRange({"-1", "-1"}, 0, 400)), "-1");
    }

    void aCappedValueIsItsNumber() {
        for (const char* cell : {"70+", ">70", ">= 70", "≥70", "70 or more", "Over 70"})
            QCOMPARE(firstOfV(fileWithRange(QByteArrayList(200, cell), 18, 69)), "70");
        const ImportResult result = readBytes(fileWithRange({"<18", "70+", "70+"}, 18, 69));
        QCOMPARE(result.table.column("v").numbers()[0], 18.0);
        VERIFY_CONTAINS(messagesOf(result, ImportNote::Kind::Bounds), "were read as 70 and 18");
        QCOMPARE(messagesOf(result, ImportNote::Kind::StrayValues), "");
    }

    void markersTakeThePlaceOfCodesAndCaps() {
        ImportOptions options;
        options.columns["v"].missingMarkers = QStringList{"70+"};
        QCOMPARE(firstOfV(fileWithRange({"70+"}, 18, 69), options), "");
        QCOMPARE(firstOfV(fileWithRange({"-999", "-999"}, 18, 69), options), "-999");
        options.columns["v"].missingMarkers = QStringList{"-1"};
        QCOMPARE(firstOfV(fileWithRange({"-1.0"}, 18, 69), options), "");
    }

    void identifiersStayAsWrittenInAnyOrder() {
        using Spelling = std::function<QString(int)>;
        const QString letters = "aAbBcCdD";
        const std::vector<std::pair<QByteArray, Spelling>> kinds{
            {"v", [&](int row) { return "500" + QString::number(row / 8) + letters[row % 8]; }},
            {"v", [&](int row) { return QString("x") + letters[row % 8] + letters[row / 8 % 8]; }},
            {"v", [](int row) { return QString("%1.%2").arg(1000 + row / 12).arg(row % 12 + 1); }},
            {"claim_no",
             [](int row) { return QString("%1.%2").arg(2024 - row % 2).arg(row, 4, 10, QChar('0')); }},
            {"phone", [](int row) { return QString("+44%1").arg(7000 + row); }},
            {"v", [](int row) { return QString("%1,%2").arg(1000 + row / 12).arg(row % 12 + 1); }},
            {"Policy No", [](int row) { return QLocale(QLocale::English).toString(700 + row); }},
            {"claimid", [](int row) { return QString("123 456 %1").arg(100 + row); }},
            {"Mobile", [](int row) { return QString("+447911123%1").arg(100 + row); }},
            {"v", [](int row) { return QString("4000123412341234%1").arg(row); }},
        };
        std::mt19937 random(1);
        for (const auto& [name, spelling] : kinds) {
            QStringList written;
            for (int row = 0; row < 600; ++row)
                written << spelling(row);
            std::shuffle(written.begin(), written.end(), random);
            const Table table = readBytes(name + ";n\n" + written.join(";1\n").toUtf8() + ";1\n").table;
            for (std::size_t row = 0; row < table.rowCount(); ++row)
                QCOMPARE(table.column(0).text(row), written[static_cast<qsizetype>(row)]);
        }
    }

    void aPlusFarDownAColumnOfReferencesIsKept() {
        const QByteArray bytes = fileWithRange({}, 1, 30'000).replace("k,v", "k,ref") + "r,+5860\n";
        const ImportResult result = readBytes(bytes);
        QCOMPARE(result.table.column("ref").text(5859), "5860");
        QCOMPARE(result.table.column("ref").text(30'000), "+5860");
        VERIFY_CONTAINS(messagesOf(result, ImportNote::Kind::KeptAsCodes), "ref");
    }

    void quantitiesWithAPlusOrInGroupsStayNumbers() {
        QByteArray bytes = "paid;change;staff no;claim no\n";
        for (int row = 0; row < 200; ++row)
            bytes += QString("1,%1.00;+%2;1,%3;%4.0\n")
                         .arg(100 + row)
                         .arg(5860 + row)
                         .arg(100 + row % 40)
                         .arg(row)
                         .toUtf8();
        const Table table = readBytes(bytes).table;
        for (const auto& [name, first] :
             {std::pair("paid", 1100.0), {"change", 5860}, {"staff no", 1100}, {"claim no", 0}}) {
            QVERIFY2(table.column(name).type() == ColumnType::Number, name);
            QCOMPARE(table.column(name).numbers()[0], first);
        }
    }

    void descriptionsStillJoinTheirSpellings() {
        QByteArray bytes = "k,v\nr,Hail damage\nr,hail damage\n";
        for (int length = 1; length < 50; ++length)
            bytes += "r,water at " + QByteArray(length, 'x') + '\n';
        QCOMPARE(readBytes(bytes).table.column("v").text(1), "Hail damage");
    }

    void randomAmountsStayWholeAndEveryKindOfLossIsKept() {
        std::mt19937 random(2);
        for (int trial = 0; trial < 60; ++trial) {
            const std::size_t rows = 30 + random() % 300;
            QByteArray bytes = "loss,paid,prior\n";
            for (std::size_t row = 0; row < rows; ++row)
                bytes +=
                    (random() % 3 == 0 ? "Theft total," : "Glass,") +
                    QByteArray::number(std::lognormal_distribution(5.0, 1.0)(random), 'f', trial % 3) + ',' +
                    (random() % 2 == 0 ? QByteArray() : QByteArray::number(static_cast<int>(random() % 4))) +
                    '\n';
            const Table table = readBytes(bytes).table;
            QCOMPARE(table.rowCount(), rows);
            QCOMPARE(
                std::ranges::count_if(table.column("paid").numbers(), [](double paid) { return paid >= 0; }),
                static_cast<std::ptrdiff_t>(rows));
        }
    }

    void anEarlierFilesConventionsHoldForASingleRow() {
        const ImportReport study = readBytes("paid;prior;day;age;wait\n1.200,5;-999;12/31/2024;30;1\n7;0;1/2/"
                                             "2024;31;2\n8;1;1/2/2024;32;3\n")
                                       .report;
        ImportOptions options;
        for (const auto& [name, conventions] : study.conventions)
            options.columns[name].conventions = conventions;
        const auto read = [&](const QByteArray& row) {
            QString spelled;
            BatchReader(writeScratchFile("new.csv", "paid,prior,day,age,wait\n" + row), options,
                        {{"paid"}, {"prior"}, {"day", ColumnType::Date}, {"age"}, {"wait"}})
                .read([&](const RowBatch& batch) { spelled = spelledOut(batch.table); });
            return spelled;
        };
        QCOMPARE(read("26.418,-999,01/02/2024,70+,30:00\n"),
                 "paid:number=26418 prior:number= day:date=2024-01-02 age:number=70 wait:number=1.25");
        QCOMPARE(read("26.41,9999,31/01/2024,70,2\n"),
                 "paid:number=26.41 prior:number=9999 day:date=2024-01-31 age:number=70 wait:number=2");
    }

    void notesConventionsAndSwitchesAreSaved() {
        const ImportReport report = readBytes(fileWithRange({"-999", "70+", "20.5"}, 18, 69)).report;
        ImportOptions options;
        options.dropTotals = true;
        options.columns["v"].conventions =
            ColumnConventions{DecimalMark::Comma, DateOrder::MonthFirst, "km", {"€"}, {"-9"}, true};
        ArchiveWriter writer;
        writer("report", report);
        writer("options", options);
        const QByteArray bytes = writer.finish();
        const ArchiveReader reader(bytes);
        QVERIFY(reader.take<ImportOptions>("options") == options);
        const ImportResult loaded{{}, reader.take<ImportReport>("report")};
        QVERIFY(loaded.report.conventions.at("v") ==
                (ColumnConventions{.decimalMark = DecimalMark::Point, .missingCodes = {"-999"}}));
        VERIFY_CONTAINS(messagesOf(loaded, ImportNote::Kind::Bounds),
                        "\"v\", \"70+\" (1 cell) was read as 70");
    }

    void aKnownKindOfLossIsNoTotalEvenIfItAddsUp() {
        const QString path = writeScratchFile("new.csv", "loss,paid\nGlass,5\nGlass,7\nTheft total,12\n");
        QCOMPARE(BatchReader(path, {}, {}).rowCount(), 2U);
        QCOMPARE(BatchReader(path, {}, {{"loss", ColumnType::Category, {"Theft total"}}}).rowCount(), 3U);
    }
};

CLAIMLENS_TEST(CodesTest)
#include "codes_test.moc"

#include <QLocale>
