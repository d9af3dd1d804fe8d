#include "tests/engine/table/read/reading_checks.h"
#include "tests/engine/table/read/workbook_files.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

namespace {

QByteArray textCell(const QByteArray& text) {
    return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
}

QByteArray numberCell(const QByteArray& value, int style = 0) {
    return "<c s='" + QByteArray::number(style) + "'><v>" + value + "</v></c>";
}

QByteArray sheetRows(const QByteArrayList& rows) {
    return "<row>" + rows.join("</row><row>") + "</row>";
}

QByteArray twoColumns(const QByteArray& first, const QByteArray& second) {
    return sheetRows({textCell("a") + textCell("b"), first + second});
}

} // namespace

class WorkbookTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cellsMeanWhatTheirTypesAndFormatsSay_data() {
        QTest::addColumn<QByteArray>("cell");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* name, const QByteArray& cell, const char* expected) {
            QTest::newRow(name) << cell << expected;
        };
        add("number", numberCell("0.10000000000000001"), "number=0.1");
        add("built-in date", numberCell("45322", 1), "date=2024-01-31");
        add("early date", numberCell("1", 1), "date=1900-01-01");
        add("own date format", numberCell("45322.25", 2), "date=2024-01-31 06:00:00");
        add("a word in the format", numberCell("45322", 3), "number=45322");
        add("padded code", numberCell("501", 4), "category=00501");
        add("time of day", numberCell("0.75", 5), "category=18:00:00");
        add("rich shared text", "<c t='s'><v>1</v></c>", "category=two runs_x");
        add("truth", "<c t='b'><v>1</v></c>", "category=TRUE");
        add("error", "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>", "category=");
        add("formula", "<c><f>1+1</f><v>2</v></c>", "number=2");
        add("prefixed names", "<x:c xmlns:x='x' t='s'><x:v> 0 </x:v></x:c>", "category=one");
        add("spaces round a number", numberCell("\n 2.5 \n"), "number=2.5");
        add("entities", textCell("&lt;a&#233;<![CDATA[&]]>"), "category=<aé&");
        add("number as text", textCell("12,5"), "number=12.5");
    }
    void cellsMeanWhatTheirTypesAndFormatsSay() {
        QFETCH(QByteArray, cell);
        QFETCH(QString, expected);
        WorkbookParts parts{{{"Claims", twoColumns(numberCell("1"), cell)}}};
        parts.sharedTexts =
            "<si><t>one</t></si><si><r><rPr><b/></rPr><t>two </t></r><r><t>runs_x005F_x</t></r>"
            "<rPh><t>sound</t></rPh></si>";
        parts.styles =
            R"(<numFmts><numFmt numFmtId="164" formatCode="[$-409]d\-mmm\-yy h:mm"/>)"
            R"(<numFmt numFmtId="165" formatCode='[Red]0 "days"'/>)"
            R"(<numFmt numFmtId="166" formatCode="00000"/></numFmts>)"
            R"(<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf/><xf numFmtId="14"/>)"
            R"(<xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/><xf numFmtId="20"/></cellXfs>)";
        QCOMPARE(spelledOut(readBytes(workbookBytes(parts)).table), "a:number=1 b:" + expected);
    }

    void oldMacDatesCountFrom1904() {
        WorkbookParts parts{{{"Claims", twoColumns(numberCell("0", 1), numberCell("43860", 1))}}};
        parts.styles = "<cellXfs><xf/><xf numFmtId='14'/></cellXfs>";
        parts.properties = "<workbookPr date1904='1'/>";
        QCOMPARE(spelledOut(readBytes(workbookBytes(parts)).table), "a:date=1904-01-01 b:date=2024-01-31");
    }

    void trueNumbersAreUntouchedByTheDecimalMarkOfText() {
        const QByteArray bytes =
            workbookBytes({{{"Claims", twoColumns(numberCell("1.234"), textCell("1.234,5"))}}});
        QCOMPARE(spelledOut(readBytes(bytes).table), "a:number=1.234 b:number=1234.5");
    }

    void aTableAwayFromTheCornerKeepsItsRowNumbers() {
        const QByteArray rows =
            "<row r='2'><c r='B2' t='str'><v>Claims</v></c></row>"
            "<row r='4'><c r='B4' t='str'><v>a</v></c><c r='C4' t='str'><v>b</v></c></row>"
            "<row r='5'><c r='B5'><v>1</v></c><c r='C5'><v>2</v></c></row>"
            "<row r='6'><c r='B6'><f>B5</f></c><c r='C6'><v>4</v></c></row>";
        const ImportResult result = readBytes(workbookBytes({{{"Claims", rows}}}));
        QCOMPARE(spelledOut(result.table), "a:number=1| b:number=2|4");
        QCOMPARE(result.report.headerLine, 4U);
        VERIFY_CONTAINS(messagesOf(result, ImportNote::Kind::Uncalculated), "row 6");
    }

    void theDataSheetIsChosenUnlessAnotherIsNamed() {
        const QByteArray bytes =
            workbookBytes({{{"Notes", sheetRows({textCell("Read me"), textCell("first")})},
                            {"Old", twoColumns(numberCell("1"), numberCell("2")), "hidden"},
                            {"Claims", twoColumns(numberCell("3"), numberCell("4"))}}});
        const ImportResult chosen = readBytes(bytes);
        QCOMPARE(spelledOut(chosen.table), "a:number=3 b:number=4");
        QCOMPARE(chosen.report.sheets, QStringList({"Notes", "Old", "Claims"}));
        ImportOptions options;
        options.sheet = "old";
        QCOMPARE(spelledOut(readBytes(bytes, options).table), "a:number=1 b:number=2");
        options.sheet = "New";
        VERIFY_CONTAINS(errorFrom([&] { readBytes(bytes, options); }), "Notes, Old and Claims");
    }

    void aDamagedWorkbookIsRefused() {
        const auto refusal = [](const QByteArray& rows) {
            return errorFrom([&] { readBytes(workbookBytes({{{"Claims", rows}}})); });
        };
        VERIFY_CONTAINS(refusal("<row><c>"), "not valid XML");
        VERIFY_CONTAINS(refusal("<row><c t='s'><v>9</v></c></row>"), "row 1 refers to a text");
        VERIFY_CONTAINS(refusal("<row><c r='ZZZZ1'><v>9</v></c></row>"), "out of place");
        VERIFY_CONTAINS(refusal(""), "is empty");
        VERIFY_CONTAINS(errorFrom([] {
                            readBytes(zipOf({{"_rels/.rels", "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"}}));
                        }),
                        "not valid XML");
        const QByteArray whole = workbookBytes({{{"Claims", twoColumns(numberCell("1"), numberCell("2"))}}});
        VERIFY_CONTAINS(errorFrom([&] { readBytes(whole.chopped(40)); }), "cut short");
    }
};

CLAIMLENS_TEST(WorkbookTest)
#include "workbook_test.moc"
