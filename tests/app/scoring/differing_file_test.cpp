#include "tests/app/scoring/differing_claims.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/command_run.h"

#include <QDate>
#include <QJsonArray>
#include <QJsonObject>
#include <QLocale>

#include <sys/stat.h>

#include <fcntl.h>
#include <unistd.h>

using namespace claimlens;
using namespace claimlens::testing;

Q_DECLARE_METATYPE(claimlens::testing::Respelling)

class DifferingFileTest : public QObject {
    Q_OBJECT

    static QString project() { return scratchPath("differing.claimlens"); }
    static QString output() { return scratchPath("differing-scored.csv"); }

    static void train(const QString& path, const QStringList& more = {"--outcome", "y"}) {
        QFile::remove(project());
        const CommandRun run =
            runCommand(QStringList{"train", path, "--models", "logistic", "--save", project()} + more);
        QVERIFY2(run.status == 0, qPrintable(run.err));
    }

    static CommandRun score(const QString& path, const QStringList& more = {}) {
        QFile::remove(output());
        return runCommand(QStringList{"score", project(), path, "--out", output(), "--json"} + more);
    }

    /// The last two cells of each scored row, or else why there are none.
    static QStringList judgements(const QString& path) {
        if (const CommandRun run = score(path); run.status != 0)
            return {run.err};
        QStringList rows = QString::fromUtf8(fileContents(output())).trimmed().split('\n').mid(1);
        for (QString& row : rows)
            row = row.section(',', -2);
        return rows;
    }

    static Respelling times(double factor, const QString& pattern = "%1") {
        return [=](const QString& cell) {
            return QString(pattern).replace("%1", QString::number(cell.toDouble() * factor, 'g', 12));
        };
    }
    static Respelling answers(const QString& yes, const QString& no) {
        return [=](const QString& cell) { return cell == "Yes" ? yes : no; };
    }
    static Respelling always(const QString& text) {
        return [=](const QString&) { return text; };
    }
    static Respelling replacing(const QString& cell, const QString& text) {
        return [=](const QString& each) { return each == cell ? text : each; };
    }
    static Respelling grouped(QLocale::Language language) {
        return [=](const QString& cell) { return QLocale(language).toString(qRound(cell.toDouble())); };
    }
    static Respelling padded() {
        return [](const QString& cell) { return cell.rightJustified(2, '0'); };
    }

private Q_SLOTS:
    void otherSpellingsScoreAsTheStudysOwn_data() {
        QTest::addColumn<QString>("column");
        QTest::addColumn<Respelling>("inStudy");
        QTest::addColumn<Respelling>("inFile");
        const Respelling plain;
        QTest::newRow("Y for Yes") << "lawyer" << plain << answers("Y", "N");
        QTest::newRow("1 for Yes") << "lawyer" << plain << answers("1", "0");
        QTest::newRow("oui for TRUE") << "lawyer" << answers("TRUE", "FALSE") << answers("oui", "non");
        QTest::newRow("Yes for 1") << "lawyer" << answers("1", "0") << plain;
        QTest::newRow("1 for 01") << "prior" << padded() << plain;
        QTest::newRow("01 for 1") << "prior" << plain << padded();
        QTest::newRow("capitals") << "region" << plain << replacing("North", " NORTH");
        QTest::newRow("no unit") << "amount" << times(1, "%1 km") << plain;
        QTest::newRow("a plural") << "age" << times(1, "%1 year") << times(1, "%1 Years");
        QTest::newRow("EUR for €") << "amount" << times(1, "€%1") << times(1, "%1 EUR");
        QTest::newRow("0.5 for 50%") << "age" << times(1, "%1%") << times(0.01);
        QTest::newRow("50% for 0.5") << "age" << times(0.01) << times(1, "%1%");
        QTest::newRow("a decimal comma")
            << "amount" << plain << Respelling([](QString cell) { return cell.replace('.', ','); });
    }

    void otherSpellingsScoreAsTheStudysOwn() {
        QFETCH(QString, column);
        QFETCH(Respelling, inStudy);
        QFETCH(Respelling, inFile);
        train(respeltCase("base.csv", column, inStudy));
        const QStringList expected = judgements(respeltCase("new.csv", column, inStudy));
        QCOMPARE(expected.size(), 80);
        // As codes, the counts of prior claims make a slightly different model.
        QCOMPARE(expected.filter("review").size(), column == "prior" && inStudy ? 22 : 21);
        QCOMPARE(judgements(respeltCase("new.csv", column, inFile)), expected);
        QCOMPARE(judgements(respeltCase("new.csv", column, inFile, 1)), expected.mid(0, 1));
    }

