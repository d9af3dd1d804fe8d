#include "engine/explain/fitted_models.h"
#include "engine/explain/nearest_claims.h"
#include "engine/explain/permutation_importance.h"
#include "engine/models/forms/tree_ensemble.h"
#include "engine/pipeline/score_file.h"
#include "engine/project/project_file.h"
#include "engine/study/study_pipeline.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <QDir>

using namespace claimlens;
using namespace claimlens::testing;

/// Synthetic projects that version 0.1.0 saved, beside what that version scored and showed.
class ReleasedProjectsTest : public QObject {
    Q_OBJECT

    static QString pathOf(const QString& name) { return sourcePath("tests/engine/project/format1/" + name); }

    /// The cells of each line that starts with `start`.
    static std::vector<QStringList> linesOf(const QString& path, const QString& start) {
        std::vector<QStringList> lines;
        for (const QString& line : QString::fromUtf8(fileContents(path)).remove('\r').split('\n'))
            if (line.startsWith(start))
                lines.push_back(line.split(','));
        return lines;
    }

    /// By a name for each, the figures that the importance, error-by-trees and neighbours views draw.
    static std::map<QString, double> viewFigures(const Study& study) {
        const StudyPlan& plan = *study.results.plan;
        std::map<QString, double> figures;
        for (const ModelResultPointer& model : study.results.models) {
            if (const auto* forest = formOf<TreeEnsemble>(*model)) {
                for (const auto& predictor : importanceOf(plan, *model).predictors)
                    figures["importance of " + predictor.name] = predictor.aucLoss;
                for (const auto& point : forest->errorByTrees(*plan.training, {}).points) {
                    figures[QString("error of %1 trees").arg(point.trees)] = point.errorRate;
                    figures[QString("Brier score of %1 trees").arg(point.trees)] = point.brierScore;
                }
            }
            if (const auto* neighbours = formOf<NearestRows>(*model)) {
                const NeighbourErrors errors = neighbourErrorsOf(plan, *neighbours);
                for (std::size_t index = 0; index < errors.ks.size(); ++index) {
                    figures[QString("training error at k %1").arg(errors.ks[index])] = errors.training[index];
                    figures[QString("held-out error at k %1").arg(errors.ks[index])] = errors.heldOut[index];
                }
                const Table claim =
                    predictorTable(plan.table, plan.predictors).select(Rows{plan.split.validation.front()});
                for (const Neighbour& neighbour : nearestClaims(plan, *neighbours, claim))
                    figures[QString("distance of row %1").arg(neighbour.row)] = neighbour.distance;
            }
        }
        return figures;
    }

    static void checkScores(const Study& study, const QString& project) {
        std::size_t checked = 0;
        for (std::size_t model = 0; model < study.results.models.size(); ++model) {
            const auto expected =
                linesOf(pathOf("expected.csv"), project + ',' + study.results.models[model]->name + ',');
            if (expected.empty())
                continue;
            const QString output = scratchPath("scored.csv");
            scoreFile(pipelineOf(study, model), {.input = pathOf("new.csv"), .output = output});
            const QStringList header = linesOf(output, "").front();
            const auto scored = linesOf(output, "CL-");
            QCOMPARE(scored.size(), expected.size());
            for (std::size_t claim = 0; claim < scored.size(); ++claim, ++checked) {
                QCOMPARE(scored[claim][0], expected[claim][2]);
                COMPARE_NEAR(scored[claim][header.indexOf("probability")].toDouble(),
                             expected[claim][3].toDouble(), 1e-12);
                QCOMPARE(scored[claim][header.indexOf("decision")], expected[claim][4]);
            }
        }
        QCOMPARE(checked, linesOf(pathOf("expected.csv"), project + ',').size());
    }

private Q_SLOTS:
    void eachOpensWhole_data() {
        QTest::addColumn<QString>("project");
        const QFileInfoList files = QDir(pathOf("")).entryInfoList({"*.claimlens"});
        QCOMPARE(files.size(), 11);
        for (const QFileInfo& file : files)
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
    }

    void eachOpensWhole() {
        QFETCH(QString, project);
        const Study opened = loadProject(pathOf(project + ".claimlens"));
        QVERIFY(opened.settings == opened.results.plan->settings);
        for (const Learner* learner : opened.settings.chosenLearners())
            QCOMPARE(errorFrom([&] { opened.results.indexOf(learner->name); }), QString());

        // What holds after saving it again held on opening.
        const Study study = decodeStudy(encodeStudy(opened));
        checkScores(study, project);
        const std::map<QString, double> shown = viewFigures(study);
        const auto pinned = linesOf(pathOf("views.csv"), project + ',');
        QCOMPARE(shown.size(), pinned.size());
        for (const QStringList& line : pinned)
            QVERIFY2(shown.contains(line[1]) && std::abs(shown.at(line[1]) - line[2].toDouble()) < 1e-9,
                     qPrintable(line[1]));
    }
};

CLAIMLENS_TEST(ReleasedProjectsTest)
#include "released_projects_test.moc"
