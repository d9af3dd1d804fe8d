#include "engine/table/table_writer.h"
#include "tests/support/noted_claims.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/command_run.h"
#include "tests/support/window/window_driver.h"
#include "widgets/tables/figure_view.h"

#include <QPlainTextEdit>
#include <QTest>
#include <QTextBlock>

using namespace claimlens;
using namespace claimlens::testing;

class FreeTextTest : public QObject {
    Q_OBJECT

    static QString fileOf(const QString& name, const Table& table) {
        writeTable(scratchPath(name), table, allRows(table.rowCount()));
        return scratchPath(name);
    }

private Q_SLOTS:
    void wordsAreCheckedShownAndMarked() {
        const Table noted = notedClaims(600, 0.6);
        WindowDriver driver;
        driver.open(fileOf("noted.csv", withTexts(noted, "story", [&](RowIndex row) {
                               return "<b>" + noted.column("story").text(row);
                           })));
        driver.study().editSettings([](StudySettings& settings) { settings = caseSettings(); });
        driver.waitUntilIdle();
        driver.goTo("Setup");
        QVERIFY(driver.text("Leak finding").contains("referred to the fraud unit"));
        driver.click("Put it back");
        driver.waitUntilIdle();
        QVERIFY(driver.study().plan()->predictors.back().ignoredPhrases.isEmpty());
        driver.click("Take it out");
        driver.waitUntilIdle();
        driver.train();

        driver.goTo("Models");
        driver.clickTab("Words");
        QCOMPARE(driver.find<FigureView>("Words that matter")->table().rows.at(0).cells[0].text,
                 QString("cash"));

        driver.goTo("Claims");
        const auto* marked = driver.find<QPlainTextEdit>("Marked text");
        QVERIFY(marked->toPlainText().startsWith("story: <b>The "));
        QStringList underlined;
        for (auto part = marked->document()->begin().begin(); !part.atEnd(); ++part)
            if (part.fragment().charFormat().fontUnderline())
                underlined << part.fragment().text();
        QVERIFY2(underlined.contains("CASH"), qPrintable(marked->toPlainText()));
    }

    void newProseIsScoredAndRareWordsAreNotReported() {
        const Table noted = notedClaims(600);
        const Table named = withTexts(noted, "story", [&](RowIndex row) {
            return noted.column("story").text(row) + (row < 4 ? " Zebedee" : "");
        });
        const QString project = scratchPath("noted.claimlens");
        const QString report = scratchPath("noted.html");
        const CommandRun trained =
            runCommand({"train", fileOf("named.csv", named), "--outcome", "y", "--positive", "Yes",
                        "--models", "logistic", "--role", "story=text", "--save", project});
        QVERIFY2(trained.status == 0, qPrintable(trained.err));
        QCOMPARE(runCommand({"report", project, "--out", report}).status, 0);
        QVERIFY(fileContents(report).contains(">cash<"));
        QVERIFY(!fileContents(report).toLower().contains("zebe"));

        const Table unlike = withTexts(
            noted, "story", [](RowIndex row) { return QString("Nothing like it before %1").arg(row); });
        const CommandRun scored =
            runCommand({"score", project, fileOf("unlike.csv", unlike), "--out", scratchPath("scored.csv")});
        QVERIFY2(scored.status == 0, qPrintable(scored.err));
        QVERIFY2(!(scored.out + scored.err).contains("Nothing like"), qPrintable(scored.out));

        const QString model = scratchPath("noted.claimmodel");
        QCOMPARE(runCommand({"export", project, "--out", model}).status, 0);
        QCOMPARE(
            runCommand({"score", model, scratchPath("unlike.csv"), "--out", scratchPath("again.csv")}).status,
            0);
        QCOMPARE(fileContents(scratchPath("again.csv")), fileContents(scratchPath("scored.csv")));
        QVERIFY(runCommand({"export", project, "--out", scratchPath("noted.sql"), "--dialect", "sqlite",
                            "--table", "t"})
                    .err.contains("cannot be cut into words"));
    }
};

CLAIMLENS_TEST(FreeTextTest)
#include "free_text_test.moc"
