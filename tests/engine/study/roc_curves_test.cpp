#include "engine/evaluate/auc.h"
#include "engine/present/test_set_words.h"
#include "engine/study/roc_curves.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_registry.h"
#include "tests/support/trained_studies.h"

using namespace claimlens;
using namespace claimlens::testing;

class RocCurvesTest : public QObject {
    Q_OBJECT

    using Part = RocCurves::Part;

    static Study withTrees(const char* trees) {
        return trainedStudy(
            [&](Study& study) {
                study.settings.skippedModels = modelsOtherThan({"forest", "logistic"});
                study.settings.values.set(studySpecNamed("forest.trees"), trees);
            },
            900);
    }

    static double areaOf(const RocCurve& curve) {
        double area = 0;
        for (std::size_t end = 1; end < curve.sensitivities.size(); ++end)
            area += (curve.falsePositiveRates[end] - curve.falsePositiveRates[end - 1]) *
                    (curve.sensitivities[end] + curve.sensitivities[end - 1]) / 2;
        return area;
    }

    Study study_;

private Q_SLOTS:
    void initTestCase() { study_ = withTrees("10"); }

    void theTrainingCurveIsOfTheRowsThatWereFitted() {
        const StudyPlan& plan = *study_.results.plan;
        const ModelResult& forest = *study_.results.models[0];
        const RocCurve curve =
            RocCurves(modelsWithPlans(study_.results), {}, 1).curves(0, Part::Training, false).at(0);
        const Scores scores = scoreRows(plan, forest, plan.table, plan.split.training);
        COMPARE_NEAR(areaOf(curve),
                     meanAuc(scores, gather(plan.outcome.labels, plan.split.training)).value_or(0), 1e-9);
        QVERIFY(curve.auc > forest.heldOut.overallAuc());
    }

    void theMeanOfTheFoldsHasTheirMeanArea() {
        std::vector<RocCurve> folds =
            RocCurves(modelsWithPlans(study_.results), {}, 1).curves(1, Part::Folds, false);
        const RocCurve mean = folds.back();
        folds.pop_back();
        QCOMPARE(folds.size(), study_.results.plan->training->foldCount());
        double area = 0;
        for (const RocCurve& fold : folds)
            area += areaOf(fold) / static_cast<double>(folds.size());
        COMPARE_NEAR(mean.auc, area, 1e-9);
        COMPARE_NEAR(areaOf(mean), area, 0.005);
        QVERIFY(folds[0].sensitivities != folds[1].sensitivities);
    }

    void onlyWhatALookHasSeenHasATestCurve() {
        QVERIFY(RocCurves(modelsWithPlans(study_.results), {}, 1).curves(0, Part::Test, false).empty());
        TestLedger ledger;
        ledger.noteLook(lookAtTestSet(Comparison(study_.results, {}), 0));
        const RocCurves revealed(modelsWithPlans(study_.results), ledger, 1);
        COMPARE_NEAR(areaOf(revealed.curves(0, Part::Test, false).at(0)), ledger.looks()[0].auc.value_or(0),
                     1e-9);
        QVERIFY(revealed.curves(1, Part::Test, false).empty());
        QVERIFY(RocCurves(modelsWithPlans(withTrees("11").results), ledger, 1)
                    .curves(0, Part::Test, false)
                    .empty());
    }
};

CLAIMLENS_TEST(RocCurvesTest)
#include "roc_curves_test.moc"
