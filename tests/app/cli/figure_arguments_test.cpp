#include "app/cli/figure_arguments.h"
#include "engine/project/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/command_run.h"
#include "tests/support/window/window_driver.h"

#include <QDir>

using namespace claimlens;
using namespace claimlens::testing;

class FigureArgumentsTest : public QObject {
    Q_OBJECT

    static CommandRun train(const QStringList& figure, const QStringList& more) {
        QStringList arguments{"train",    sampleFile(500),        "--outcome", "fraud_found",
                              "--models", "tree,forest,logistic", "--set",     "forest.trees=10"};
        for (const QString& choice : figure)
            arguments << "--figure" << choice;
        return runCommand(arguments + more);
    }

private Q_SLOTS:
    void initTestCase() { QDir::setCurrent(scratchPath("")); }

    void theKeysReachTheFile() {
        QCOMPARE(train({"title=a=b & c", "x_label=Across", "y_label=Up", "font_size=7,5",
                        "models=forest,logistic", "name.forest=Woods", "axes=unit", "band=on", "grey=on",
                        "markers=off", "equal_cost=off", "gain.title=Other"},
                       {"--export-roc", "keys.svg", "--export-roc", "keys.csv", "--export-gain", "gain.svg",
                        "--export-table", "table.md"})
                     .status,
                 0);
        const QString svg = fileContents("keys.svg");
        for (const char* part :
             {">a=b &amp; c<", ">Across<", ">Up<", ">Woods, AUC 0.", ">0.8<", "pointwise band"})
            VERIFY_CONTAINS(svg, part);
        for (const char* part : {"Tree", "Forest", "Equal cost", "Operating point", "80%", "Other"})
            QVERIFY2(!svg.contains(part), part);
        VERIFY_CONTAINS(fileContents("gain.svg"), ">Other<");
        QCOMPARE(fileContents("keys.csv").count("validation band"), 2 * 201);
        VERIFY_CONTAINS(fileContents("table.md"), "| Forest |");
    }

    void theCopiedArgumentsDrawTheSameFigure() {
        QCOMPARE(train({"preset=page", "models=tree,logistic", "name.tree=It's a, tree", "panels=cost",
                        "cost.title=Costs", "line_width=1.1250", "folds=on"},
                       {"--export-roc", "first.svg", "--save", "figure.claimlens"})
                     .status,
                 0);
        Study study = loadProject("figure.claimlens");
        study.views["roc"]["file"] = "again.svg";
        QCOMPARE(train({}, figureArguments(study)).status, 0);
        QVERIFY(fileContents("again.svg") == fileContents("first.svg"));
        VERIFY_CONTAINS(fileContents("again.svg"), "B  Costs");
    }

    void aBadChoiceIsRefusedBeforeTraining() {
        for (const auto& [choice, complaint] :
             std::vector<std::pair<QString, QString>>{{"colour=on", "no key \"colour\""},
                                                      {"band", "KEY=VALUE"},
                                                      {"band=maybe", "on or off"},
                                                      {"font_size=0", "from 4 to 48"},
                                                      {"axes=log", "unit or percent"},
                                                      {"models=tree,knn", "knn"},
                                                      {"name.oak=x", "oak"},
                                                      {"font=No Such Face", "No font"},
                                                      {"test=on", "--reveal-test"},
                                                      {"panels=pie", "no panel \"pie\""}}) {
            const CommandRun run = train({choice}, {"--export-roc", "never.svg"});
            QCOMPARE(run.status, 2);
            VERIFY_CONTAINS(run.err, complaint);
            QVERIFY2(!run.err.contains("Training") && !QFile::exists("never.svg"), qPrintable(choice));
        }
    }
};

CLAIMLENS_TEST(FigureArgumentsTest)
#include "figure_arguments_test.moc"
