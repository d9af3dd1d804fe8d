#include "app/cli/step_arguments.h"
#include "engine/project/project_file.h"
#include "engine/study/refresh.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/command_run.h"

#include <QJsonArray>
#include <QJsonObject>

#include <random>

using namespace claimlens;
using namespace claimlens::testing;

/// Synthetic claims of 60 policies, with a table of those policies and one of verdicts.
class StepCommandsTest : public QObject {
    Q_OBJECT

    static constexpr int claimCount = 600;
    static constexpr int policyCount = 60;
    const QByteArray newHeader_ = "claim_id,policy_id,day,amount,kind\n";
    QByteArrayList newLines_;
    QString claims_;
    QString policies_;
    QString verdicts_;
    const QString project_ = scratchPath("steps.claimlens");
    const QString scored_ = scratchPath("steps_scored.csv");

    static QString policiesFile(const QString& name, int first, int extraPremium = 0) {
        QByteArray text = "policy_id,premium,cover\n";
        for (int policy = first; policy < first + policyCount; ++policy)
            text += QString("P%1,%2,%3\n")
                        .arg(policy)
                        .arg(200 + policy % 7 * 50 + extraPremium)
                        .arg(policy % 2 ? "full" : "part")
                        .toUtf8();
        return writeScratchFile(name, text);
    }

    CommandRun train(const QStringList& options, const QString& outcome = "fraud") const {
        return runCommand(QStringList{"train", claims_, "--outcome", outcome, "--models", "logistic",
                                      "--afterwards", "paid", "--exclude", "day", "--json", "--save",
                                      project_} +
                          options);
    }

    CommandRun score(const QByteArrayList& lines, const QStringList& options = {}) const {
        const QString input = writeScratchFile("steps_new.csv", newHeader_ + lines.join());
        return runCommand(QStringList{"score", project_, input, "--out", scored_, "--json"} + options);
    }

    Table scored() const { return readTable(scored_).table; }

    static QString roleIn(const CommandRun& run, const QString& column) {
        return run.json()["columns"][column]["role"].toString();
    }

private Q_SLOTS:
    void initTestCase() {
        std::mt19937 random(5);
        QByteArray claims = newHeader_.chopped(1) + ",paid,fraud\n";
        QByteArray verdicts = "claim_id,verdict\n";
        for (int claim = 0; claim < claimCount; ++claim) {
            const auto amount = 100 + random() % 900;
            const bool isFraud = random() % 2000 < amount;
            const QString line = QString("C%1,P%2,%3,%4,%5")
                                     .arg(claim)
                                     .arg(random() % policyCount)
                                     .arg(claim / 3)
                                     .arg(amount)
                                     .arg(claim % 3 ? "theft" : "fire");
            newLines_ << line.toUtf8() + '\n';
            claims +=
                QString("%1,%2,%3\n").arg(line).arg(random() % 500).arg(isFraud ? "yes" : "no").toUtf8();
            verdicts += QString("C%1,%2\n").arg(claim).arg(random() % 3 ? "no" : "yes").toUtf8();
        }
        claims_ = writeScratchFile("steps_claims.csv", claims);
        verdicts_ = writeScratchFile("steps_verdicts.csv", verdicts);
        policies_ = policiesFile("policies.csv", 0);
    }

