#include "engine/explain/contribution_summary.h"
#include "tests/engine/explain/explained_study.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class ContributionSummaryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itCoversEveryClaimAndAddsUpToEachScore() {
        const StudyResults& results = fraudResults();
        const StudyPlan& plan = *results.plan;
        QStringList summarised;
        for (const ModelResultPointer& model : results.models) {
            if (!hasContributionSummary(*model))
                continue;
            summarised << model->name;
            const ContributionSummary summary = summariseContributions(plan, *model, 1);
            QCOMPARE(summary.explained, plan.split.validation.size());
            QVERIFY(std::ranges::is_sorted(summary.predictors, std::greater{},
                                           &PredictorContributions::meanSize));
            const Scores raw = model->scorer.model->predict(featuresOf(plan, plan.split.validation), {});
            const auto baselineOf = [&](std::size_t claim) {
                const double probability = raw.row(claim)[1];
                double rest = summary.scale == AttributionScale::LogOdds
                                  ? std::log(probability / (1 - probability))
                                  : probability;
                for (const PredictorContributions& predictor : summary.predictors)
                    rest -= predictor.amounts[claim];
                return rest;
            };
            for (std::size_t claim = 1; claim < summary.explained; ++claim)
                COMPARE_NEAR(baselineOf(claim), baselineOf(0), 1e-10);
        }
        QCOMPARE(summarised.first(3), (QStringList{"tree", "forest", "boost"}));
    }
};

CLAIMLENS_TEST(ContributionSummaryTest)
#include "contribution_summary_test.moc"
