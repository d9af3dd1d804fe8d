#include "app/cli/command_line.h"
#include "engine/models/learners.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/window_driver.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace claimlens;
using namespace claimlens::testing;

class TrainCommandTest : public QObject {
    Q_OBJECT

    struct Run {
        int status = 0;
        QString out;
        QString err;

        QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
    };

    static Run run(const QStringList& arguments) {
        Run result;
        QTextStream out(&result.out);
        QTextStream err(&result.err);
        result.status = runCommandLine(arguments, {out, err});
        return result;
    }

    static QStringList train(const QString& options) {
        return QStringList{"train",        sampleFile(1500), "--outcome", "fraud_found",
                           "--afterwards", "days_to_settle", "--set",     "forest.trees=30"} +
               options.split(' ', Qt::SkipEmptyParts);
    }

private Q_SLOTS:
    void trainGivesEveryPromisedKeyAndFiguresThatAddUp() {
        const Run result = run(train("--positive yes --cost-fp 150 --cost-fn 450 --json"));
        QCOMPARE(result.status, 0);
        const QJsonDocument json = result.json();
        QCOMPARE(json["rows"]["train"].toInt() + json["rows"]["validation"].toInt() +
                     json["rows"]["test"].toInt(),
                 1500);
        QStringList everyModel = modelsOtherThan({});
        everyModel.sort();
        QCOMPARE(json["models"].toObject().keys(), everyModel);
        for (const QString& name : json["models"].toObject().keys()) {
            const QJsonValue model = json["models"][name];
            const int claims = json["rows"]["validation"].toInt();
            QCOMPARE(model["threshold"].toDouble(), 0.25);
            QCOMPARE(model["tp"].toInt() + model["fp"].toInt() + model["fn"].toInt() + model["tn"].toInt(),
                     claims);
            QCOMPARE(model["cost_per_claim"].toDouble(),
                     (150 * model["fp"].toDouble() + 450 * model["fn"].toDouble()) / claims);
            QVERIFY(model["auc_interval"][0].toDouble() <= model["auc"].toDouble() &&
                    model["auc"].toDouble() <= model["auc_interval"][1].toDouble());
            QVERIFY(model["seconds"]["fit"].isDouble() && model["seconds"]["predict"].isDouble() &&
                    !model["precision"].isUndefined());
        }
        QVERIFY(json["models"]["logistic"]["coefficients"]["prior_claims"]["std_error"].toDouble() > 0);
        QVERIFY(json["test"].isUndefined());
        VERIFY_CONTAINS(result.err,
                        "\"amount_paid\" predicts the outcome unusually well by itself (AUC 1.000)");
    }

    void theTestSetShowsOnlyWhenAskedFor() {
        const QJsonDocument json = run(train("--models logistic --reveal-test --json")).json();
        const QJsonValue test = json["test"];
        QCOMPARE(test["tp"].toInt() + test["fp"].toInt() + test["fn"].toInt() + test["tn"].toInt(),
                 json["rows"]["test"].toInt());
        VERIFY_CONTAINS(run(train("--models logistic --reveal-test")).out, "test claims, Regression costs");
    }

    void moreClassesGetAMatrixAndAnAucEach() {
        const QStringList arguments{"train", sampleFile(1500),  "--outcome", "injury",
                                    "--set", "forest.trees=20", "--losses",  "0|1|1;9|0|9;1|1|0"};
        const QJsonDocument json = run(arguments + QStringList("--json")).json();
        QCOMPARE(json["models"].toObject().size(), std::ssize(learners()));
        QCOMPARE(json["models"]["forest"]["confusion"].toArray().size(), 3);
        QVERIFY(json["models"]["knn"]["classes"]["Whiplash"]["auc"].isDouble() &&
                json["models"]["tree"]["tp"].isNull());
        VERIFY_CONTAINS(run(arguments).out, "Actual \\ Predicted");
    }

    void evaluateJudgesEveryRowAndFlagsAScoreOnTheThreshold() {
        const QString path = writeScratchFile(
            "scores.csv", "y,vendor,points\n1,0.14285714285714285,700\n0,0.1,200\n1,0.9,100\n0,0.5,50\n");
        const Run result = run({"evaluate", path, "--outcome", "y", "--positive", "1", "--score", "vendor",
                                "--score", "points", "--json"});
        const QJsonValue vendor = result.json()["models"]["vendor"];
        QCOMPARE(result.json()["rows"]["validation"].toInt(), 4);
        QCOMPARE(QList<int>({vendor["tp"].toInt(), vendor["fp"].toInt(), vendor["fn"].toInt()}),
                 QList<int>({2, 1, 0}));
        VERIFY_CONTAINS(vendor["summary"].toString(), "taken as probabilities");
        QCOMPARE(result.json()["models"]["points"]["auc"].toDouble(), 0.75);
        QVERIFY(result.json()["models"]["points"]["threshold"].isNull() &&
                result.json()["models"]["points"]["tp"].isNull());
    }

