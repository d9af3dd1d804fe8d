#include "engine/table/read/cells/cell_reading.h"
#include "tests/engine/table/read/reading_checks.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

namespace {

/// A file whose column v has these cells, which are given between bars.
QByteArray fileOfCells(const QByteArray& cells) {
    return "k;v\nr;" + QByteArray(cells).replace("|", "\nr;") + '\n';
}

QString columnV(const QByteArray& bytes, const ImportOptions& options = {}) {
    const Table table = readBytes(bytes, options).table;
    return spelledOut(Table(std::vector{table.column("v")})).mid(2);
}

} // namespace

class ColumnsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cellsAreReadAsTheirColumnMeansThem_data() {
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* cells, const char* expected) { QTest::newRow(cells) << expected; };
        add("0,435|1,250", "number=0.435|1.25");
        add("1,250|2,500.5|1,000,000", "number=1250|2500.5|1000000");
        add("1.250|2.500,5", "number=1250|2500.5");
        add("1 250,5|2\u00A0500|3'000", "number=1250.5|2500|3000");
        add("12,34,567|1,250", "number=1234567|1250");
        add("$67,349 |$0|-$5|$ -", "number=67349|0|-5|0");
        add("12,50 €|EUR 3", "number=12.5|3");
        add("(1,200.00)|5-|−7|+2|１２", "number=-1200|-5|-7|2|12");
        add("12.3%|50 %|0", "number=0.123|0.5|0");
        add("1e3|.5|2.5E-1|12.", "number=1000|0.5|0.25|12");
        add("12 km|7.5 km", "number=12|7.5");
        add("1 year|2 years", "category=1 year|2 years");
        add("007|120|=\"0042\"", "category=007|120|0042");
        add("9007199254740993|12", "category=9007199254740993|12");
        add("1|2|3|1|2|4+", "category=1|2|3|1|2|4+");
        add("1|NA|N/A|NULL|?|-|#N/A||NaN|#DIV/0!", "number=1|||||||||");
        add("1.5|2.5|3|inf|1e999", "number=1.5|2.5|3||");
        add("None|Police|NA", "category=None|Police|");
        add("EU|NA|APAC", "category=EU|NA|APAC");
        add("YES|NO|NA", "category=YES|NO|");
        add("YES |Yes|yes|Yes|No", "category=Yes|Yes|Yes|Yes|No");
        add("caf\u00E9|cafe\u0301|a  b|a\u00A0b", "category=café|café|a  b|a  b");
        add("2024-01-31|2024/2/1|2024-03-01T06:00:00Z", "date=2024-01-31|2024-02-01|2024-03-01 06:00:00");
        add("01/02/2024|31/01/2024", "date=2024-02-01|2024-01-31");
        add("01/02/2024|1/31/2024 1:30 PM", "date=2024-01-02|2024-01-31 13:30:00");
        add("01.02.2024|03.04.24", "date=2024-02-01|2024-04-03");
        add("16-Mar-39|Jan 5, 2024|Mon, 1st April 2024|02JAN2024|3 févr. 2024",
            "date=1939-03-16|2024-01-05|2024-04-01|2024-01-02|2024-02-03");
        add("2024-01-01 00:30+01:00|2024-01-01 12:00 AM", "date=2023-12-31 23:30:00|2024-01-01");
        add("31-JAN-24 01.30.00.000000 PM|2024-02-01-10.11.12.000000|2.2.2024 9.05",
            "date=2024-01-31 13:30:00|2024-02-01 10:11:12|2024-02-02 09:05:00");
        add("31/01/2024 1:30:00 p. m.|2024-02-01 12:30 a.m.", "date=2024-01-31 13:30:00|2024-02-01 00:30:00");
        add("2024. 01. 31.|1.2.2024.|01. Mrz 24|02. Mär 24",
            "date=2024-01-31|2024-02-01|2024-03-01|2024-03-02");
        add("01.02.03.04.05|06.07.08.09.10", "category=01.02.03.04.05|06.07.08.09.10");
        add("CHF 1’200.50|CHF-30.00|CHF 7.–", "number=1200.5|-30|7");
        add("1.200,-|30,-- €", "number=1200|30");
        add("a|#NV|#WERT!|#¿NOMBRE?|#SPILL!|#1", "category=a|||||#1");
        add("2023-02-29|2024-13-01", "category=2023-02-29|2024-13-01");
        add("Jan-24|Feb-99|March 2023|déc.-23", "date=2024-01-01|1999-02-01|2023-03-01|2023-12-01");
        add("Jan-30|Jan-31|Feb-01", "category=Jan-30|Jan-31|Feb-01");
        add("31E6|17F2|13E4|11E7", "category=31E6|17F2|13E4|11E7");
        add("1E2|2E1|7E3", "category=1E2|2E1|7E3");
        add("1e+05|2e+05|30|4e3", "number=100000|200000|30|4000");
        add("7.9|7.10|7.1|7.1", "category=7.9|7.10|7.1|7.1");
        add("7.90|7.10|7.05", "number=7.9|7.1|7.05");
        add("7.5|7.50|3.25", "number=7.5|7.5|3.25");
        add("5a0X|5a0x|5A0x", "category=5a0X|5a0x|5A0x");
        add("A1|a1|A1|B2|B2|B2|A1", "category=A1|A1|A1|B2|B2|B2|A1");
        add("250/500|1.2.10", "category=250/500|1.2.10");
    }
    void cellsAreReadAsTheirColumnMeansThem() {
        QFETCH(QString, expected);
        QCOMPARE(columnV(fileOfCells(QTest::currentDataTag())), expected);
    }

    void theShortCutForWordsPassesOverNoValue() {
        const std::vector<std::string> pieces{"",  "Monday", "March", "May", "mär", "USD", "US", "$",   "€",
                                              "_", " ",      "-",     ",",   "1",   "１",  "e",  "2024"};
        int values = 0;
        for (const std::string& first : pieces)
            for (const std::string& second : pieces)
                for (const std::string& third : pieces)
                    for (const char* rest : {"", "5", " 2024", "Jan2024"}) {
                        const std::string text = std::string(first).append(second).append(third).append(rest);
                        const bool isValue = reading::readDate(text) || reading::readNumber(text);
                        QVERIFY2(reading::readCell(text).isValue() == isValue, text.c_str());
                        values += isValue;
                    }
        QVERIFY(values > 100);
    }

    void anAmbiguousColumnAsksAndAnOptionAnswers() {
        const QByteArray numbers = fileOfCells("|1,250|2,500");
        try {
            readBytes(numbers);
            QFAIL("It was read.");
        } catch (const AmbiguousFile& ambiguity) {
            QCOMPARE(ambiguity.question().readings, QStringList({"1250", "1.25"}));
            VERIFY_CONTAINS(ambiguity.message(), "line 3, \"1,250\" in column \"v\"");
            VERIFY_CONTAINS(ambiguity.message(), "--decimal");
        }
        const QByteArray dates = fileOfCells("01/02/2024|03/04/2024");
        VERIFY_CONTAINS(errorFrom([&] { readBytes(dates); }), "1 February 2024 or 2 January 2024");
        ImportOptions options;
        options.decimalMark = DecimalMark::Comma;
        options.dateOrder = DateOrder::MonthFirst;
        QCOMPARE(columnV(numbers, options), "number=|1.25|2.5");
        QCOMPARE(columnV(dates, options), "date=2024-01-02|2024-03-04");
    }

    void otherColumnsSettleAnAmbiguousOneOnlyIfTheyAgree() {
        QCOMPARE(columnV("a;v\n0,5;1,250\n"), "number=1.25");
        QCOMPARE(columnV("a;v\n0.5;1,250\n"), "number=1250");
        QCOMPARE(columnV("a,v\n3,1.250\n"), "number=1.25");
        QCOMPARE(columnV("a;v\n1/31/2024;01/02/2024\n"), "date=2024-01-02");
        QVERIFY_THROWS_EXCEPTION(AmbiguousFile, readBytes("a;b;v\n0.5;0,5;1,250\n"));
        QVERIFY_THROWS_EXCEPTION(AmbiguousFile, readBytes("a,v\n1,\"1,250\"\n2,\"2,500\"\n"));
    }

    void theLastRowCanChangeHowTheFirstIsRead() {
        const QByteArray rows = QByteArray("1,250;01/02/2024;17;;NA\n").repeated(20'000);
        const Table table = readBytes("a;b;c;d;e\n" + rows + "0,5;12/31/2024;017;4;EU\n").table;
        QCOMPARE(
            spelledOut(table.select(Rows{0, 20'000})),
            "a:number=1.25|0.5 b:date=2024-01-02|2024-12-31 c:category=17|017 d:number=|4 e:category=NA|EU");
    }

    void strayWordsAreReportedWithTheirLinesAndTheColumnStaysNumeric() {
        QByteArray cells;
        for (int row = 0; row < 300; ++row)
            cells += (row == 7 ? "pending" : row == 200 ? "approx 5" : QByteArray::number(row * 37)) + '|';
        const ImportResult result = readBytes(fileOfCells(cells + "1"));
        QCOMPARE(result.table.column("v").type(), ColumnType::Number);
        QVERIFY(result.table.column("v").isMissing(7));
        VERIFY_CONTAINS(messagesOf(result, ImportNote::Kind::StrayValues),
                        "\"pending\" on line 9 and \"approx 5\" on line 202");
    }

    void whatIsChangedIsSaid() {
        const auto said = [](const char* cells, ImportNote::Kind kind) {
            return messagesOf(readBytes(fileOfCells(cells)), kind);
        };
        VERIFY_CONTAINS(said("Yes|Yes|YES", ImportNote::Kind::LevelsMerged), "\"YES\" with \"Yes\"");
        VERIFY_CONTAINS(said("Yes|Yes.", ImportNote::Kind::SimilarLevels), "\"Yes.\"");
        VERIFY_CONTAINS(said("1|?|?", ImportNote::Kind::MissingMarkers), "\"?\" (2 cells)");
        VERIFY_CONTAINS(said("$5|£6", ImportNote::Kind::MixedCurrencies), "$ and £");
        VERIFY_CONTAINS(said("5%|6%", ImportNote::Kind::Unit), "fractions");
        VERIFY_CONTAINS(said("12|007", ImportNote::Kind::KeptAsCodes), "\"007\" on line 3");
    }

    void aColumnsTypeAndMarkersCanBeChosen() {
        ImportOptions options;
        options.columns["v"].missingMarkers = QStringList{"-999"};
        QCOMPARE(columnV(fileOfCells("5|-999|"), options), "number=5||");
        QCOMPARE(columnV(fileOfCells("a|NA|-999"), options), "category=a|NA|");
        options.columns["v"] = {ColumnType::Date, {}};
        QCOMPARE(columnV(fileOfCells("45322|20240201"), options), "date=2024-01-31|2024-02-01");
        options.columns["v"] = {ColumnType::Number, {}};
        QCOMPARE(columnV(fileOfCells("007|x"), options), "number=7|");
        VERIFY_CONTAINS(errorFrom([&] { columnV(fileOfCells("x|y"), options); }), "\"x\" on line 2");
    }

    void aColumnConvertsWithNothingLostOrIsRefusedByRow() {
        const auto converted = [](const Column& column, ColumnType type) {
            return spelledOut(Table(std::vector{convertColumn(column, type)}));
        };
        const Column numbers = Column::ofNumbers("v", {45322, missingNumber, 45322.5, 45322});
        QCOMPARE(converted(numbers, ColumnType::Category), "v:category=45322||45322.5|45322");
        QCOMPARE(converted(numbers, ColumnType::Date), "v:date=2024-01-31||2024-01-31 12:00:00|2024-01-31");
        QCOMPARE(converted(Column::ofDates("v", {0}), ColumnType::Number), "v:number=25569");
        QCOMPARE(converted(Column::ofTexts("v", {"007", "", "1.234,5"}), ColumnType::Number),
                 "v:number=7||1234.5");
        const auto refusal = [&](const QStringList& texts, ColumnType type) {
            return errorFrom([&] { convertColumn(Column::ofTexts("v", texts), type); });
        };
        VERIFY_CONTAINS(refusal({"1", "1", "4+"}, ColumnType::Number), "\"v\" cannot become a number: row 3");
        VERIFY_CONTAINS(refusal({"3"}, ColumnType::Date), "row 1");
        VERIFY_CONTAINS(refusal({"01/02/2024"}, ColumnType::Date), "1 February 2024 or 2 January 2024");
    }
};

CLAIMLENS_TEST(ColumnsTest)
#include "columns_test.moc"
