#include "engine/core/text.h"
#include "engine/core/typed_number.h"
#include "engine/explain/claim_explanation.h"
#include "engine/explain/fitted_models.h"
#include "engine/explain/nearest_claims.h"
#include "engine/present/coefficient_tables.h"
#include "engine/present/explanation_words.h"
#include "tests/engine/explain/explained_study.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class ClaimExplanationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void contributionsByPredictorAddUpToTheRawScore() {
        for (const StudyResults& results :
             {fraudResults(), injuryResults(), trainedOnSample(fraudOutcome, "oversample")}) {
            const Comparison comparison(results, {});
            const Features features = featuresOf(*results.plan, results.rows());
            // Some predictors have a was-missing indicator, which must be counted with them.
            QVERIFY(features.schema.size() > results.plan->predictors.size());
            for (const char* name : {"forest", "logistic"}) {
                const std::size_t model = results.indexOf(name);
                const Scores raw = results.models[model]->scorer.model->predict(features, {});
                for (RowIndex claim = 0; claim < 40; ++claim) {
                    const ClaimExplanation why = explainClaim(comparison, {model, claim});
                    const Contributions& all = std::get<Contributions>(why.evidence);
                    const double score = raw.row(claim)[why.label];
                    QCOMPARE(all.parts.size(), results.plan->predictors.size());
                    QCOMPARE(why.rawScore, score);
                    COMPARE_NEAR(all.total(),
                                 all.logOddsAgainst ? std::log(score / raw.row(claim)[*all.logOddsAgainst])
                                                    : score,
                                 1e-6);
                }
            }
        }
    }

    void anUneditedClaimHasTheScoreAndDecisionOfTheList() {
        for (const StudyResults& results : {fraudResults(), injuryResults()}) {
            const Comparison comparison(results, {});
            for (std::size_t model = 0; model < results.models.size(); ++model) {
                for (RowIndex claim = 0; claim < 25; ++claim) {
                    const ClaimExplanation why = explainClaim(comparison, {model, claim});
                    QCOMPARE(why.finalScore, results.models[model]->assessed.scores().row(claim)[why.label]);
                    QCOMPARE(why.decided.value(), comparison.decisions(model)[claim]);
                }
            }
        }
    }

    void anEditMovesOnlyItsOwnPartOfTheRegression() {
        const Comparison comparison(fraudResults(), {});
        const std::size_t model = fraudResults().indexOf("logistic");
        const auto partsAt = [&](const QString& witnesses) {
            std::map<QString, double> amounts;
            const ClaimExplanation why = explainClaim(comparison, {model, 0, {{"witnesses", witnesses}}});
            for (const Contribution& part : std::get<Contributions>(why.evidence).parts)
                amounts[part.predictor] = part.amount;
            return amounts;
        };
        const auto& coefficients = coefficientsOf(*fraudResults().models[model])->coefficients;
        const double slope = std::ranges::find(coefficients, "witnesses", &Coefficient::term)->estimate;
        const auto before = partsAt("1");
        for (const auto& [predictor, amount] : partsAt(" 4 "))
            COMPARE_NEAR(amount - before.at(predictor), predictor == "witnesses" ? 3 * slope : 0, 1e-9);
    }

    void aScorecardsPointsAddUpToItsRawScore() {
        const Comparison comparison(fraudResults(), {});
        for (RowIndex claim = 0; claim < 20; ++claim) {
            const ClaimExplanation why =
                explainClaim(comparison, {fraudResults().indexOf("scorecard"), claim});
            const ExplanationText text = explanationText(why, comparison);
            int total = 0;
            for (const FigureRow& line : text.evidence.value().rows)
                total += line.cells.back().text.toInt();
            COMPARE_NEAR(1 / (1 + std::exp2(-total / 50.0)), why.rawScore, 1e-9);
            VERIFY_CONTAINS(text.reason, QString::number(total) + '.');
        }
    }

    void derivedColumnsFollowAnEditWhereOneRowIsEnough() {
        StudySettings settings{.outcome = fraudOutcome,
                               .skippedModels = {"forest", "knn", "boost", "scorecard", "blend", "tree"}};
        settings.steps = {{FormulaStep{"early", "driver_age + witnesses"}},
                          {FormulaStep{"witnesses", "MIN(witnesses, 2)", true}},
                          {FormulaStep{"doubled", "2 * driver_age"}},
                          {FormulaStep{"doubled", "doubled + 1", true}},
                          {FormulaStep{"sum", "doubled + witnesses"}},
                          {FormulaStep{"before", "EARLIER_COUNT(region, driver_age)"}}};
        const StudyResults results = trainStudy(planStudy(sampleClaims(600), settings));
        const Comparison comparison(results, {});
        const auto valueAfter = [&](const ClaimEdits& edits, const QString& column) {
            const std::vector<ClaimValue> values = explainClaim(comparison, {0, 0, edits}).values;
            const auto found = std::ranges::find(values, column, &ClaimValue::column);
            return found == values.end() ? "absent" : found->text;
        };
        const ClaimEdits edits{{"driver_age", "30"}, {"witnesses", "7"}};
        QCOMPARE(valueAfter(edits, "doubled"), "61");
        QCOMPARE(valueAfter(edits, "sum"), "68");
        QCOMPARE(valueAfter({{"driver_age", "30"}, {"witnesses", "1"}, {"doubled", "4"}}, "sum"), "5");
        for (const char* held : {"early", "before"})
            QCOMPARE(valueAfter(edits, held), valueAfter({}, held));
        VERIFY_CONTAINS(cautionOnValues(explainClaim(comparison, {0, 0, edits})), "early and before");
        QCOMPARE(cautionOnValues(explainClaim(comparison, {0, 0, {{"doubled", "4"}}})), "");
    }

    void expectedCostsFollowAnEditedCostColumn() {
        DecisionSettings decision;
        decision.losses.missedClaim() = {50, 0.5, "claimed_amount"};
        const Comparison comparison(fraudResults(), decision);
        const ClaimExplanation why = explainClaim(comparison, {1, 3, {{"claimed_amount", "10,000"}}});
        COMPARE_NEAR(why.actions[0].expected, why.finalScore * 5050, 1e-9);
        COMPARE_NEAR(why.actions[1].expected, (1 - why.finalScore) * 200, 1e-9);
        QCOMPARE(why.decided.value() == 1, why.actions[1].expected <= why.actions[0].expected);
        VERIFY_CONTAINS(explanationText(why, comparison).actions.rows[0].cells[1].working, "× 5,050");
        VERIFY_CONTAINS(errorFrom([&] {
                            explainClaim(comparison, {1, 3, {{"claimed_amount", ""}}});
                        }),
                        "needs a number in");
    }

    void aValueThatDoesNotSuitItsColumnIsRefusedByName() {
        const StudyPlan& plan = *fraudResults().plan;
        VERIFY_CONTAINS(errorFrom([&] { editedClaim(plan, 0, {{"driver_age", "old"}}); }), "driver_age");
        VERIFY_CONTAINS(errorFrom([&] { editedClaim(plan, 0, {{"report_date", "12"}}); }), "a date");
        QCOMPARE(editedClaim(plan, 0, {{"report_date", "1970-01-11"}}).column("report_date").numbers()[0],
                 10.0);
        QVERIFY(editedClaim(plan, 0, {{"driver_age", ""}}).column("driver_age").isMissing(0));
    }

    void onlyALevelThatTrainingLacksIsMarked() {
        const Comparison comparison(fraudResults(), {});
        const auto takenAs = [&](const QString& region) {
            const auto values = explainClaim(comparison, {0, 0, {{"region", region}}}).values;
            return std::ranges::find(values, "region", &ClaimValue::column)->takenAs;
        };
        QCOMPARE(takenAs("Atlantis"), std::optional<QString>("Metro"));
        QVERIFY(!takenAs("north"));
    }

    void valuesKnownAfterwardsCannotBeEdited() {
        for (const ClaimValue& value : explainClaim(Comparison(fraudResults(), {}), {0, 0}).values)
            QVERIFY(value.column != "fraud_found" && value.column != "amount_paid");
    }

    void aTrainingRowIsItsOwnNearestNeighbourEvenAfterResampling() {
        for (const char* imbalance : {"none", "undersample", "oversample"}) {
            const StudyResults results = trainedOnSample(fraudOutcome, imbalance);
            const StudyPlan& plan = *results.plan;
            const auto& model = *formOf<NearestRows>(*results.models[results.indexOf("knn")]);
            for (const RowIndex row : plan.split.training) {
                if (plan.outcome.labels[row] != 1)
                    continue;
                const auto nearest =
                    nearestClaims(plan, model, predictorTable(editedClaim(plan, row), plan.predictors));
                QCOMPARE(nearest.front().row, row);
                QCOMPARE(nearest.front().distance, 0.0);
                for (const Neighbour& neighbour : nearest) {
                    QVERIFY(std::ranges::binary_search(plan.split.training, neighbour.row));
                    QCOMPARE(neighbour.label, plan.outcome.labels[neighbour.row]);
                }
            }
        }
    }

    void thePathStartsFromAllTrainingRowsAndNarrows() {
        const Comparison comparison(fraudResults(), {});
        const ExplanationText why = explanationText(explainClaim(comparison, {0, 0}), comparison);
        double rows = static_cast<double>(fraudResults().plan->split.training.size()) + 1;
        QCOMPARE(why.evidence.value().rows.front().cells[2].text, formatNumber(rows - 1));
        QVERIFY(why.evidence->rows.size() > 1);
        for (const FigureRow& step : why.evidence->rows) {
            const double reaching = parseTypedNumber(step.cells[2].text).value();
            QVERIFY(reaching < std::exchange(rows, reaching));
        }
    }
};

CLAIMLENS_TEST(ClaimExplanationTest)
#include "claim_explanation_test.moc"
