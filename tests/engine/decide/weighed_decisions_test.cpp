#include "engine/core/random.h"
#include "engine/decide/ranked_costs.h"
#include "engine/decide/weighed_decisions.h"
#include "engine/evaluate/review_order.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

/// The quick paths behind the slider, against deciding claim by claim.
class WeighedDecisionsTest : public QObject {
    Q_OBJECT

    struct Case {
        Table table;
        ScoredClaims scored;
        LossMatrix losses;
    };

    /// Scores and shares in binary fractions and whole amounts, so that sums are exact. Some cases are full
    /// of ties, and some have amounts below zero or one vast amount.
    static Case randomCase(Random& random) {
        const std::size_t count = 2 + random.below(random.below(3) == 0 ? 30 : 3000);
        const std::size_t scoreSteps = random.below(2) == 0 ? 8 : 4096;
        const std::size_t amountSteps = random.below(2) == 0 ? 3 : 5000;
        const double lowestAmount = random.below(3) == 0 ? -200 : 0;
        std::array<std::vector<double>, 2> amounts;
        Scores scores;
        Labels labels;
        for (std::size_t claim = 0; claim < count; ++claim) {
            const double score = random.below(scoreSteps + 1) / static_cast<double>(scoreSteps);
            scores.values.insert(scores.values.end(), {1 - score, score});
            labels.push_back(random.uniform() < score ? 1 : 0);
            for (std::vector<double>& column : amounts)
                column.push_back(lowestAmount + 100.0 * random.below(amountSteps));
        }
        if (random.below(5) == 0)
            amounts[0][0] = 1e14;
        LossMatrix losses = LossMatrix::ofErrors(100.0 * random.below(8), 100.0 * random.below(8));
        losses.at(1, 1) = {100.0 * random.below(3)};
        for (int varying = 0; varying < 2; ++varying) {
            Loss& cell = losses.at(random.below(2), random.below(2));
            cell = {cell.fixed, (1 + random.below(4)) / 4.0, random.below(2) == 0 ? "a" : "b"};
        }
        return {Table({Column::ofNumbers("a", amounts[0]), Column::ofNumbers("b", amounts[1])}),
                {allRows(count), labels, scores},
                losses};
    }

private Q_SLOTS:
    void dealingSortsAsComparingDoes() {
        Random random(1);
        const std::array odd{0.0, -0.0, flagNothing, flagEverything, 1e-310, -1e300};
        for (int trial = 0; trial < 60; ++trial) {
            std::vector<ReviewCandidate> candidates(random.below(5000));
            for (RowIndex claim = 0; claim < candidates.size(); ++claim) {
                const double worth = trial % 2 == 0 ? random.normal() : std::round(3 * random.normal());
                candidates[claim] = {random.below(10) == 0 ? odd[random.below(odd.size())] : worth,
                                     tieBreak(claim), claim};
            }
            std::vector<ReviewCandidate> expected = candidates;
            std::ranges::sort(expected, goesBefore);
            sortBestFirst(candidates);
            QVERIFY(std::ranges::equal(candidates, expected, {}, &ReviewCandidate::claim,
                                       &ReviewCandidate::claim));
        }
    }

    void everyAnswerMatchesDecidingClaimByClaim() {
        Random random(2);
        for (int trial = 0; trial < 200; ++trial) {
            const Case made = randomCase(random);
            const Scores& scores = made.scored.scores();
            const ClaimLosses losses(made.losses, made.table, made.scored.rows());
            const PricedClaims priced(made.scored.labels(), losses);
            const Ranking& ranking = made.scored.ranking();
            Scores rankedScores;
            for (const RowIndex claim : ranking.order())
                std::ranges::copy(scores.row(claim), std::back_inserter(rankedScores.values));
            const ClaimLosses rankedLosses(made.losses, made.table, ranking.order());
            const std::size_t capacity = random.below(made.scored.size() * (trial % 4 == 0 ? 3 : 1) / 2);
            const std::array thresholds{flagNothing, 0.875, 0.5, 0.5, 0.2, flagEverything};
            const std::vector<double> effects = effectsWithinCapacity(
                {ranking, rankedScores, rankedLosses, rankedLosses}, capacity, thresholds);
            for (std::size_t index = 0; index < thresholds.size(); ++index) {
                const DecisionRule rule{thresholds[index], capacity, true};
                const Decisions expected = decide(scores, losses, rule);
                ConfusionMatrix confusion;
                double cost = 0;
                for (std::size_t claim = 0; claim < made.scored.size(); ++claim) {
                    confusion.add(made.scored.labels()[claim], expected.decided[claim]);
                    cost += losses.at(made.scored.labels()[claim], expected.decided[claim], claim);
                }
                const Assessment found = assessWeighed(scores, losses, rule, priced);
                QCOMPARE(decideWeighed(scores, losses, rule), expected.decided);
                QVERIFY(found.confusion == confusion && found.tie == expected.tie);
                QVERIFY(found.cost == cost && priced.costOfNoReview() + effects[index] == cost);

                Rows order = weighedReviewOrder(scores, losses, thresholds[index]);
                order.resize(std::min(order.size(), capacity));
                QCOMPARE(order.size(), found.flagged());
                QVERIFY(
                    std::ranges::all_of(order, [&](RowIndex claim) { return expected.decided[claim] == 1; }));
            }
        }
    }