    void scoringTheStudysOwnClaimsGivesItsOwnScores() {
        const CommandRun trained =
            train({"--where", "AND(amount > 200, paid > 10)", "--derive", "ratio=amount / premium",
                   "--derive", "before=EARLIER_COUNT(policy_id, day)", "--replace", "kind=UPPER(kind)",
                   "--join", policies_, "--on", "policy_id", "--derive", "share=paid / amount"});
        QVERIFY2(trained.status == 0, qPrintable(trained.err));
        const Study study = loadProject(project_);
        const StudyPlan& plan = *study.results.plan;
        const ScoredClaims& assessed = study.results.models[0]->assessed;
        for (const qsizetype first : {0, 400}) {
            const CommandRun run = score(newLines_.mid(first));
            QVERIFY2(run.status == 0, qPrintable(run.err));
            const Table table = scored();
            QCOMPARE(table.rowCount(), static_cast<std::size_t>(claimCount - first));
            for (std::size_t claim = 0; claim < assessed.size(); ++claim)
                if (const RowIndex row = plan.shaping.originOf(assessed.rows()[claim]); row >= first)
                    COMPARE_NEAR(table.column("probability").numbers()[row - first],
                                 assessed.scores().row(claim)[1], 1e-9);
            for (std::size_t row = 0; row < table.rowCount(); ++row) {
                const bool isLeftOut = table.column("amount").numbers()[row] <= 200;
                QCOMPARE(table.column("decision").text(row) == "not scored", isLeftOut);
                QCOMPARE(table.column("probability").isMissing(row), isLeftOut);
            }
            VERIFY_CONTAINS(run.out, "paid > 10 was not applied");
        }
    }

    void theStudysClaimsAndTheFilesOwnCountAsEarlier() {
        const auto inStudy =
            std::ranges::count_if(newLines_, [](const QByteArray& line) { return line.contains(",P7,"); });
        const QString count = "EARLIER_COUNT(policy_id, day)";
        QCOMPARE(train({"--where", QString("OR(day < 900, %1 = %2)").arg(count).arg(inStudy + 1)}).status, 0);
        QCOMPARE(score({"N1,P7,1002,500,fire\n", "N2,P7,1001,500,fire\n", "N3,P7,1000,500,fire\n"})
                     .json()["not_scored"]
                     .toInt(),
                 2);
        QVERIFY(!scored().column("probability").isMissing(1));
        QCOMPARE(score({"N1,P7,1002,500,fire\n"}).json()["not_scored"].toInt(), 1);
    }

    void aNewerTableIsJoinedAndAStaleOneRefused() {
        QCOMPARE(train({"--join", verdicts_, "--join", policies_, "--exclude", "fraud"}, "verdict").status,
                 0);
        QByteArrayList lines;
        for (int claim = 0; claim < 10; ++claim)
            lines << QString("N%1,P10%1,900,500,fire\n").arg(claim).toUtf8();
        VERIFY_CONTAINS(score(lines).err, "no match in policies.csv");
        const QString newer = policiesFile("newer.csv", 100);
        VERIFY_CONTAINS(score(lines, {"--join", newer}).out, "10 rows match");
        VERIFY_CONTAINS(score(lines, {"--join", verdicts_, "--join", newer}).out, "10 rows match");
        VERIFY_CONTAINS(score(lines, {"--join", verdicts_}).err, "policy_id");
        VERIFY_CONTAINS(runCommand({"score", project_, claims_, "--out", policies_}).err, "is being read");
    }

    void noPredictorReadsTheOutcomeOrWhatComesAfterwards() {
        const QStringList steps{"--derive", "frauds=EARLIER_SUM(policy_id, day, fraud = \"yes\")",
                                "--derive", "half=paid / 2",
                                "--derive", "later=half + amount",
                                "--derive", "root=SQRT(amount)"};
        const CommandRun run = train(steps);
        for (const char* name : {"frauds", "half", "later"})
            QCOMPARE(roleIn(run, name), roleIn(run, "paid"));
        QCOMPARE(roleIn(run, "root"), "predictor");
        VERIFY_CONTAINS(train(steps + QStringList{"--role", "frauds=predictor"}).err, "which is the outcome");

        const CommandRun counted = train({"--steps-as-typed", "--where", "paid > 100", "--derive",
                                          "before=EARLIER_COUNT(policy_id, day)"});
        QCOMPARE(roleIn(counted, "before"), roleIn(run, "paid"));
    }

