#include "engine/export/model_file.h"
#include "engine/project/envelope.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/command_run.h"
#include "tests/support/window/window_driver.h"

#include <QFileInfo>

#include <cstdio>

using namespace claimlens;
using namespace claimlens::testing;

class ModelExportTest : public QObject {
    Q_OBJECT

    QString claims_;
    QString project_ = scratchPath("exported.claimlens");
    QString modelFile_ = scratchPath("exported.claimmodel");

    CommandRun train(const QStringList& options) const {
        return runCommand(
            QStringList{"train", claims_, "--outcome", "y", "--set", "forest.trees=10", "--save", project_} +
            options);
    }
    CommandRun exportModel(const QString& model) const {
        return runCommand({"export", project_, "--model", model, "--out", modelFile_});
    }
    CommandRun exportSql(const QString& model) const {
        return runCommand({"export", project_, "--model", model, "--out", scratchPath("exported.sql"),
                           "--dialect", "sqlite", "--table", "t"});
    }

private Q_SLOTS:
    void initTestCase() {
        QString text = "claim_id,amount,shop,day,y\n";
        for (int row = 0; row < 400; ++row)
            text += QString("Z%1,%2,%3,%4,%5\n")
                        .arg(7000 + row)
                        .arg(100 + row * 37 % 900)
                        .arg(row % 40 == 0 ? QString("Rarename%1").arg(row) : QString("Shop %1").arg(row % 3))
                        .arg(row * 11 % 365)
                        .arg(row * 37 % 900 + row * 53 % 700 > 1000 ? "Yes" : "No");
        claims_ = writeScratchFile("exported.csv", text.toUtf8());
    }

    void aModelFileScoresAsItsProjectDoesAndHoldsNoClaim() {
        QCOMPARE(train({"--derive", "half=amount / 2 + day", "--where", "amount > 120", "--cost-fn",
                        "90% of amount"})
                     .status,
                 0);
        for (const char* model : {"tree", "forest", "logistic"}) {
            QCOMPARE(exportModel(model).status, 0);
            const CommandRun scored = runCommand({"score", modelFile_, claims_, "--out", "-"});
            QCOMPARE(scored.out.count('\n'), 401);
            QCOMPARE(scored.out,
                     runCommand({"score", project_, claims_, "--model", model, "--out", "-"}).out);
            const QByteArray contents = openEnvelope(fileContents(modelFile_), {}, modelSignature).toLower();
            QVERIFY(contents.contains("shop 1") && !contents.contains("rarename") &&
                    !contents.contains("z70"));
        }
    }

    void aColumnThatOnlyAStepReadsKeepsNoRareLevel() {
        QCOMPARE(train({"--models", "tree,knn", "--exclude", "shop", "--derive",
                        R"(first=IF(shop = "Shop 1", amount, 0))"})
                     .status,
                 0);
        QCOMPARE(exportModel("tree").status, 0);
        const QByteArray contents = openEnvelope(fileContents(modelFile_), {}, modelSignature).toLower();
        QVERIFY(contents.contains("shop 2") && !contents.contains("rarename"));
        const CommandRun scored = runCommand({"score", modelFile_, claims_, "--out", "-"});
        QCOMPARE(scored.status, 0);
        QCOMPARE(scored.out, runCommand({"score", project_, claims_, "--model", "tree", "--out", "-"}).out);
    }

    void claimsComeFromStandardInput() {
        QVERIFY(std::freopen(qPrintable(claims_), "r", stdin));
        QCOMPARE(runCommand({"score", modelFile_, "-", "--out", "-"}).out,
                 runCommand({"score", modelFile_, claims_, "--out", "-"}).out);
    }

    void aDamagedOrNewerModelFileIsRefused() {
        QByteArray bytes = fileContents(modelFile_);
        VERIFY_CONTAINS(
            errorFrom([&] { loadModelFile(writeScratchFile("short.claimmodel", bytes.chopped(5))); }),
            "cut short");
        bytes[modelSignature.size()] = 99;
        VERIFY_CONTAINS(errorFrom([&] { loadModelFile(writeScratchFile("newer.claimmodel", bytes)); }),
                        "newer");
    }