    void whatWouldChangeDecisionsIsRefusedByColumn_data() {
        QTest::addColumn<QString>("column");
        QTest::addColumn<Respelling>("inStudy");
        QTest::addColumn<Respelling>("inFile");
        QTest::addColumn<int>("rows");
        QTest::addColumn<QString>("cause");
        const Respelling plain;
        const Respelling km = times(1, "%1 km");
        for (const int rows : {80, 1}) {
            QTest::addRow("miles, %d", rows) << "amount" << km << times(0.62, "%1 mi") << rows << "in mi";
            QTest::addRow("euros, %d", rows)
                << "amount" << times(1, "£%1") << times(1, "€%1") << rows << "in €";
            QTest::addRow("50 for 50 per cent, %d", rows)
                << "age" << times(1, "%1%") << plain << rows << "no unit";
            QTest::addRow("50 per cent for 50, %d", rows)
                << "age" << plain << times(1, "%1%") << rows << "in %";
            QTest::addRow("50 for 0.5, %d", rows) << "age" << times(0.01) << plain << rows << "another unit";
            QTest::addRow("0.5 for 50, %d", rows) << "age" << plain << times(0.01) << rows << "another unit";
            QTest::addRow("words, %d", rows)
                << "amount" << plain << always("high") << rows << "other than a number";
            QTest::addRow("dates, %d", rows)
                << "age" << plain << always("1980-02-01") << rows << "other than a number";
        }
        QTest::newRow("blank") << "amount" << plain << always("") << 80 << "All 80 claims have no value";
        QTest::newRow("a blank category") << "region" << plain << always("NA") << 80 << "no value";
        QTest::newRow("credits") << "amount" << plain << times(-1) << 80 << "far outside";
        QTest::newRow("zeros") << "amount" << plain << times(0) << 80 << "far outside";
        QTest::newRow("cents") << "amount" << plain << times(100) << 80 << "many times larger";
        QTest::newRow("thousands") << "amount" << plain << times(0.001) << 80 << "many times smaller";
        QTest::newRow("a new code") << "prior" << plain << replacing("4", "-999") << 80 << "\"-999\" on line";
        QTest::newRow("1 and 2 for 1 and 0")
            << "lawyer" << answers("1", "0") << answers("1", "2") << 80 << "far outside";
        QTest::newRow("other levels") << "region" << plain << always("7") << 80 << "does not know";
        QTest::newRow("a renamed level")
            << "lawyer" << plain << answers("Retained", "No") << 80 << "\"Yes\" is absent";
    }

    void whatWouldChangeDecisionsIsRefusedByColumn() {
        QFETCH(QString, column);
        QFETCH(Respelling, inStudy);
        QFETCH(Respelling, inFile);
        QFETCH(int, rows);
        QFETCH(QString, cause);
        train(respeltCase("base.csv", column, inStudy));
        const QString file = respeltCase("new.csv", column, inFile, rows);
        const CommandRun refused = score(file);
        QCOMPARE(refused.status, 1);
        QVERIFY(!QFile::exists(output()));
        for (const QString& part : {"Column \"" + column + '"', cause, QString("--accept-changes")})
            VERIFY_CONTAINS(refused.err, part);

        const CommandRun accepted = score(file, {"--accept-changes"});
        QCOMPARE(accepted.status, 0);
        QCOMPARE(accepted.json()["accepted_changes"][0]["column"].toString(), column);
        QCOMPARE(fileContents(output()).count('\n'), rows + 1);
    }

    void theStudysDecimalMarkHoldsUnlessTheFileRulesItOut() {
        train(respeltCase("base.csv", "amount", grouped(QLocale::German)),
              {"--outcome", "y", "--decimal", "comma"});
        const QStringList expected = judgements(respeltCase("new.csv", "amount", grouped(QLocale::C)));
        QCOMPARE(expected.filter("review").size(), 21);
        QCOMPARE(judgements(respeltCase("new.csv", "amount", grouped(QLocale::German))), expected);

        const QString head = "amount,age,prior,lawyer,region\n";
        const auto one = [&](const QString& cells) {
            return judgements(writeScratchFile("one.csv", (head + cells + ",1,No,East\n").toUtf8()));
        };
        QCOMPARE(one("\"2,500\",40.5"), one("2500,40.5"));
        QCOMPARE(one("2.500,40"), one("2500,40"));
    }

