#include "engine/core/random.h"
#include "engine/decide/decision_settings.h"
#include "engine/decide/priced_claims.h"
#include "engine/present/decision_words.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class LossesTest : public QObject {
    Q_OBJECT

    static Scores binary(const std::vector<double>& positives) {
        Scores scores;
        for (const double score : positives)
            scores.values.insert(scores.values.end(), {1 - score, score});
        return scores;
    }

private Q_SLOTS:
    void theThresholdFollowsFromTheCosts() {
        const ClaimLosses losses(LossMatrix::ofErrors(200, 1200));
        QCOMPARE(losses.regrets(0).threshold(), 1.0 / 7);
        const Scores scores = binary({0.10, 0.20, 0.35});
        const std::array<std::pair<double, double>, 3> reviewAndPass{{{180, 120}, {160, 240}, {130, 420}}};
        for (std::size_t claim = 0; claim < 3; ++claim) {
            QCOMPARE(losses.expected(scores.row(claim), 1, claim), reviewAndPass[claim].first);
            QCOMPARE(losses.expected(scores.row(claim), 0, claim), reviewAndPass[claim].second);
        }
        QCOMPARE(decide(scores, losses, DecisionRule::leastExpectedLoss()).decided, (Labels{0, 1, 1}));
        QCOMPARE(Regrets({150, 450}).threshold(), 0.25);
        QVERIFY(Regrets({150, 450}).favoursReview(0.3));
    }

    void aScoreExactlyOnTheThresholdIsFlaggedByEveryPath() {
        const ClaimLosses losses(LossMatrix::ofErrors(200, 1200));
        const std::vector scores{1.0 / 7, std::nextafter(1.0 / 7, 0)};
        const DecisionRule byThreshold{losses.regrets(0).threshold()};
        QCOMPARE(decide(binary(scores), losses, byThreshold).decided, (Labels{1, 0}));
        QCOMPARE(decide(binary(scores), losses, DecisionRule::leastExpectedLoss()).decided, (Labels{1, 0}));
        QCOMPARE(flagTop(Ranking(scores, Labels{1, 0}), byThreshold).count, 1U);
    }

    void profitsCountAndADominantActionIsNamed() {
        LossMatrix losses = LossMatrix::ofErrors(100, 500);
        losses.at(1, 1) = {-400};
        QCOMPARE(Regrets::of(losses).threshold(), 0.1);
        VERIFY_CONTAINS(thresholdWorking(losses), "100 / (100 + (500 + 400)) = 0.1000");
        losses.at(1, 1) = {600};
        QCOMPARE(Regrets::of(losses).threshold(), flagNothing);
        VERIFY_CONTAINS(thresholdWorking(LossMatrix::ofErrors(0, 5)), "whatever the truth");
    }

    void capacityInATieTakesThreeAndSaysSo() {
        const std::vector scores{0.9, 0.5, 0.5, 0.5, 0.5, 0.1};
        const DecisionRule rule{0.0, 3};
        const Decisions decisions = decide(binary(scores), ClaimLosses(LossMatrix()), rule);
        QCOMPARE(std::ranges::count(decisions.decided, 1), 3);
        QCOMPARE(inWords(decisions.tie.value_or(CapacityTie()), {}), "2 of 4 tied claims fit");
        for (const Labels& labels : {Labels{1, 1, 1, 0, 0, 0}, Labels{0, 0, 0, 1, 1, 1}}) {
            const Ranking ranking(scores, labels);
            QVERIFY(flagTop(ranking, rule).tie == decisions.tie);
            for (std::size_t place = 0; place < 3; ++place)
                QCOMPARE(decisions.decided[ranking.order()[place]], 1);
        }
    }

    void aFileSortedByOutcomeGainsNothingFromATie() {
        Labels labels(1000, 1);
        labels.resize(2000, 0);
        COMPARE_NEAR(static_cast<double>(Ranking(std::vector(2000, 0.5), labels).countsOfTop(1000).tp), 500,
                     40);
    }

    void moreClassesTakeTheLeastExpectedLoss() {
        const Scores scores{3, {0.5, 0.3, 0.2}};
        LossMatrix losses(3);
        QCOMPARE(decide(scores, ClaimLosses(losses), DecisionRule::leastExpectedLoss()).decided, Labels{0});
        losses.at(2, 0) = {10};
        QCOMPARE(decide(scores, ClaimLosses(losses), DecisionRule::leastExpectedLoss()).decided, Labels{1});
        QCOMPARE(expectedSaving(scores.row(0), ClaimLosses(losses), 0), 0.1);
    }

    void aLossIsReadAsPeopleTypeIt() {
        const std::vector<std::pair<QString, Loss>> cases{{"$1,200", {1200}},
                                                          {"-30", {-30}},
                                                          {"50 + 40% of amount", {50, 0.4, "amount"}},
                                                          {"35% amount paid", {0, 0.35, "amount paid"}},
                                                          {"100-0.8*x", {100, -0.8, "x"}},
                                                          {"-1 * a + b", {0, -1, "a + b"}}};
        for (const auto& [text, loss] : cases)
            QVERIFY2(Loss::parse(text, "It") == loss, qPrintable(text));
        for (const char* text : {"", "lots", "nan", "1e999", "5%", "1,2,3"})
            VERIFY_CONTAINS(errorFrom([&] { Loss::parse(text, "The cost"); }), "The cost must be a number");
    }

    void aLossReadsBackFromItsOwnText() {
        Random random(1);
        for (int trial = 0; trial < 300; ++trial) {
            const Loss loss{trial % 3 == 0 ? 0 : 1e4 * random.normal(),
                            trial % 2 == 0 ? (1 + random.below(200)) / 100.0 : random.normal(), "a b"};
            QVERIFY2(Loss::parse(loss.text(), "It") == loss, qPrintable(loss.text()));
        }
    }

    void impossibleCostsAreRefusedWithTheirCause() {
        VERIFY_CONTAINS(errorFrom([] { checkLosses(LossMatrix::ofErrors(0, 0)); }), "equal");
        VERIFY_CONTAINS(errorFrom([] { checkLosses(LossMatrix::ofErrors(-1, -2)); }),
                        "cheaper than the right one");
        VERIFY_CONTAINS(errorFrom([] { checkErrorCost({-1}, "It"); }), "cannot be negative");
        LossMatrix varying;
        varying.missedClaim() = {0, 1, "amount"};
        const Table table({Column::ofNumbers("amount", {1, missingNumber})});
        VERIFY_CONTAINS(errorFrom([&] { ClaimLosses(varying, table, allRows(2)); }),
                        "gaps, one of them in row 2");
    }

    void aTargetGivesUpAsLittleAsItCan() {
        const Ranking ranking(std::vector{0.9, 0.8, 0.7, 0.6, 0.5, 0.4}, Labels{1, 0, 1, 1, 0, 0});
        QCOMPARE(RateTarget({Metric::Sensitivity, 0.6}).thresholdIn(ranking), std::optional(0.7));
        QCOMPARE(RateTarget({Metric::Specificity, 0.6}).thresholdIn(ranking), std::optional(0.6));
        QCOMPARE(RateTarget({Metric::Precision, 0.8}).thresholdIn(ranking), std::optional(0.9));
        QVERIFY(
            !RateTarget({Metric::Precision, 0.8}).thresholdIn(Ranking(std::vector{0.9, 0.1}, Labels{0, 1})));
    }
};

CLAIMLENS_TEST(LossesTest)
#include "losses_test.moc"