    void whatNeedsTheClaimsIsRefusedByName() {
        VERIFY_CONTAINS(exportModel("knn").err, "Neighbours holds the training claims");
        VERIFY_CONTAINS(exportSql("knn").err, "Neighbours searches");
        QCOMPARE(train({"--models", "logistic", "--derive", "before=EARLIER_COUNT(shop, day)"}).status, 0);
        VERIFY_CONTAINS(exportModel("logistic").err, "history");
        VERIFY_CONTAINS(exportSql("logistic").err, "\"before\" looks back");
        QCOMPARE(
            train({"--models", "forest", "--set", "forest.trees=900", "--set", "forest.min_leaf=1"}).status,
            0);
        VERIFY_CONTAINS(exportSql("forest").err, "SQL can take 6,000");
    }

    void aReviewListShowsNoHistoryOfSealedOutcomes() {
        const QString list = scratchPath("with history.csv");
        QCOMPARE(train({"--models", "logistic", "--derive", "before=EARLIER_COUNT(shop, day)", "--derive",
                        R"(frauds=EARLIER_SUM(shop, day, IF(y = "Yes", 1, 0)))", "--export-validation", list})
                     .status,
                 0);
        const QByteArray header = fileContents(list).split('\n').front();
        QVERIFY(header.contains("before") && !header.contains("frauds"));
    }

    void aJoinedTableIsAskedForAgain() {
        const QString shops = writeScratchFile("shops.csv", "shop,staff\nShop 0,4\nShop 1,9\nShop 2,31\n");
        QCOMPARE(train({"--models", "logistic", "--join", shops, "--on", "shop"}).status, 0);
        QCOMPARE(exportModel("logistic").status, 0);
        VERIFY_CONTAINS(runCommand({"score", modelFile_, claims_, "--out", "-"}).err, "shops.csv");
        QCOMPARE(runCommand({"score", modelFile_, claims_, "--join", shops, "--out", "-"}).out,
                 runCommand({"score", project_, claims_, "--out", "-"}).out);
    }

    void theWindowExportsSql() {
        WindowDriver ui;
        ui.open(project_);
        ui.press("Ctrl+Shift+E");
        ui.choose("Exported form", "SQL for DuckDB");
        ui.type("Table", "open claims");
        const QString path = scratchPath("from window.sql");
        ui.answerFilePrompt(path);
        QTRY_VERIFY(QFileInfo::exists(path));
        VERIFY_CONTAINS(QString::fromUtf8(fileContents(path)), "FROM \"open claims\" AS t");
    }

    void aJoinedTableKeepsNoRareLevel() {
        QString text = "day,owner,branch\n";
        for (int day = 0; day < 365; ++day)
            text +=
                QString("%1,%2,%3\n")
                    .arg(day)
                    .arg(day % 30 == 0 ? QString("Rareowner%1").arg(day) : QString("Firm %1").arg(day % 2))
                    .arg(day % 50 == 0 ? QString("Rarebranch%1").arg(day)
                                       : QString("Branch %1").arg(day % 3));
        const QString days = writeScratchFile("days.csv", text.toUtf8());
        // The owner is a predictor, and the branch reaches the model only through a formula.
        QCOMPARE(train({"--models", "tree", "--join", days, "--on", "day", "--exclude", "branch", "--derive",
                        R"(first=IF(branch = "Branch 1", amount, 0))", "--derive", "outlet=shop"})
                     .status,
                 0);
        QCOMPARE(exportModel("tree").status, 0);
        const QByteArray contents = openEnvelope(fileContents(modelFile_), {}, modelSignature).toLower();
        QVERIFY(contents.contains("firm 1") && contents.contains("branch 2"));
        QVERIFY(!contents.contains("rareowner"));
        QVERIFY(!contents.contains("rarebranch"));
        QVERIFY(!contents.contains("rarename"));
        const CommandRun scored = runCommand({"score", modelFile_, claims_, "--join", days, "--out", "-"});
        QCOMPARE(scored.status, 0);
        QCOMPARE(scored.out, runCommand({"score", project_, claims_, "--out", "-"}).out);
    }

    void aFileOfTheWrongKindIsNamedForWhatItIs() {
        QCOMPARE(train({"--models", "tree"}).status, 0);
        QCOMPARE(exportModel("tree").status, 0);
        VERIFY_CONTAINS(runCommand({"check", modelFile_, claims_}).err,
                        "is a model file, which holds no results");
        VERIFY_CONTAINS(runCommand({"score", claims_, project_, "--out", "-"}).err,
                        "is a project, but FILE must be a table");
        VERIFY_CONTAINS(runCommand({"inspect", modelFile_}).err, "is a model file, but FILE must be a table");
    }
};

CLAIMLENS_TEST(ModelExportTest)
#include "model_export_test.moc"