    void theStudysDateOrderHoldsUnlessTheFileRulesItOut() {
        train(respeltCase("base.csv", "age",
                          [](const QString& age) {
                              return QDate(2024, 1, 1).addDays(5LL * age.toInt()).toString("MM/dd/yyyy");
                          }),
              {"--outcome", "y", "--set", "prepare.dates=on"});
        const auto scored = [](const QString& format, int day) {
            return judgements(respeltCase("new.csv", "age", [=](const QString& age) {
                return QDate(2024, 1 + age.toInt() % 12, day).toString(format);
            }));
        };
        QCOMPARE(scored("yyyy-MM-dd", 3).size(), 80);
        QCOMPARE(scored("MM/dd/yyyy", 3), scored("yyyy-MM-dd", 3));
        QCOMPARE(scored("dd/MM/yyyy", 23), scored("yyyy-MM-dd", 23));
    }

    void aWorkbooksBooleansAndDurationsMatchTheirText() {
        train(scoringCase("kinds.xlsx"), {"--outcome", "fraud"});
        const QStringList expected = judgements(writeScratchFile(
            "days.csv", "amount,late,repair_time,lawyer\n900,,1.25,TRUE\n900,,9.583333333333334,FALSE\n"));
        QCOMPARE(expected.size(), 2);
        QCOMPARE(judgements(scoringCase("dur_new.csv")), expected);

        train(scoringCase("kinds.xlsx"), {"--outcome", "fraud", "--exclude", "late,repair_time"});
        QCOMPARE(judgements(scoringCase("bool_new01.csv")),
                 judgements(writeScratchFile("words.csv", "amount,lawyer\n900,TRUE\n900,FALSE\n")));
        QCOMPARE(score(scoringCase("bool_new01.csv")).json()["rows_with_unseen_levels"].toInt(-1), 0);
    }

    void aScoreOutsideTheUnitIsNoProbability() {
        const QString study = respeltCase("base.csv", "age", times(0.01));
        QFile::remove(project());
        QCOMPARE(
            runCommand({"evaluate", study, "--outcome", "y", "--score", "age", "--save", project()}).status,
            0);
        QCOMPARE(judgements(respeltCase("new.csv", "age", times(0.01))).size(), 80);
        VERIFY_CONTAINS(score(scoringCase("new.csv")).err,
                        "Column \"age\": All 80 claims have a score outside 0 to 1");
        QCOMPARE(score(scoringCase("new.csv"), {"--accept-changes"}).status, 0);
        QVERIFY(fileContents(output()).startsWith("amount,age,prior,lawyer,region,y,score,decision\n"));

        const CommandRun second = runCommand({"evaluate", study, "--outcome", "y", "--score", "age",
                                              "--validation-file", scoringCase("new.csv")});
        VERIFY_CONTAINS(second.out, "not probabilities");
    }

    void aProjectOfTheFirstFormatKnowsItsUnits() {
        const auto scoreOld = [](const Respelling& amounts) {
            return runCommand({"score", scoringCase("km-format1.claimlens"),
                               respeltCase("new.csv", "amount", amounts), "--out", output()});
        };
        QCOMPARE(scoreOld(times(1, "%1 km")).status, 0);
        VERIFY_CONTAINS(scoreOld(times(0.62, "%1 mi")).err, "in mi, and the study's were in km");
    }

    void aSecondFileInAnotherUnitIsRefusedUnlessAccepted() {
        const QStringList line{"train",
                               respeltCase("base.csv", "amount", times(1, "%1 km")),
                               "--outcome",
                               "y",
                               "--models",
                               "logistic",
                               "--validation-file",
                               respeltCase("new.csv", "amount", times(0.62, "%1 mi"))};
        VERIFY_CONTAINS(runCommand(line).err, "give --accept-changes");
        const CommandRun accepted = runCommand(line + QStringList("--accept-changes"));
        QCOMPARE(accepted.status, 0);
        VERIFY_CONTAINS(accepted.err, "Warning: Column \"amount\"");
    }

    void aRefusalSendsNothingDownAPipe() {
        train(scoringCase("base.csv"));
        const QString pipe = scratchPath("scores.pipe");
        QCOMPARE(mkfifo(qPrintable(pipe), S_IRUSR | S_IWUSR), 0);
        const int end = open(qPrintable(pipe), O_RDONLY | O_NONBLOCK);
        const CommandRun run =
            runCommand({"score", project(), respeltCase("new.csv", "amount", always("")), "--out", pipe});
        char byte = 0;
        const auto received = read(end, &byte, 1);
        close(end);
        VERIFY_CONTAINS(run.err, "Column \"amount\"");
        QCOMPARE(received, 0);
    }
};

CLAIMLENS_TEST(DifferingFileTest)
#include "differing_file_test.moc"
