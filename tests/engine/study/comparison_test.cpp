#include "engine/core/random.h"
#include "engine/present/test_set_words.h"
#include "engine/present/verdict.h"
#include "engine/study/breakdown.h"
#include "engine/study/claim_list.h"
#include "engine/study/test_set.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class ComparisonTest : public QObject {
    Q_OBJECT

    struct Claims {
        std::vector<double> y, score, amount;

        StudyResults results() const {
            return resultsOfScores({Column::ofNumbers("y", y), Column::ofNumbers("score", score),
                                    Column::ofNumbers("amount", amount)},
                                   {"score"}, {{"amount", Role::Predictor}});
        }
    };

    /// Scores in sixteenths and whole amounts: ties are common, and sums are exact.
    static Claims randomClaims(Random& random, std::size_t rows) {
        Claims claims;
        for (std::size_t row = 0; row < rows; ++row) {
            claims.score.push_back(random.below(17) / 16.0);
            claims.y.push_back(row < 2                                  ? static_cast<double>(row)
                               : random.uniform() < claims.score.back() ? 1
                                                                        : 0);
            claims.amount.push_back(4.0 * (1 + random.below(8)));
        }
        return claims;
    }

    static double plainLoss(const LossMatrix& losses, const Claims& claims, std::size_t row, double actual,
                            int decided) {
        const Loss& loss = losses.at(static_cast<std::size_t>(actual), decided);
        return loss.fixed + loss.share * claims.amount[row];
    }

    static Labels plainDecisions(const Claims& claims, const DecisionSettings& settings) {
        std::vector<std::tuple<double, std::uint32_t, RowIndex>> wanted;
        for (RowIndex row = 0; row < claims.y.size(); ++row) {
            const double p = claims.score[row];
            const auto expected = [&](int decided) {
                return p * plainLoss(settings.losses, claims, row, 1, decided) +
                       (1 - p) * plainLoss(settings.losses, claims, row, 0, decided);
            };
            const double saving = expected(0) - expected(1);
            const bool byHand = settings.origin == ThresholdOrigin::Hand;
            if ((!byHand || p >= settings.handThreshold) && ((byHand && !settings.capacity) || saving >= 0))
                wanted.emplace_back(-saving, tieBreak(row), row);
        }
        std::ranges::sort(wanted);
        wanted.resize(std::min(wanted.size(),
                               static_cast<std::size_t>(settings.capacity.value_or(Capacity{1e6}).amount)));
        Labels decided(claims.y.size());
        for (const auto& claim : wanted)
            decided[std::get<2>(claim)] = 1;
        return decided;
    }

    static StudyResults splitResults(const std::vector<double>& scores) {
        return resultsOfScores({Column::ofTexts("part", {"train", "train", "train", "train", "validation",
                                                         "validation", "validation", "test", "test"}),
                                Column::ofNumbers("y", {1, 1, 0, 0, 1, 0, 1, 1, 0}),
                                Column::ofNumbers("score", scores),
                                Column::ofNumbers("paid", {600, 1000, 0, 0, 50, 0, 9000, 70, 0})},
                               {"score"}, {{"paid", Role::Afterwards}});
    }

