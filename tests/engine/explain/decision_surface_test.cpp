#include "engine/core/text.h"
#include "engine/explain/claim_explanation.h"
#include "engine/explain/decision_surface.h"
#include "engine/explain/fitted_models.h"
#include "engine/explain/predictor_effects.h"
#include "engine/explain/supposed_claims.h"
#include "engine/models/forms/pruned_tree.h"
#include "tests/engine/explain/explained_study.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

namespace {

DecisionSurface surfaceOver(const Comparison& comparison, std::size_t model, const QString& x,
                            const QString& y, HeldValues held = HeldValues::BorderlineClaim) {
    const UsedPredictors used = UsedPredictors::of(comparison.plan());
    return decisionSurface(comparison, model, used.features[used.names.indexOf(x)],
                           used.features[used.names.indexOf(y)], held);
}

} // namespace

class DecisionSurfaceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCellScoresAsAClaimWithItsValuesAndTheHeldOnes() {
        const Comparison comparison(fraudResults(), {});
        for (std::size_t trial = 0; trial < 8; ++trial) {
            const std::size_t model = trial / 2;
            const DecisionSurface surface = surfaceOver(comparison, model, "claimed_amount", "incident_type",
                                                        static_cast<HeldValues>(trial % 2));
            const Labels decided = decideSurface(surface, comparison, model);
            ClaimEdits edits;
            for (const HeldValue& held : surface.held)
                edits[held.predictor] = QString(held.value).remove("(missing)");
            for (std::size_t cell = 0; cell < decided.size(); cell += 37) {
                edits["claimed_amount"] = formatExact(surface.x.centreOf(cell % surface.x.cells));
                edits["incident_type"] = surface.y.levels[static_cast<int>(cell / surface.x.cells)];
                const ClaimExplanation why = explainClaim(comparison, {model, 0, edits});
                COMPARE_NEAR(surface.probabilities.row(cell)[1], why.finalScore, 1e-9);
                QCOMPARE(decided[cell], why.decided.value());
            }
        }
    }

    void theBoundaryFollowsTheCostsAndACostColumnOnAnAxis() {
        const DecisionSurface surface =
            surfaceOver({fraudResults(), {}}, 3, "claimed_amount", "prior_claims");
        for (const Loss& missed : {Loss{1200}, Loss{9000}, Loss{2000, 0.5, "claimed_amount"}}) {
            DecisionSettings decision;
            decision.losses.missedClaim() = missed;
            const Labels decided = decideSurface(surface, Comparison(fraudResults(), decision), 3);
            for (std::size_t cell = 0; cell < decided.size(); ++cell) {
                const double cost = missed.fixed + missed.share * surface.x.centreOf(cell % surface.x.cells);
                QCOMPARE(decided[cell] == 1, surface.probabilities.row(cell)[1] >= 200 / (200 + cost));
            }
        }
    }

    void theSuggestedPictureOfEachModelHasABoundary() {
        const UsedPredictors used = UsedPredictors::of(*fraudResults().plan);
        for (std::size_t model = 0; model < fraudResults().models.size(); ++model) {
            const auto [x, y] = suggestedAxes(*fraudResults().plan, *fraudResults().models[model]);
            for (const double missed : {2000.0, 3000.0}) {
                const Comparison comparison(fraudResults(), {.losses = LossMatrix::ofErrors(200, missed)});
                const DecisionSurface surface = decisionSurface(
                    comparison, model, used.features[x], used.features[y], HeldValues::BorderlineClaim);
                const Labels decided = decideSurface(surface, comparison, model);
                const auto percent = 100 * std::ranges::count(decided, 1) / std::ssize(decided);
                QVERIFY2(
                    percent >= 10 && percent <= 90,
                    qPrintable(QString("Model %1 at %2 reviews %3%").arg(model).arg(missed).arg(percent)));
            }
        }
    }

    void aTreeIsDrawnOverPredictorsThatItSplitsOn() {
        const ModelResult& model = *fraudResults().models[0];
        const UsedPredictors used = UsedPredictors::of(*fraudResults().plan);
        for (const std::size_t place : suggestedAxes(*fraudResults().plan, model))
            QVERIFY(std::ranges::any_of(formOf<PrunedTree>(model)->tree().nodes, [&](const TreeNode& node) {
                return !node.isLeaf() && std::cmp_equal(node.feature, used.features[place]);
            }));
    }

    void aFullCapacityRaisesTheBarToTheLastClaimThatFitted() {
        const Comparison comparison(fraudResults(), {.capacity = Capacity{10}});
        std::vector<double> scores = fraudResults().models[3]->assessed.scores().ofClass(1);
        std::ranges::sort(scores, std::greater());
        const Scores supposed{2, {1 - scores[9], scores[9], 1 - scores[10], scores[10]}};
        QVERIFY(scores[10] > 1.0 / 7);
        QCOMPARE(decideSupposedClaims(comparison, 3, supposed, ClaimLosses(LossMatrix())), (Labels{1, 0}));
    }

    void nothingDrawnDependsOnTestRows() {
        StudyPlan plan = *fraudResults().plan;
        const auto drawn = [&] {
            const StudyResults results{std::make_shared<const StudyPlan>(plan), fraudResults().models};
            return surfaceOver({results, {}}, 1, "claimed_amount", "witnesses");
        };
        const DecisionSurface before = drawn();
        const std::size_t column = plan.table.indexOf("claimed_amount");
        const auto numbers = plan.table.column(column).numbers();
        std::vector<double> amounts(numbers.begin(), numbers.end());
        QVERIFY(!plan.split.test.empty() && !before.claims.empty());
        for (const RowIndex row : plan.split.test) {
            plan.outcome.labels[row] ^= 1U;
            amounts[row] = 777;
        }
        plan.table = plan.table.withColumn(column, Column::ofNumbers("claimed_amount", amounts));
        const DecisionSurface after = drawn();
        QVERIFY(after.probabilities == before.probabilities);
        QVERIFY(std::ranges::equal(after.claims, before.claims, [](const auto& a, const auto& b) {
            return a.x == b.x && a.y == b.y && a.label == b.label;
        }));
    }
};

CLAIMLENS_TEST(DecisionSurfaceTest)
#include "decision_surface_test.moc"
