#include "tests/engine/table/read/reading_checks.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <QStringEncoder>

using namespace claimlens;
using namespace claimlens::testing;

class LayoutTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyWayOfSavingOneTableGivesThatTable_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QList<int>>("linesSetAside");
        const QByteArray header = "id,kind,paid,age\n";
        const QByteArray rows = "a1,hit and run,10.5,30\nb2,theft,20,41\nc3,theft,7.25,52\n";
        const QByteArray plain = header + rows;
        const auto add = [](const char* name, const QByteArray& bytes, const QList<int>& lines = {}) {
            QTest::newRow(name) << bytes << lines;
        };
        const auto with = [&](const char* from, const char* to) {
            return QByteArray(plain).replace(from, to);
        };
        add("plain", plain);
        add("no last line end", plain.chopped(1));
        add("CR LF", with("\n", "\r\n"));
        add("CR", with("\n", "\r"));
        add("tabs", with(",", "\t"));
        add("bars", with(",", "|"));
        add("semicolons and decimal commas", with(",", ";").replace('.', ','));
        add("sep line", "sep=;\n" + with(",", ";"));
        add("unusual sep line", "sep=~\r\n" + with(",", "~"));
        add("spaces round cells", with(",", " , "));
        add("quotes after spaces", '"' + with(",", "\", \"").replace("\n", "\"\n\"").chopped(1));
        add("empty columns", ',' + with("\n", ",,\n,").chopped(1));
        add("separator after data only", header + QByteArray(rows).replace("\n", ",\n"));
        add("blank rows", "\n" + with("30\n", "30\n\n  \n,,,\n") + ",,,\n\n");
        add("aligned", "id  kind          paid  age\n"
                       "a1  hit and run   10.5   30\n"
                       "b2  theft           20   41\n"
                       "c3  theft         7.25   52\n");
        add("aligned with notes",
            "id  kind        paid  age\n"
            "--- ----------- ----- ---\n"
            "a1  hit and run 10.5  30\n"
            "b2  theft       20    41\n"
            "c3  theft       7.25  52\n"
            "\n(3 rows affected by it)\n",
            {2, 7});
        add("spaces and quotes", with(",", " ").replace("hit and run", "\"hit and run\""));
        add("title", "Claims, by kind\n\n" + plain, {1});
        add("padded title", "Claims,,,\n,,,\n" + plain, {1});
        add("export details", "Report,Claims\nExported,2024-01-31\nRows,3\n\n" + plain, {1, 2, 3});
        add("groups above", "Claim,,Figures,\n" + plain, {1});
        add("repeated groups above", "Claim,Claim,Figures,Figures\n" + plain, {1});
        add("zeros above", "0,0,0,0\n" + plain, {1});
        add("units below", header + ",,EUR,years\n" + rows, {2});
        add("no units below", header + ",,-,-\n" + rows, {2});
        add("dashes below", header + "---,----,----,---\n" + rows, {2});
        add("repeated header", with("30\n", "30\nid,kind,paid,age\n"), {3});
        add("totals", plain + "Total,,37.75,123\n", {5});
        add("totals with no label", plain + ",,37.75,123\n", {5});
        add("subtotal", with("30\n", "30\nNorth Total,,10.5,\n"), {3});
        add("totals and a note", plain + "Grand total,,37.75,\n\nSource: claims system\n", {5, 7});
        add("subtotals above their rows",
            header + "North Total,,30.5,71\n" + QByteArray(rows).replace("c3", "South Total,,7.25,52\nc3"),
            {2, 5});
        add("nested subtotals",
            with("30\n", "30\nA Total,,10.5,30\n")
                    .replace("41\n", "41\nB Total,,20,41\nTotal North,,30.5,71\n") +
                ",,37.75,123\n",
            {3, 5, 6, 8});
        add("single quotes", "'id','kind','paid','age'\n'a1','hit and "
                             "run',10.5,30\n'b2','theft',20.0,41\n'c3','theft',7.25,52\n");
        const QByteArray drawn =
            "+--+\n| " + QByteArray(header).replace(",", " | ").replace("\n", " |\n") + "+--+\n| " +
            QByteArray(rows).replace(",", " | ").replace("\n", " |\n| ").chopped(2) + "+--+\n";
        add("drawn with dashes", drawn);
        add("drawn in a box", QByteArray(drawn).replace("+--+", "├──┤").replace("|", "│"));
        add("ARFF", "% Claims\n@RELATION c\n@attribute id string\n@attribute 'kind' {'hit and run',theft}\n"
                    "@attribute paid numeric\n@attribute age real\n\n@data\n% first\n" +
                        QByteArray(rows).replace("hit and run", "'hit and run'"));
        add("code fence", "```csv\n" + plain + "```\n", {1, 6});
    }
    void everyWayOfSavingOneTableGivesThatTable() {
        QFETCH(QByteArray, bytes);
        QFETCH(QList<int>, linesSetAside);
        const ImportResult result = readBytes(bytes);
        QCOMPARE(spelledOut(result.table), "id:category=a1|b2|c3 kind:category=hit and run|theft|theft "
                                           "paid:number=10.5|20|7.25 age:number=30|41|52");
        QList<int> lines;
        for (const SetAsideRow& row : result.report.setAside)
            lines << static_cast<int>(row.line);
        QCOMPARE(lines, linesSetAside);
        QCOMPARE(messagesOf(result, ImportNote::Kind::RowsSetAside).isEmpty(), lines.isEmpty());
    }

    void smallAndOddTablesKeepEveryRow_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* bytes, const char* expected) {
            QTest::newRow(QByteArray(bytes).simplified()) << QByteArray(bytes) << expected;
        };
        add("a,b\n1,x\n", "a:number=1 b:category=x");
        add("a,b\nx,y\n", "a:category=x b:category=y");
        add("a,b\nx,y\nz,w\nx,v\n", "a:category=x|z|x b:category=y|w|v");
        add("x,1\ny,2\n", "column_1:category=x|y column_2:number=1|2");
        add("x,p\ny,q\nx,q\ny,p\n", "column_1:category=x|y|x|y column_2:category=p|q|q|p");
        add("1,5;2,5\n3,5;4\n", "column_1:number=1.5|3.5 column_2:number=2.5|4");
        add("  1  20\n 13   4\n", "column_1:number=1|13 column_2:number=20|4");
        add("paid\n1,5\n2,25\n", "paid:number=1.5|2.25");
        add("paid\n8 000\n7 500\n", "paid:number=8000|7500");
        add("kind\nminor damage\ntotal loss\n", "kind:category=minor damage|total loss");
        add("name\nLee, A\nKim\nOde\n", "name:category=Lee, A|Kim|Ode");
        add("who;paid\nLee, A;1,5\nKim, B;2,5\n", "who:category=Lee, A|Kim, B paid:number=1.5|2.5");
        add(",a,a,a_2\n0,1,2,3\n", "column_1:number=0 a:number=1 a_3:number=2 a_2:number=3");
        add("region,2023,2024\nn,5,6\ns,7,8\n", "region:category=n|s 2023:number=5|7 2024:number=6|8");
        add("loss,paid\nTotal,5\nPart,2\nTotal,7\n", "loss:category=Total|Part|Total paid:number=5|2|7");
        add("a,b\nx,1\ny,2\nz,3\n", "a:category=x|y|z b:number=1|2|3");
        add("id,n\na,unknown\nb,2\nc,3\nd,4\n", "id:category=a|b|c|d n:number=|2|3|4");
        add(",paid,paid\n,mean,max\nregion,,\nn,1,2\ns,3,4\ne,5,6\n",
            "region:category=n|s|e paid mean:number=1|3|5 paid max:number=2|4|6");
        add("id,Paid,,Due,\n,2023,2024,2023,2024\nn,1,2,3,4\ns,5,6,7,8\n",
            "id:category=n|s Paid 2023:number=1|5 Paid 2024:number=2|6 Due 2023:number=3|7 Due "
            "2024:number=4|8");
        add(",Paid,,Due,\nid,n,sum,n,sum\na,1,2,3,4\nb,5,6,7,8\n",
            "id:category=a|b Paid n:number=1|5 Paid sum:number=2|6 Due n:number=3|7 Due sum:number=4|8");
        add("Report,Claims\n,a,b,c\nx,1,2,3\ny,4,5,6\n",
            "column_1:category=x|y a:number=1|4 b:number=2|5 c:number=3|6");
        add("id,Jan-24,Feb-24\na,1,2\nb,3,4\n", "id:category=a|b Jan-24:number=1|3 Feb-24:number=2|4");
        add("'a','b'\n'it''s, \"so\"',NULL\n'two\nlines',2\n",
            "a:category=it's, \"so\"|two\nlines b:number=|2");
        add("town,n\n's-Hertogenbosch,1\n'Ede',2\n", "town:category='s-Hertogenbosch|'Ede' n:number=1|2");
        add("@relation r\n@attribute 'a b' {1,2}\n@attribute c string\n@data\n1,'it\\'s'\n2,?\n",
            "a b:category=1|2 c:category=it's|");
        add("loss,paid,n\nGlass,5,\nTheft total,7,\nGlass,2,1\nTheft total,9,\n",
            "loss:category=Glass|Theft total|Glass|Theft total paid:number=5|7|2|9 n:number=||1|");
        add("a,b\n1,\n2,\n", "a:number=1|2 b:category=|");
        add("a,b\n5\" pipe,1\n\"Big\" Al,2\n", "a:category=5\" pipe|\"Big\" Al b:number=1|2");
        add("a,b\n\"C:\\\",1\n\"x\\\"\"y\",2\n", "a:category=C:\\|x\\\"y b:number=1|2");
        add("a  b   c\n1      x\n2  30  y\n", "a:number=1|2 b:number=|30 c:category=x|y");
    }
    void smallAndOddTablesKeepEveryRow() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, expected);
        QCOMPARE(spelledOut(readBytes(bytes).table), expected);
    }

    void rowNamesAreAColumnWithNoName() {
        // As from R's write.table, which also puts a backslash before a quote in a cell.
        const QByteArray written = QByteArray("'kind'|'age'|'claims'|'paid'\n"
                                              "'1'|'5\\' pipe'|30|2|10.5\n"
                                              "'2'|'a \\'big\\''|NA|0|20\n"
                                              "'7'|'theft'|52|1|7.25\n")
                                       .replace('\'', '"');
        for (const char separator : {' ', '\t', ',', ';'})
            QCOMPARE(spelledOut(readBytes(QByteArray(written).replace('|', separator)).table),
                     "column_1:number=1|2|7 kind:category=5\" pipe|a \"big\"|theft age:number=30||52 "
                     "claims:number=2|0|1 paid:number=10.5|20|7.25");
        QCOMPARE(spelledOut(readBytes("\"a\",\"b\",\"c\"\n\"x\",1,2,0.5\n\"y\",3,4,1.5\n").table),
                 "column_1:category=x|y a:number=1|3 b:number=2|4 c:number=0.5|1.5");
        QCOMPARE(spelledOut(readBytes("\"a\" \"b\" \"c\"\n\"1\" 30 650 TRUE\n\"2\" 41 700 FALSE\n").table),
                 "column_1:number=1|2 a:number=30|41 b:number=650|700 c:category=TRUE|FALSE");
        QCOMPARE(spelledOut(readBytes("   id  age\n0  a1   30\n1  b2   41\n").table),
                 "column_1:number=0|1 id:category=a1|b2 age:number=30|41");
    }

    void aSeparatorInsideEveryRowIsNotTakenForRowNames() {
        for (const char* bytes : {"id,name,paid\n1,Lee, A,5\n2,Kim, B,6\n3,Ode, C,7\n",
                                  "'id','n','paid'\n'1',4,10,5\n'2',5,20,25\n'3',6,7,5\n",
                                  "'id','n','paid'\n'1',4,1,200.50\n'2',5,2,300.25\n'3',6,7,000.00\n",
                                  "'id' 'n' 'at'\n'a' 4 2024-01-31 10:00:00\n'b' 5 2024-02-01 11:00:00\n",
                                  "'id','name','paid'\n'1',Lee, A,5\n'2',Kim, B,6\n'3',Ode, C,7\n",
                                  "'id','n','paid'\n'a',4,5,'x'\n'a',6,7.5,'y'\n'b',8,9,'z'\n"}) {
            const QString error = errorFrom([&] { readBytes(QByteArray(bytes).replace('\'', '"')); });
            VERIFY_CONTAINS(error, "line 2, column 4");
            VERIFY_CONTAINS(error, "row name");
        }
    }

    void optionsOverrideWhatWouldBeUnderstood() {
        const QByteArray bytes = "a,b\nx,1\ny,2\nTotal,3\n";
        ImportOptions options;
        options.keepAllRows = true;
        QCOMPARE(spelledOut(readBytes(bytes, options).table), "a:category=x|y|Total b:number=1|2|3");
        options.headerLine = 2;
        QCOMPARE(spelledOut(readBytes(bytes, options).table), "x:category=y|Total 1:number=2|3");
        options.headerLine = noHeader;
        options.separator = ';';
        QCOMPARE(spelledOut(readBytes(bytes, options).table), "column_1:category=a,b|x,1|y,2|Total,3");
        options.columns["b"].type = ColumnType::Date;
        VERIFY_CONTAINS(errorFrom([&] { readBytes(bytes, options); }), "no column named \"b\"");
    }

    void anAccentOnTheLastRowIsReadInEveryEncoding() {
        const QString text = "town,n\n" + QString("Lyon,1\n").repeated(50'000) + "Nîmes €,2\n";
        for (const char* name : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "windows-1252"}) {
            for (const QString& mark : {QString(), QString(QChar::ByteOrderMark)}) {
                if (!mark.isEmpty() && *name == 'w')
                    continue;
                const ImportResult result = readBytes(QStringEncoder(name).encode(mark + text));
                QCOMPARE(result.table.names(), QStringList({"town", "n"}));
                QCOMPARE(result.table.column(0).text(50'000), "Nîmes €");
                QCOMPARE(result.report.encoding, name);
            }
        }
        ImportOptions options;
        options.encoding = "windows-1250";
        QCOMPARE(spelledOut(readBytes("a\n\xA3\xF3\x64\x9F\n", options).table), "a:category=Łódź");
        options.encoding = "runes";
        VERIFY_CONTAINS(errorFrom([&] { readBytes("a\n1\n", options); }), "no encoding named");
    }

    void aBrokenFileIsRefusedWithItsPlace_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* name, const QByteArray& bytes, const char* message) {
            QTest::newRow(name) << bytes << message;
        };
        const QByteArray rows = QByteArray("1,é,3\n").repeated(60'000);
        add("empty", "", "is empty");
        add("blank", "\n \n", "no rows");
        add("only names", "a,b\n", "no rows of data");
        add("open quote", "a,b,c\n1,x,3\n1,\"x,3\n1,x,3\n", "line 3, column 2, a quote opens");
        add("open quote met by another", "a,b,c\n1,\"x,3\n1,\"y\",3\n", "line 2, column 2, a quote opens");
        add("late open quote", "a,b,c\n" + rows + "1,x,\"3\n" + rows.repeated(4), "line 60002, column 3");
        add("long row", "a,b,c\n" + rows + "1,x,3,4\n", "line 60002, column 4");
        add("mixed encodings", "a,b,c\n" + rows + "1,\xE9,3\n", "Line 60002 has bytes that are not UTF-8");
        add("cut UTF-16",
            QByteArray("\xFF\xFE"
                       "a\0\n\0"
                       "1\0"
                       "2",
                       9),
            "Line 2 has bytes");
        add("long cell", "a,b\n1," + QByteArray(1'100'000, 'x'), "line 2, column 2, the cell is longer");
        add("many columns", QByteArray("a,").repeated(20'000), "16,384 columns");
        add("old workbook", "\xD0\xCF\x11\xE0\xA1\xB1", "save it as .xlsx");
        add("gzip", "\x1F\x8B\x08", "cannot be unpacked");
        add("sparse ARFF", "@relation r\n@attribute a real\n@data\n{0 1}\n",
            "Line 4 is a row of sparse ARFF");
        add("ARFF cut short", "@relation r\n@attribute a real\n", "no @data");
        add("wrapped cells", "+-+\n| a |\n+-+\n| x |\n| y |\n+-+\n| z |\n+-+\n",
            "line 7, the cells of this drawn table are wrapped");
        add("bar in a cell", "+-+\n| a | b |\n+-+\n| x | y | z |\n+-+\n",
            "line 4, a cell of this drawn table");
        add("web page", " <HTML><table>", "web page");
        add("picture", QByteArray("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\1\2\0\0\3\4", 24), "neither text nor");
    }
    void aBrokenFileIsRefusedWithItsPlace() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorFrom([&] { readBytes(bytes); }), message);
    }

    void doubtfulRowsAreKeptWithAWarning() {
        const ImportResult cut = readBytes("a,b,c\n1,2,3\n4,5,6\n7,8\n");
        QCOMPARE(spelledOut(cut.table), "a:number=1|4|7 b:number=2|5|8 c:number=3|6|");
        VERIFY_CONTAINS(messagesOf(cut, ImportNote::Kind::ShortRows), "line 4");
        const ImportResult swallowed = readBytes("a,b,c\n1,\"x,3\n2,5\",4\n3,y,5\n");
        VERIFY_CONTAINS(messagesOf(swallowed, ImportNote::Kind::RowsInsideCell), "line 2");
    }

    void aTableOfFiveThousandColumnsIsRead() {
        QByteArray bytes;
        for (int column = 0; column < 5000; ++column)
            bytes += "v" + QByteArray::number(column) + (column < 4999 ? ',' : '\n');
        bytes += (QByteArray("2.5,").repeated(4999) + "7\n").repeated(70);
        const Table table = readBytes(bytes).table;
        QCOMPARE(table.columnCount(), 5000U);
        QCOMPARE(table.column("v4999").text(69), "7");
    }

    void cancellingStopsTheRead() {
        std::stop_source source;
        int reports = 0;
        const JobControl job{source.get_token(), [&](double) { reports += source.request_stop() ? 1 : 100; }};
        const QString path = writeScratchFile("long.csv", "a,b\n" + QByteArray("1,x\n").repeated(400'000));
        QVERIFY_THROWS_EXCEPTION(Cancelled, readTable(path, {}, job));
        QCOMPARE(reports, 1);
    }
};

CLAIMLENS_TEST(LayoutTest)
#include "layout_test.moc"
