#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "widgets/tables/table_model.h"
#include "widgets/tables/text_table.h"

#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>
#include <QTextDocument>
#include <QTextTable>

using namespace claimlens;
using namespace claimlens::testing;

class TextTableTest : public QObject {
    Q_OBJECT

    static TextTable tableWith(const QString& name) {
        return textTableOf(FigureTable{"50% of it", {"Name", "Cost"}, {{{{name}, {"-1,200"}}}}});
    }

    /// The cells of the only row, as Qt's own reader finds them.
    static QStringList cellsIn(const QTextDocument& document) {
        const auto* table = qobject_cast<QTextTable*>(document.rootFrame()->childFrames().value(0));
        QStringList cells;
        for (int column = 0; table && table->rows() == 2 && column < table->columns(); ++column)
            cells << table->cellAt(1, column).firstCursorPosition().block().text();
        return cells;
    }

private Q_SLOTS:
    void htmlAndMarkdownReadBackAsTheSameCells() {
        for (const QString name :
             {"a | b", "<b>x</b> &amp;", "*a* _b_ `c` ~~d~~", "[a](b) ![c](d)", "back\\slash", "%1 %2"}) {
            QTextDocument document;
            document.setHtml(markedUp(tableWith(name), TableMarkup::Html));
            QCOMPARE(cellsIn(document), QStringList({name, "-1,200"}));
            document.setMarkdown(markedUp(tableWith(name), TableMarkup::Markdown));
            QCOMPARE(cellsIn(document), QStringList({name, "-1,200"}));
        }
    }

    void latexHasNoCommandOfTheUsers() {
        const QString latex = markedUp(tableWith("[1] \\input{a_b} & 5% $#\n~^ -- ≥"), TableMarkup::Latex);
        VERIFY_CONTAINS(
            latex,
            R"({[}1] \textbackslash{}input\{a\_b\} \& 5\% \$\# \textasciitilde{}\textasciicircum{} -{}- $\geq$ & $-$1,200 \\)");
        VERIFY_CONTAINS(latex, R"(\caption{50\% of it})");
        VERIFY_CONTAINS(latex, R"(\begin{tabular}{lr})");
    }

    void latexSetsSignsAndPowersOnlyInNumbers() {
        const FigureTable table{
            "t", {"Term", "p", "Interval", "Value"}, {{{{"-1e5"}, {"1.33e-6"}, {"-2 to -1"}, {"A-1 3e4x"}}}}};
        VERIFY_CONTAINS(markedUp(textTableOf(table), TableMarkup::Latex),
                        R"(-1e5 & $1.33 \times 10^{-6}$ & $-$2 to $-$1 & A-1 3e4x \\)");
    }

    void pdfLatexCompilesWideAndLongTablesWithinThePage() {
        if (QStandardPaths::findExecutable("pdflatex").isEmpty())
            QSKIP("pdflatex is not installed.");
        const QString marks = R"([1] \input{a_b} & 5% $# ~^ -- "q" <|> *`≥≤≠≈∞−×²³√±→…·£€¥é⚠)";
        writeTextTable(scratchPath("wide.tex"), tableWith(marks + marks));
        writeTextTable(scratchPath("long.tex"),
                       textTableOf("x_1", Table({Column::ofNumbers("x", std::vector<double>(120, -1e-30))})));
        for (const QString packages : {"booktabs,longtable", "booktabs,longtable,graphicx"}) {
            QProcess latex;
            latex.setWorkingDirectory(QFileInfo(scratchPath("wide.tex")).path());
            latex.start("pdflatex",
                        {"-interaction=nonstopmode", "-draftmode", "-jobname=tables",
                         R"(\documentclass{article}\usepackage{)" + packages +
                             R"(}\begin{document}\input{wide}\clearpage\input{long}\end{document})"});
            QVERIFY(latex.waitForFinished(120'000));
            const QByteArray log = latex.readAllStandardOutput();
            QVERIFY2(latex.exitCode() == 0 && !log.contains("Float too large"), log);
            QCOMPARE(log.contains("Overfull"), !packages.endsWith("graphicx"));
        }
    }

    void aSpreadsheetIsHandedNoFormula() {
        QCOMPARE(markedUp(tableWith("=1+1"), TableMarkup::Tabs), "Name\tCost\n'=1+1\t-1,200\n");
        for (const QString name : {"=1+1", "@A1", "-2+3", " +cmd"})
            VERIFY_CONTAINS(markedUp(tableWith(name), TableMarkup::Html),
                            '>' + QString(QChar(0x2060)) + name.trimmed());
        VERIFY_CONTAINS(markedUp(tableWith("a"), TableMarkup::Html), ">-1,200<");
        writeTextTable(scratchPath("cells.csv"), tableWith("=1+1"));
        QCOMPARE(fileContents(scratchPath("cells.csv")), "Name,Cost\n'=1+1,\"-1,200\"\n");
    }

    void rowsLeaveInTheOrderShownAndInFull() {
        TableModel model;
        model.setTable(Table({Column::ofNumbers("x", {0.123456, missingNumber, 3})}));
        model.setDecimals(0, 1);
        model.setRows({2, 0});
        QCOMPARE(markedUp(model.asText({}), TableMarkup::Tabs), "x\n3\n0.123456\n");
    }

    void aQuotientIsShownShortAndLeavesInFull() {
        TableModel model;
        model.setTable(Table({Column::ofNumbers("x", {8.0 / 3, 1.4 / 0.2, 1e6 + 1.0 / 3, 51.50735091})}));
        model.setRows({0, 1, 2, 3});
        QStringList shown;
        for (int row = 0; row < model.rowCount(); ++row)
            shown << model.index(row, 0).data().toString();
        QCOMPARE(shown, QStringList({"2.66667", "7", "1000000.33", "51.50735091"}));
        VERIFY_CONTAINS(markedUp(model.asText({}), TableMarkup::Tabs), "2.666666666666666");
    }

    void aHugeTableIsNotCopiedButIsWritten() {
        const TextTable huge =
            textTableOf({}, Table({Column::ofNumbers("x", std::vector<double>(100'001, 1))}));
        VERIFY_CONTAINS(errorFrom([&] { copyAsTable(huge); }), "Export it instead");
        writeTextTable(scratchPath("huge.csv"), huge);
        QCOMPARE(fileContents(scratchPath("huge.csv")).count('\n'), 100'002);
    }
};

CLAIMLENS_TEST(TextTableTest)
#include "text_table_test.moc"