    void chartsAndTheReviewListAreWritten() {
        const QStringList exports{
            "--export-roc",    scratchPath("roc.png"),   "--export-roc",      scratchPath("roc.csv"),
            "--export-cost",   scratchPath("cost.pdf"),  "--export-matrices", scratchPath("matrices.svg"),
            "--export-claims", scratchPath("claims.csv")};
        const Run result =
            run(train("--models logistic --capacity 7 --chart-size 12.7x7.62 --dpi 200 --json") + exports);
        QCOMPARE(result.status, 0);
        QCOMPARE(QImage(scratchPath("roc.png")).size(), QSize(1000, 600));
        QVERIFY(
            fileContents(scratchPath("roc.csv"))
                .startsWith("model,threshold,false_positive_rate,true_positive_rate\nlogistic,inf,0,0\n"));
        QVERIFY(fileContents(scratchPath("roc.csv")).endsWith(",1,1\n"));
        QVERIFY(fileContents(scratchPath("cost.pdf")).startsWith("%PDF"));
        VERIFY_CONTAINS(fileContents(scratchPath("matrices.svg")), ">false alarm<");
        QCOMPARE(fileContents(scratchPath("claims.csv")).count('\n'), 1 + 7);
    }

    void noOutputReplacesAProject() {
        const QString project = scratchPath("safe.claimlens");
        QCOMPARE(run(train("--models logistic --save " + project)).status, 0);
        const QByteArray saved = fileContents(project);
        VERIFY_CONTAINS(run(train("--export-claims " + project)).err, "is a project");
        VERIFY_CONTAINS(run({"sample", "--out", project}).err, "is a project");
        QCOMPARE(fileContents(project), saved);
    }

    void aSplitSettingThatDoesNothingIsPointedOut() {
        VERIFY_CONTAINS(run(train("--models logistic --set split.column=region")).err,
                        "split.column has no effect under split.method=auto");
    }

    void badInputGetsItsCauseAndItsExitStatus_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        const auto trainOn = [](const QString& name, const QByteArray& contents) {
            return QStringList{"train", writeScratchFile(name, contents), "--outcome", "y", "--positive",
                               "1"};
        };
        QTest::newRow("no rows") << trainOn("empty.csv", "x,y\n") << 1 << "no rows";
        QTest::newRow("one class") << trainOn("one.csv", "x,y\n1,1\n2,1\n") << 1 << "only one class";
        QTest::newRow("unclosed quote") << trainOn("quote.csv", "x,y\n1,0\n\"2,1\n3,0\n") << 1 << "quote";
        QTest::newRow("missing column") << train("--exclude nowhere") << 1 << "no column named \"nowhere\"";
        QTest::newRow("k too large") << train("--models knn --set knn.k=901") << 1 << "901";
        QTest::newRow("negative cost") << train("--cost-fp -5") << 2 << "cannot be negative";
        QTest::newRow("cost with gaps") << train("--cost-fn 2*credit_score") << 1 << "has gaps";
        QTest::newRow("unwritable") << train("--export-roc " + scratchPath("none/roc.png")) << 1
                                    << "Cannot write";
        QTest::newRow("overwrites input")
            << train("--export-roc " + sampleFile(1500)) << 2 << "is being read";
        QTest::newRow("one file for two outputs")
            << train("--save " + scratchPath("both") + " --export-claims " + scratchPath("./both")) << 2
            << "two outputs";
        QTest::newRow("second file under another split")
            << train("--set split.method=order --test-file " + sampleFile(1500)) << 2 << "would mix its rows";
        QTest::newRow("nothing to reveal")
            << train("--set split.test=0 --reveal-test") << 1 << "needs test rows";
        QTest::newRow("breakdown with no threshold")
            << QStringList{"evaluate", sampleFile(1500), "--outcome",   "fraud_found",
                           "--score",  "claimed_amount", "--breakdown", "region"}
            << 1 << "has no threshold";
        QTest::newRow("unknown setting") << train("--set forest.size=3") << 2 << "no setting \"forest.size\"";
        QTest::newRow("unknown model") << train("--models svm") << 2 << "no model named \"svm\"";
        QTest::newRow("model that is not trained")
            << train("--models tree --model knn") << 2 << "It has tree";
        QTest::newRow("outcome as predictor") << train("--predictors fraud_found") << 2 << "is the outcome";
        QTest::newRow("no outcome") << QStringList{"train", sampleFile(1500)} << 2 << "--outcome";
        QTest::newRow("unknown command") << QStringList{"trian", "x.csv"} << 2 << "no command \"trian\"";
    }

    void badInputGetsItsCauseAndItsExitStatus() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const Run result = run(arguments);
        VERIFY_CONTAINS(result.err, cause);
        QTEST(result.status, "status");
        QCOMPARE(result.out, "");
    }
};

CLAIMLENS_TEST(TrainCommandTest)
#include "train_command_test.moc"
