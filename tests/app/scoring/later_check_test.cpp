#include "engine/core/random.h"
#include "engine/project/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/command_run.h"
#include "tests/support/window/window_driver.h"
#include "widgets/tables/figure_view.h"

#include <QJsonArray>
#include <QJsonObject>

using namespace claimlens;
using namespace claimlens::testing;

class LaterCheckTest : public QObject {
    Q_OBJECT

    /// Synthetic claims over two months, whose log-odds are `level` + `slope` × risk.
    struct World {
        std::uint64_t seed = 2;
        double slope = 1.5;
        double level = -2;
        double ageShift = 0;
        /// In place of the outcome of a claim of low risk.
        std::optional<QString> unreviewed{};
        int rows = 1500;
    };

    static QString fileOf(const World& world) {
        Random random(world.seed);
        QString text = "day,risk,age,y\n";
        for (int row = 0; row < world.rows; ++row) {
            const double risk = random.normal();
            const QString outcome =
                random.uniform() < 1 / (1 + std::exp(-world.level - world.slope * risk)) ? "Yes" : "No";
            text += QString("2024-0%1-1%2,%3,%4,%5\n")
                        .arg(1 + row % 2)
                        .arg(row % 10)
                        .arg(risk, 0, 'f', 4)
                        .arg(40 + world.ageShift + 10 * random.normal(), 0, 'f', 1)
                        .arg(risk < 0.4 ? world.unreviewed.value_or(outcome) : outcome);
        }
        return writeScratchFile(QString("later%1.csv").arg(world.seed), text.toUtf8());
    }

    QJsonValue checked(const World& world) const {
        return runCommand({"check", project_, fileOf(world), "--json"}).json()["models"]["logistic"];
    }

    QString project_ = scratchPath("checked.claimlens");

private Q_SLOTS:
    void initTestCase() {
        QCOMPARE(runCommand({"train", fileOf({.seed = 1, .rows = 4000}), "--outcome", "y", "--models",
                             "logistic", "--save", project_})
                     .status,
                 0);
    }

    void modelsCheckedTogetherComeOutAsEachAlone() {
        const QString project = scratchPath("several.claimlens");
        QCOMPARE(runCommand({"train", fileOf({.seed = 1}), "--outcome", "y", "--models", "tree,logistic",
                             "--score", "age", "--capacity", "10%", "--save", project})
                     .status,
                 0);
        const CommandRun together = runCommand({"check", project, fileOf({}), "--json"});
        const QJsonObject models = together.json()["models"].toObject();
        QCOMPARE(models.size(), 3);
        for (const QString& name : models.keys())
            QCOMPARE(
                models[name],
                runCommand({"check", project, fileOf({}), "--json", "--model", name}).json()["models"][name]);

        QVERIFY(!together.err.contains("changed after training"));
        Study stale = loadProject(project);
        stale.settings.values.set(seedSetting, "9");
        saveProject(project, stale);
        VERIFY_CONTAINS(runCommand({"check", project, fileOf({})}).err, "changed after training");
    }

    void theStudysOwnClaimsAreLeftOut() {
        const QByteArray own = fileContents(fileOf({.seed = 1, .rows = 200}));
        const QByteArray later = fileContents(fileOf({}));
        const QString running = writeScratchFile("running.csv", own + later.sliced(later.indexOf('\n') + 1));
        const QJsonValue model =
            runCommand({"check", project_, running, "--json"}).json()["models"]["logistic"];
        QCOMPARE(model["already_in_study"].toInt(), 200);
        QCOMPARE(checked({})["already_in_study"].toInt(-1), 0);
        QCOMPARE(model["auc"], checked({})["auc"]);
        VERIFY_CONTAINS(runCommand({"check", project_, running}).out,
                        "Already in the study, and so left out: 200 claims");
        VERIFY_CONTAINS(runCommand({"check", project_, writeScratchFile("own.csv", own)}).err,
                        "is already in the study");
    }

