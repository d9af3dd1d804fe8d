#include "app/cli/command_line.h"
#include "app/cli/train_line.h"
#include "engine/present/verdict.h"
#include "engine/project/project_file.h"
#include "engine/table/csv_writer.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/trained_studies.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>

using namespace claimlens;
using namespace claimlens::testing;

class HandOverTest : public QObject {
    Q_OBJECT

    static int run(const QStringList& arguments, QString* output = nullptr) {
        QString text;
        QTextStream stream(&text);
        const int status = runCommandLine(arguments, {stream, stream});
        if (output)
            *output = text;
        return status;
    }

    /// Runs the line in a real shell, in which claimlens prints its arguments, and then runs those.
    static void checkLineGivesTheSameStudy(const Study& study) {
        const QString shell = QStandardPaths::findExecutable("sh");
        if (shell.isEmpty())
            QSKIP("There is no POSIX shell.");
        QDir::setCurrent(scratchPath(""));
        QProcess process;
        process.start(shell, {"-c", R"(claimlens() { printf '%s\001' "$@"; printf '\002'; }; )" +
                                        trainLineOf(study) + " --save again.claimlens"});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.readAllStandardError(), "");
        for (const QString& call :
             QString::fromUtf8(process.readAllStandardOutput()).split('\2', Qt::SkipEmptyParts)) {
            QString output;
            QVERIFY2(run(call.chopped(1).split('\1'), &output) == 0, qPrintable(output));
        }
        QVERIFY(!QFile::exists("ran"));
        const Study again = loadProject("again.claimlens");
        QVERIFY(again.settings == study.settings);
        QVERIFY(again.decision == study.decision);
        QCOMPARE(again.results.models.size(), study.results.models.size());
        for (std::size_t model = 0; model < study.results.models.size(); ++model)
            QVERIFY(again.results.models[model]->assessed.scores() ==
                    study.results.models[model]->assessed.scores());
    }

    static QString hostileFile(const QString& name, int rows) {
        QString text = "ref;$(touch ran);it's `touch ran`, a=b;-x*;<script>x</script>;=out!\n";
        for (int row = 0; row < rows; ++row)
            text += QString("secret%1;%2,5;0%3;%4;%5;%6\n")
                        .arg(row)
                        .arg(row * 7 % 31)
                        .arg(row % 4)
                        .arg(row % 5 + 1)
                        .arg(row % 3 == 0 ? "<img src=x>" : "a & b",
                             row * 7 % 31 + row % 11 > 24 ? "<i>'y'" : "n");
        return writeScratchFile(name, text.toUtf8());
    }

    static void useHostileFile(Study& study) {
        ImportOptions options;
        options.decimalMark = DecimalMark::Comma;
        options.columns["it's `touch ran`, a=b"].type = ColumnType::Number;
        study.data = StudyData::read(hostileFile("a $b 'c'.csv", 200), options);
        study.settings.outcome = {"=out!", OutcomeDefinition::Kind::Values, {"<i>'y'"}};
        study.settings.roles = {{"$(touch ran)", Role::Predictor}, {"ref", Role::Identifier}};
        study.settings.types = {{"it's `touch ran`, a=b", ColumnType::Category}};
        study.decision.losses.missedClaim() = {1.0 / 3, 70.1, "-x*"};
    }