    void whatAnOutcomeIsMadeFromIsNoPredictorNorAskedOfNewClaims() {
        const CommandRun run = train(
            {"--derive", "bad=AND(fraud = \"yes\", amount > 150)", "--derive", "root=SQRT(amount)"}, "bad");
        for (const char* name : {"fraud", "amount", "root"})
            QCOMPARE(roleIn(run, name), roleIn(run, "paid"));
        const QString bare = writeScratchFile("steps_bare.csv", "kind,policy_id\nfire,P1\n");
        QCOMPARE(runCommand({"score", project_, bare, "--out", scored_}).status, 0);
    }

    void aProjectHoldsItsTablesAndItsStepsRepeat() {
        const QString more = writeScratchFile(
            "steps_more.csv", "fraud,claim_id,policy_id,day,amount,kind,paid\nY,X1,P1,5,300,Fire,0\n");
        const QString joined = policiesFile("kept.csv", 0);
        const CommandRun run = train({"--steps-as-typed",
                                      "--append",
                                      more,
                                      "--drop",
                                      "amount < 150",
                                      "--join",
                                      joined,
                                      "--read-with",
                                      "separator=comma",
                                      "--on",
                                      "policy_id",
                                      "--summarise",
                                      "mean",
                                      "--take",
                                      "premium",
                                      "--take-as",
                                      "p, q=r",
                                      "--derive",
                                      "[a=b]=[p, q=r] * 2",
                                      "--drop-copies",
                                      "--ignoring",
                                      "claim_id"});
        QVERIFY2(run.status == 0, qPrintable(run.err));
        QCOMPARE(run.json()["steps"][0]["rows"].toInt(), claimCount + 1);
        const Study study = loadProject(project_);
        QCOMPARE(train(stepArguments(study.settings.steps)).status, 0);
        QVERIFY(loadProject(project_).settings == study.settings);

        policiesFile("kept.csv", 0, 1000);
        const Study fresh = refreshStudy(study, claims_, {}).study;
        QVERIFY(planStudy(fresh.data.table, fresh.settings)->table.column("a=b").numbers()[0] > 2000);
        QFile::remove(joined);
        QVERIFY(loadProject(project_).results.plan->table.column("a=b").numbers()[0] < 2000);
    }

    void theDateOptionsBecomeSteps() {
        const QStringList dates{"--derive", "loss=DATE(2024, 1, 1) + day", "--derive",
                                "told=loss + MOD(amount, 9)"};
        const CommandRun run =
            train(dates + QStringList{"--set", "prepare.dates=on", "--set", "prepare.date_gaps=loss..told"});
        QVERIFY2(run.status == 0, qPrintable(run.err));
        const Study study = loadProject(project_);
        QVERIFY(study.settings.values.changed().empty());
        const Table& table = study.results.plan->table;
        QCOMPARE(table.column("loss (weekday)").text(0), "1");
        QCOMPARE(table.column("days from loss to told").numbers()[0],
                 std::fmod(table.column("amount").numbers()[0], 9));
        QCOMPARE(roleIn(run, "told (month)"), "predictor");
        QCOMPARE(score(newLines_).status, 0);
    }

    void badStepsStopTheCommandAtTheirCause() {
        VERIFY_CONTAINS(train({"--derive", "x=amont * 2"}).err, R"(Did you mean "amount"?)");
        VERIFY_CONTAINS(train({"--derive", "amount=amount * 2"}).err, "--replace");
        VERIFY_CONTAINS(train({"--where", "amount < 0"}).err, "No rows");
        VERIFY_CONTAINS(train({"--where", "kind"}).err, "needs a condition");
        VERIFY_CONTAINS(train({"--on", "policy_id"}).err, "after a --join");
        VERIFY_CONTAINS(train({"--join", claims_, "--on", "policy_id"}).err, "--summarise");
        VERIFY_CONTAINS(train({"--append", policies_}).err, "policies.csv cannot be appended");
    }
};

CLAIMLENS_TEST(StepCommandsTest)
#include "step_commands_test.moc"