    void claimsThatMatchByChanceAreAllChecked() {
        const auto coarseFile = [](std::uint64_t seed) {
            Random random(seed);
            QString text = "a,b,y\n";
            for (int row = 0; row < 600; ++row) {
                const auto a = random.below(60);
                const auto b = random.below(60);
                text += QString("%1,%2,%3\n").arg(a).arg(b).arg(random.below(120) < a ? "Yes" : "No");
            }
            return writeScratchFile(QString("coarse%1.csv").arg(seed), text.toUtf8());
        };
        const QString project = scratchPath("coarse.claimlens");
        QCOMPARE(
            runCommand({"train", coarseFile(1), "--outcome", "y", "--models", "logistic", "--save", project})
                .status,
            0);
        QCOMPARE(runCommand({"check", project, coarseFile(2), "--json"}).json()["rows"].toInt(), 600);
    }

    void everyRowIsJudgedAsScoringDecidesIt() {
        const QJsonValue model = checked({});
        std::map<QString, int> cells;
        std::array<std::vector<double>, 2> scores;
        for (const QString& line : runCommand({"score", project_, fileOf({}), "--out", "-"})
                                       .out.split('\n', Qt::SkipEmptyParts)
                                       .mid(1)) {
            const QStringList row = line.trimmed().split(',');
            ++cells[row[3] + row[5]];
            scores[row[3] == "Yes" ? 1 : 0].push_back(row[4].toDouble());
        }
        double wins = 0;
        for (const double positive : scores[1])
            for (const double negative : scores[0])
                wins += positive > negative ? 1 : positive == negative ? 0.5 : 0;
        COMPARE_NEAR(model["auc"].toDouble(), wins / static_cast<double>(scores[0].size() * scores[1].size()),
                     1e-12);
        QCOMPARE(model["tp"].toInt(), cells["Yesreview"]);
        QCOMPARE(model["cost"].toInt(), 200 * cells["Noreview"] + 1200 * cells["Yespass"]);
        QCOMPARE(model["months"]["2024-01"]["rows"].toInt(), 750);
        QCOMPARE(model["months"]["2024-01"]["cost"].toInt() + model["months"]["2024-02"]["cost"].toInt(),
                 model["cost"].toInt());
        QCOMPARE(model["promised"]["rows"].toInt(), 800);
    }

    void retrainingIsAdvisedOnlyWhereTheModelHasSlipped() {
        for (std::uint64_t seed = 2; seed < 8; ++seed)
            VERIFY_CONTAINS(checked({seed})["verdict"].toString(), "No need to retrain Regression:");
        VERIFY_CONTAINS(checked({.slope = 0.3})["verdict"].toString(), "ranks claims worse");
        VERIFY_CONTAINS(checked({.level = -0.8})["verdict"].toString(), "probabilities no longer hold");
        QCOMPARE(checked({.ageShift = 9})["drifted"].toArray(), QJsonArray{"age"});
        VERIFY_CONTAINS(checked({.rows = 20})["verdict"].toString(), "Too few");
    }

    void outcomesOfReviewedClaimsAloneAreNoticed() {
        for (const char* unreviewed : {"", "unknown", "No"})
            QVERIFY2(checked({.unreviewed = unreviewed})["only_reviewed_known"].toBool(), unreviewed);
    }

    void theWindowChecksALaterFile() {
        WindowDriver ui;
        ui.open(project_);
        ui.press("Ctrl+Shift+A");
        ui.answerFilePrompt(fileOf({.slope = 0.3}));
        QTRY_VERIFY(ui.text("Advice").startsWith("Retrain Regression"));
        QCOMPARE(static_cast<FigureView*>(ui.find("Promised and found"))->table().rows.size(), 4U);
    }

    void aScoredFileIsJudgedWholeAndItsOwnColumnsPredictNothing() {
        const QString scored = scratchPath("scored later.csv");
        QCOMPARE(runCommand({"score", project_, fileOf({}), "--out", scored}).status, 0);
        WindowDriver ui;
        ui.open(scored);
        QCOMPARE(ui.study().plan()->columnsWith(Role::Predictor), (QStringList{"risk", "age"}));
        ui.study().editSettings([](StudySettings& settings) {
            settings.roles["probability"] = Role::Score;
            settings.skippedModels = modelsOtherThan({});
        });
        ui.train();
        QCOMPARE(ui.study().results().rows().size(), 1500U);
    }
};

CLAIMLENS_TEST(LaterCheckTest)
#include "later_check_test.moc"