private Q_SLOTS:
    void theCopiedLineSurvivesAShellWithHostileNames() {
        checkLineGivesTheSameStudy(trainedStudy([](Study& study) {
            useHostileFile(study);
            study.decision.losses.at(1, 1) = {-30};
            study.decision.origin = ThresholdOrigin::Hand;
            study.decision.handThreshold = 1.0 / 7;
            study.decision.capacity = Capacity{12.5, true};
        }));
    }

    void theCopiedLineKeepsASecondFile() {
        checkLineGivesTheSameStudy(trainedStudy([&](Study& study) {
            useHostileFile(study);
            study.data = study.data.withSecondFile(hostileFile("second.csv", 90), SecondFileUse::Validation);
            study.setSettings(study.settings);
            study.settings.outcome = {"=out!", OutcomeDefinition::Kind::Classes};
            study.decision.origin = ThresholdOrigin::Target;
        }));
    }

    void theCopiedLineNamesAnyCostColumnInAMatrix() {
        const QString name = R"(net|gross; a\|b\)";
        QString text = name + ",grade\n";
        for (int row = 0; row < 90; ++row)
            text += QString("%1,%2\n").arg(row * 7 % 31).arg(QChar('a' + row % 3));
        ImportOptions options;
        options.separator = ',';
        checkLineGivesTheSameStudy(trainedStudy([&](Study& study) {
            study = {StudyData::read(writeScratchFile("marks.csv", text.toUtf8()), options)};
            study.settings = {.outcome = {"grade", OutcomeDefinition::Kind::Classes},
                              .skippedModels = modelsOtherThan({"logistic"})};
            study.decision = {LossMatrix(3)};
            study.decision.losses.at(2, 0) = study.decision.losses.at(1, 2) = {5, 0.5, name};
        }));
    }

    void theCopiedLineKeepsTheCostsOfTwoUntrainedClasses() {
        Study study = Study::sample();
        study.settings.outcome = {"lawyer", OutcomeDefinition::Kind::Classes};
        study.decision.losses = LossMatrix::ofErrors(7, 90);
        VERIFY_CONTAINS(trainLineOf(study), "--cost-fp 7 --cost-fn 90");
    }

    void theCopiedLineWritesTheSampleFirst() {
        checkLineGivesTheSameStudy(trainedStudy([](Study& study) {
            study = Study::sample();
            useThreeClasses(study);
            study.settings.skippedModels = modelsOtherThan({"logistic"});
            study.decision = {LossMatrix(3)};
            study.decision.losses.at(2, 0) = {5, 0.001, "claimed_amount"};
        }));
    }

    void theReportHoldsTheVerdictAsTextAndNoSingleClaimUnlessAsked() {
        const Study study = trainedStudy(useHostileFile);
        const QString project = scratchPath("hostile.claimlens");
        const QString page = scratchPath("report.html");
        saveProject(project, study);
        QCOMPARE(run({"report", project, "--out", page}), 0);
        const QString html = QString::fromUtf8(fileContents(page));
        const Comparison comparison(study.results, study.decision);
        QVERIFY(html.contains(verdictOf(comparison).chopped(1).toHtmlEscaped()));
        for (const char* part : {"&lt;script&gt;x", "<svg", "still sealed", "The seed is 1", "own costs"})
            QVERIFY2(html.contains(part), part);
        for (const char* part : {"<script", "<img", "<i>", "secret", "<image"})
            QVERIFY2(!html.contains(part), part);
        QCOMPARE(run({"report", project, "--out", page, "--with-claims"}), 0);
        QVERIFY(fileContents(page).contains("secret") && !fileContents(page).contains("<img"));
    }

    void thePdfHasPagesOfVectorsForAnyNumberOfClasses() {
        for (const Study& study : {trainedStudy(useHostileFile), trainedStudy(useThreeClasses)}) {
            saveProject(scratchPath("some.claimlens"), study);
            QCOMPARE(run({"report", scratchPath("some.claimlens"), "--out", scratchPath("report.pdf"),
                          "--with-claims"}),
                     0);
            const QByteArray pdf = fileContents(scratchPath("report.pdf"));
            QVERIFY(pdf.startsWith("%PDF") && pdf.count("/Type /Page\n") >= 4 &&
                    !pdf.contains("/Subtype /Image"));
        }
    }

    void noOutputReplacesAnInput() {
        const Study study = trainedStudy(useHostileFile);
        const QString project = scratchPath("guarded.claimlens");
        const QString claims = hostileFile("new.csv", 5);
        saveProject(project, study);
        for (const QString& path : {project, claims, study.data.source.path}) {
            const QByteArray before = fileContents(path);
            QCOMPARE(run({"score", project, claims, "--out", path}), 2);
            QCOMPARE(fileContents(path), before);
        }
        QCOMPARE(run({"train", claims, "--outcome", "=out!", "--save", claims}), 2);
        QCOMPARE(run({"score", project, claims, "--model", "oracle", "--out", scratchPath("scores.csv")}), 2);
        QCOMPARE(run({"score", claims, claims, "--out", scratchPath("scores.csv")}), 1);
        QCOMPARE(run({"report", project, "--out", scratchPath("report.doc")}), 2);
        QString receipt;
        QCOMPARE(
            run({"score", project, claims, "--model", "knn", "--out", scratchPath("scores.csv")}, &receipt),
            0);
        VERIFY_CONTAINS(receipt, "scored 5 claims");
    }
};

CLAIMLENS_TEST(HandOverTest)
#include "hand_over_test.moc"