private Q_SLOTS:
    void everyCountAndCostMatchesAPlainLoop() {
        Random random(1);
        for (int trial = 0; trial < 400; ++trial) {
            const Claims claims = randomClaims(random, 2 + random.below(60));
            DecisionSettings settings{LossMatrix::ofErrors(3 + random.below(9), 4 + random.below(30))};
            settings.losses.at(0, 0) = {1.0 * random.below(3)};
            settings.losses.at(1, 1) = {3.0 - random.below(9)};
            if (random.below(2) == 0)
                settings.losses.at(random.below(2), 0) = {settings.losses.at(1, 1).fixed + 1, 0.75, "amount"};
            if (settings.losses.at(0, 0).varies())
                settings.losses.at(0, 0) = {0, -0.25, "amount"};
            if (random.below(2) == 0)
                settings.capacity = Capacity{1.0 * random.below(20)};
            settings.origin = random.below(2) == 0 ? ThresholdOrigin::Hand : ThresholdOrigin::Formula;
            settings.handThreshold = random.below(18) / 16.0;

            const Labels decided = plainDecisions(claims, settings);
            ConfusionMatrix confusion;
            std::array<double, 4> costs{};
            for (std::size_t row = 0; row < decided.size(); ++row) {
                confusion.add(static_cast<ClassIndex>(claims.y[row]), decided[row]);
                const std::array<int, 4> strategies{0, 1, claims.score[row] >= 0.5 ? 1 : 0, decided[row]};
                for (std::size_t strategy = 0; strategy < 4; ++strategy)
                    costs[strategy] +=
                        plainLoss(settings.losses, claims, row, claims.y[row], strategies[strategy]);
            }
            const Comparison comparison(claims.results(), settings);
            QCOMPARE(comparison.decisions(0), decided);
            QVERIFY(comparison.standings()[0].assessment.confusion == confusion);
            QCOMPARE(comparison.standings()[0].assessment.cost, costs[3]);
            for (std::size_t baseline = 0; baseline < 3; ++baseline)
                QCOMPARE(baselinesOf(comparison, 0, nullptr)[baseline].cost, costs[baseline]);
            double costOfGroups = 0;
            for (const GroupResult& group :
                 breakDown(comparison, 0, {comparison.plan().table.column(2).name()}))
                costOfGroups += group.assessment.cost;
            QCOMPARE(costOfGroups, costs[3]);
        }
    }

    void aComparisonMadeFromAnotherEqualsOneMadeAfresh() {
        Random random(2);
        const Claims claims = randomClaims(random, 300);
        const StudyResults results =
            resultsOfScores({Column::ofNumbers("y", claims.y), Column::ofNumbers("one", claims.score),
                             Column::ofNumbers("two", randomClaims(random, 300).score),
                             Column::ofNumbers("amount", claims.amount),
                             Column::ofNumbers("other", randomClaims(random, 300).amount)},
                            {"one", "two"}, {{"amount", Role::Predictor}, {"other", Role::Predictor}});
        const StudyResults first{results.plan, {results.models[0]}};
        Comparison moved(first, {});
        for (int move = 0; move < 30; ++move) {
            DecisionSettings settings{LossMatrix::ofErrors(3 + random.below(9), 1)};
            if (move % 3 != 0)
                settings.losses.missedClaim() = {0, 0.25 * move, random.below(2) == 0 ? "amount" : "other"};
            if (random.below(2) == 0)
                settings.capacity = Capacity{1.0 * random.below(100)};
            moved = moved.under(settings);
            const Comparison both = moved.among(results);
            const Comparison afresh(results, settings);
            for (std::size_t model = 0; model < 2; ++model) {
                QCOMPARE(both.decisions(model), afresh.decisions(model));
                QCOMPARE(both.savingOf(model), afresh.savingOf(model));
            }
        }
    }

    void largestFirstReviewsAsManyClaimsAsTheModel() {
        const Claims claims{{1, 0, 1, 0}, {0.9, 0.8, 0.1, 0.1}, {10, 40, 20, 30}};
        const Comparison without(claims.results(), {});
        QVERIFY(!SizeRanking::of(without));
        const Comparison comparison(claims.results(), {.sizeColumn = "amount"});
        const BaselineCost largest = baselinesOf(comparison, 0, SizeRanking::of(comparison).get()).back();
        QCOMPARE(largest.baseline, Baseline::LargestFirst);
        QCOMPARE(largest.cost, 2 * 200.0 + 2 * 1200);
    }

    void aColumnKnownAfterwardsPricesButNeverSteers() {
        DecisionSettings settings;
        settings.losses.missedClaim() = {0, 1, "paid"};
        const StudyResults results = splitResults({0.9, 0.3, 0.4, 0.1, 0.25, 0.1, 0.15, 0.5, 0.5});
        const Comparison comparison(results, settings);
        // Positive training claims were paid 800 on average.
        QCOMPARE(comparison.standings()[0].rule.value_or(DecisionRule()).threshold,
                 std::optional(200.0 / (200 + 800)));
        QCOMPARE(comparison.decisions(0), (Labels{1, 0, 0}));
        QCOMPARE(comparison.standings()[0].assessment.cost, 9000.0);
        VERIFY_CONTAINS(errorFrom([&] { Comparison(results, {.sizeColumn = "paid"}); }),
                        "known when the decision is made");
    }

    void withNoTrainingRowsAGiveawayStillCannotSteer() {
        std::vector<double> y, paid, age;
        for (int row = 0; row < 60; ++row) {
            y.push_back(row % 3 == 0 ? 1 : 0);
            paid.push_back(y.back() * (5000 + row));
            age.push_back(20 + row % 7);
        }
        const StudyResults results =
            resultsOfScores({Column::ofNumbers("y", y), Column::ofNumbers("score", std::vector(60, 0.3)),
                             Column::ofNumbers("paid", paid), Column::ofNumbers("age", age)},
                            {"score"});
        QVERIFY(results.plan->split.training.empty());
        QCOMPARE(results.plan->columnsWith(Role::Afterwards), QStringList("paid"));
        QCOMPARE(results.plan->columnsWith(Role::Constant), QStringList());
        DecisionSettings settings;
        settings.losses.missedClaim() = {0, 1, "paid"};
        VERIFY_CONTAINS(errorFrom([&] { Comparison(results, settings).cheapest(); }),
                        "known only afterwards");
    }

    void searchedThresholdsComeFromTrainingRows() {
        const StudyResults results = splitResults({0.9, 0.3, 0.4, 0.1, 0.25, 0.1, 0.15, 0.5, 0.5});
        const auto thresholdUnder = [&](const DecisionSettings& settings) {
            return Comparison(results, settings).standings()[0].rule.value_or(DecisionRule()).threshold;
        };
        QCOMPARE(thresholdUnder({.origin = ThresholdOrigin::TrainingMinimum}),
                 std::optional(std::midpoint(0.1, 0.3)));
        QCOMPARE(thresholdUnder(
                     {.losses = LossMatrix::ofErrors(5, 1), .origin = ThresholdOrigin::TrainingMinimum}),
                 std::optional(std::midpoint(0.4, 0.9)));
        QCOMPARE(thresholdUnder({.origin = ThresholdOrigin::Target, .target = {Metric::Sensitivity, 0.5}}),
                 std::optional(0.9));
    }

    void scoresThatAreNotProbabilitiesGetRocAndNoCostThreshold() {
        const Comparison raw(Claims{{1, 0, 1, 0}, {900, 400, 300, 100}, {1, 1, 1, 1}}.results(), {});
        QCOMPARE(raw.results().models[0]->assessed.overallAuc(), std::optional(0.75));
        VERIFY_CONTAINS(whyUndecided(raw.standings()[0], Wording()), "not probabilities");
        QVERIFY(
            Comparison(splitResults({900, 300, 400, 100, 250, 100, 150, 500, 500}), {}).standings()[0].rule);
    }

    void theReviewListRunsByExpectedSaving() {
        DecisionSettings settings{LossMatrix::ofErrors(10, 0)};
        settings.losses.missedClaim() = {0, 1, "amount"};
        const ClaimList list =
            listClaims(Comparison(Claims{{1, 0, 1}, {0.75, 0.25, 0.5}, {20, 400, 4}}.results(), settings), 0,
                       ClaimFilter::flagged());
        QCOMPARE(list.claims, (Rows{1, 0}));
        QCOMPARE(list.table.column("expected_saving").numbers()[0], 0.25 * 400 - 0.75 * 10);
        QCOMPARE(list.table.column("amount").numbers()[1], 20.0);
    }

    void theVerdictSaysWhenItIsTooCloseToCall() {
        Random random(4);
        const Claims claims = randomClaims(random, 3000);
        std::vector<double> nearlyTheSame = claims.score;
        nearlyTheSame[5] = 1 - nearlyTheSame[5];
        const auto verdictAgainst = [&](const std::vector<double>& rival) {
            const Comparison comparison(
                resultsOfScores({Column::ofNumbers("y", claims.y), Column::ofNumbers("good", claims.score),
                                 Column::ofNumbers("rival", rival)},
                                {"good", "rival"}),
                {LossMatrix::ofErrors(1, 1)});
            return verdictOf(comparison, bootstrapSavings(comparison, nullptr));
        };
        VERIFY_CONTAINS(verdictAgainst(nearlyTheSame), "too close to call");
        VERIFY_CONTAINS(verdictAgainst(std::vector(3000, 0.4)),
                        "good costs least on the 3,000 validation claims");
        VERIFY_CONTAINS(verdictAgainst(std::vector(3000, 0.4)), "lead over the others is clear");
    }

    void theBandNamesTheCheapestModelAtEachRatio() {
        // "cautious" flags only a sure positive until the ratio passes 9. "eager" flags both positives and a
        // negative.
        const Comparison comparison(resultsOfScores({Column::ofNumbers("y", {1, 1, 0, 0}),
                                                     Column::ofNumbers("cautious", {0.9, 0.1, 0.1, 0.1}),
                                                     Column::ofNumbers("eager", {0.8, 0.8, 0.8, 0.01})},
                                                    {"cautious", "eager"}),
                                    {});
        const std::vector<std::optional<std::size_t>> winners{std::nullopt, 0, 1, std::nullopt};
        QVERIFY(cheapestByRatio(comparison, std::array{0.1, 0.5, 3.0, 1000.0}) == winners);
    }

    void theLedgerCountsLooksChangesAndReshuffles() {
        const Comparison comparison(splitResults({0.9, 0.3, 0.4, 0.1, 0.25, 0.1, 0.15, 0.1, 0.5}), {});
        TestLedger ledger;
        ledger.noteTraining(comparison.plan());
        ledger.noteDecisionChange();
        QVERIFY(!ledger.hasRevealed(comparison.plan()));
        ledger.noteLook(lookAtTestSet(comparison, 0));
        QCOMPARE(ledger.looks()[0].cost, 1400.0);
        QVERIFY(ledger.isFirstBlindLook() && ledger.hasRevealed(comparison.plan()));

        StudyPlan otherClaims = comparison.plan();
        otherClaims.outcome.labels[otherClaims.split.test.front()] ^= 1U;
        QVERIFY(!ledger.hasRevealed(otherClaims));

        StudyPlan reshuffled = comparison.plan();
        std::swap(reshuffled.split.test, reshuffled.split.validation);
        ledger.noteDecisionChange();
        ledger.noteTraining(reshuffled);
        QVERIFY(!ledger.hasRevealed(reshuffled));
        VERIFY_CONTAINS(caveatOf(ledger), "1 look, 2 changes since the first, and 1 reshuffle");
    }
};

CLAIMLENS_TEST(ComparisonTest)
#include "comparison_test.moc"
