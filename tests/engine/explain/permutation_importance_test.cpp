#include "engine/core/random.h"
#include "engine/explain/contributions.h"
#include "engine/explain/permutation_importance.h"
#include "engine/study/training.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;

/// What is worked out from predictions alone, for a model whose answers are known by arithmetic.
class PermutationImportanceTest : public QObject {
    Q_OBJECT

    /// Scores 0.1 + 0.8 x.
    class FirstColumnModel : public Model {
    public:
        Scores predict(const Features& features, const JobControl& /*job*/) const override {
            Scores scores;
            for (const double x : features.columns.front().numbers)
                scores.values.insert(scores.values.end(), {0.9 - 0.8 * x, 0.1 + 0.8 * x});
            return scores;
        }
        void save(ArchiveWriter& /*archive*/) const override {}
    };

    /// x is 1 in a tenth of the rows, and only they are ever positive: half of them.
    static StudyPlanPointer planOfRows(std::size_t rows) {
        Random random(1);
        std::vector<double> x;
        std::vector<double> other;
        QStringList y;
        for (std::size_t row = 0; row < rows; ++row) {
            x.push_back(random.below(10) == 0 ? 1 : 0);
            other.push_back(random.below(7));
            y << (x.back() == 1 && random.below(2) == 0 ? "yes" : "no");
        }
        StudySettings settings{.outcome = {.column = "y", .positives = {"yes"}}};
        settings.roles = {{"x", Role::Predictor}};
        return planStudy(
            Table({Column::ofNumbers("x", x), Column::ofNumbers("other", other), Column::ofTexts("y", y)}),
            settings);
    }

private Q_SLOTS:
    void theOnlyPredictorInUseTakesTheAucDownToChanceEvenInASample() {
        for (const std::size_t rows : {20'000, 120'000}) {
            const StudyPlanPointer plan = planOfRows(rows);
            ModelResult result;
            result.scorer.model = std::make_shared<FirstColumnModel>();
            const Importance importance = importanceOf(*plan, result);
            QCOMPARE(importance.rows.available, plan->split.validation.size());
            QCOMPARE(importance.rows.judged, std::min<std::size_t>(20'000, importance.rows.available));
            // Every positive ties with the one negative in 19 that has x = 1, and beats the rest.
            const double auc = 1 - 0.5 / 19;
            COMPARE_NEAR(importance.auc.value_or(0), auc, 0.005);
            COMPARE_NEAR(importance.predictors.at(0).aucLoss, auc - 0.5, 0.03);
            QCOMPARE(importance.predictors.at(1).name, "other");
            QCOMPARE(importance.predictors.at(1).aucLoss, 0.0);
        }
    }

    void aPredictorThatTheModelIgnoresContributesNothing() {
        const Table claim({Column::ofNumbers("x", {1}), Column::ofNumbers("other", {3})});
        const Contributions all = contributionsOf(*planOfRows(2000), FirstColumnModel(), claim, {});
        COMPARE_NEAR(all.total(), 0.9, 1e-12);
        COMPARE_NEAR(all.baseline, 0.1 + 0.8 * 0.1, 0.1);
        QCOMPARE(all.parts.at(1).predictor, "other");
        QCOMPARE(all.parts.at(1).amount, 0.0);
    }
};

CLAIMLENS_TEST(PermutationImportanceTest)
#include "permutation_importance_test.moc"