    void aScoreOnItsOwnThresholdIsReviewed() {
        constexpr std::size_t count = 130;
        LossMatrix matrix = LossMatrix::ofErrors(200, 0);
        matrix.missedClaim() = {0, 1, "amount"};
        const ClaimLosses losses(matrix, Table({Column::ofNumbers("amount", std::vector(count, 1200.0))}),
                                 allRows(count));
        Scores scores;
        Labels expected;
        for (std::size_t pair = 0; pair < count / 2; ++pair) {
            scores.values.insert(scores.values.end(), {0, 1.0 / 7, 0, std::nextafter(1.0 / 7, 0)});
            expected.insert(expected.end(), {1, 0});
        }
        QCOMPARE(decideWeighed(scores, losses, DecisionRule::leastExpectedLoss()), expected);
        QCOMPARE(decideWeighed(scores, losses, {{}, 100, true}), expected);
    }

    /// Every other claim is sampled, and here those are the large ones, or the small ones.
    void aMisleadingSampleChangesNothing() {
        constexpr std::size_t count = 4000;
        LossMatrix matrix = LossMatrix::ofErrors(1, 0);
        matrix.missedClaim() = {0, 1, "amount"};
        for (const std::size_t large : {0, 1}) {
            std::vector<double> amounts(count);
            for (std::size_t claim = 0; claim < count; ++claim)
                amounts[claim] = static_cast<double>(10 + claim + (claim % 2 == large ? count : 0));
            const ClaimLosses losses(matrix, Table({Column::ofNumbers("amount", amounts)}), allRows(count));
            const Scores scores{2, std::vector(2 * count, 0.5)};
            const DecisionRule rule{{}, 1000, true};
            QCOMPARE(decideWeighed(scores, losses, rule), decide(scores, losses, rule).decided);
        }
    }

    void theSearchFindsTheHighestThresholdOfLeastCost() {
        Random random(3);
        for (int trial = 0; trial < 300; ++trial) {
            Case made = randomCase(random);
            if (trial % 4 == 0)
                made.losses = LossMatrix::ofErrors(1 + random.below(3), 1 + random.below(3));
            const ClaimLosses losses(made.losses, made.table, made.scored.rows());
            const Ranking& ranking = made.scored.ranking();
            const RankedCosts search(made.scored, RankedCosts::columnsOf(made.losses, made.table));
            double added = 0;
            double least = 0;
            std::size_t cheapest = 0;
            for (std::size_t vertex = 1, place = 0; vertex < ranking.vertexCount(); ++vertex) {
                for (; place < ranking.flaggedAt(vertex); ++place) {
                    const RowIndex claim = ranking.order()[place];
                    const ClassIndex actual = made.scored.labels()[claim];
                    added += losses.at(actual, 1, claim) - losses.at(actual, 0, claim);
                    QVERIFY(place % 50 != 0 || search.effectOfTop(place + 1, made.losses) == added);
                }
                cheapest = added < least ? vertex : cheapest;
                least = std::min(least, added);
            }
            QCOMPARE(ranking.vertexAt(search.cheapestThreshold(made.losses)), cheapest);
        }
    }
};

CLAIMLENS_TEST(WeighedDecisionsTest)
#include "weighed_decisions_test.moc"
