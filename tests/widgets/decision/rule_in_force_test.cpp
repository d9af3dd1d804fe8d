#include "engine/core/random.h"
#include "engine/present/decision_tables.h"
#include "engine/present/test_set_tables.h"
#include "engine/present/verdict.h"
#include "engine/study/judgement.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_registry.h"
#include "widgets/decision/decision_charts.h"

using namespace claimlens;
using namespace claimlens::testing;

/// Whatever the rule, every view must show what its decisions, counted claim by claim, come to.
class RuleInForceTest : public QObject {
    Q_OBJECT

    /// Scores in sixteenths, so that ties are common.
    static StudyResults randomResults(Random& random) {
        std::vector<double> y, amount, good, poor;
        QStringList parts;
        for (int claim = 0; claim < 160; ++claim) {
            y.push_back(claim % 3 == 0 ? 1 : 0);
            amount.push_back(100.0 * (1 + random.below(30)));
            good.push_back((random.below(11) + 4 * y.back()) / 16);
            poor.push_back((random.below(14) + 2 * y.back()) / 16);
            parts << (claim % 2 == 0 ? "train" : "validation");
        }
        return resultsOfScores({Column::ofNumbers("y", y), Column::ofNumbers("amount", amount),
                                Column::ofNumbers("good", good), Column::ofNumbers("poor", poor),
                                Column::ofTexts("part", parts)},
                               {"good", "poor"}, {{"amount", Role::Predictor}});
    }

    static DecisionSettings randomRule(Random& random) {
        DecisionSettings settings{LossMatrix::ofErrors(200, 100 + 100 * random.below(12))};
        if (random.below(2) == 0)
            settings.losses.missedClaim() = {0, 0.5, "amount"};
        if (random.below(2) == 0)
            settings.capacity = Capacity{1.0 * random.below(50), random.below(2) == 0};
        settings.origin = static_cast<ThresholdOrigin>(random.below(4));
        settings.handThreshold = random.below(8) == 0 ? flagNothing : random.below(33) / 32.0;
        settings.target = {RateTarget::metrics[random.below(2)], 0.5 + random.uniform() / 2};
        return settings;
    }

    static Assessment counted(const Comparison& comparison, std::size_t model) {
        const Labels decided = comparison.decisions(model);
        Assessment assessment;
        for (std::size_t claim = 0; claim < decided.size(); ++claim) {
            assessment.confusion.add(comparison.results().labels()[claim], decided[claim]);
            assessment.cost += comparison.claims().lossOf(claim, decided[claim]);
        }
        return assessment;
    }

    static QPointF markerOf(const ChartSpec& chart, const Standing& standing, bool isHollow = false) {
        for (const Marker& marker : chart.markers)
            if (marker.ink == Ink::ofModel(standing.model->series) && marker.isHollow == isHollow)
                return marker.at;
        return {-1, -1};
    }

    static void forRandomRules(void (*check)(const Comparison&, Random&)) {
        Random random(1);
        const StudyResults results = randomResults(random);
        for (int trial = 0; trial < 150 && !QTest::currentTestFailed(); ++trial)
            check(Comparison(results, randomRule(random)), random);
    }

private Q_SLOTS:
    void chartsMatricesAndTablesShowTheSameDecisions() {
        forRandomRules([](const Comparison& comparison, Random& random) {
            const std::size_t model = random.below(2);
            const Standing& standing = comparison.standings()[model];
            const Assessment truth = counted(comparison, model);
            const BinaryCounts counts = truth.confusion.counts();
            const auto rate = [&](Metric metric) { return valueOf(metric, counts).value_or(0); };
            const auto markerIn = [&](DecisionChart chart) {
                return markerOf(decisionChart(chart, comparison), standing);
            };
            COMPARE_NEAR(markerIn(DecisionChart::Cost).y(), truth.costPerClaim(), 1e-9);
            QCOMPARE(markerIn(DecisionChart::Roc),
                     QPointF(rate(Metric::FalsePositiveRate), rate(Metric::Sensitivity)));
            QCOMPARE(markerIn(DecisionChart::Gain),
                     QPointF(rate(Metric::FlagRate), rate(Metric::Sensitivity)));
            QCOMPARE(markerIn(DecisionChart::Precision).x(), rate(Metric::Sensitivity));
            QVERIFY(matricesOf(comparison).panels[model].confusion == truth.confusion);
            QCOMPARE(standingsTable(comparison).rows[model].cells[1].text, Wording().money(truth.cost));
            QCOMPARE(ratesTable(comparison).rows[model].cells[2].text, QString::number(counts.tp));
            const FigureRow overNothing = baselinesTable(comparison, nullptr, {}, model).rows.front();
            QCOMPARE(overNothing.cells[4].text, Wording().money(comparison.costOfAlways(0) - truth.cost));

            if (standing.rule->weighsEachClaim || truth.flagged() == 0)
                return;
            // No claim below the Scores chart's line is flagged, and every claim above it is.
            const ChartSpec scores = decisionChart(DecisionChart::Scores, comparison, {.model = model});
            const double line = scores.guides.empty() ? flagEverything : scores.guides.front().from.x();
            const Labels decided = comparison.decisions(model);
            for (std::size_t claim = 0; claim < decided.size(); ++claim)
                if (const double score = standing.model->assessed.scores().row(claim)[1]; score != line)
                    QCOMPARE(decided[claim] == 1, score > line);
        });
    }

    void theCostCurveAndItsHollowMarkerForetellWhatChoosingThemCosts() {
        forRandomRules([](const Comparison& comparison, Random& random) {
            const std::size_t model = random.below(2);
            const ChartSpec chart = decisionChart(DecisionChart::Cost, comparison);
            const Series& curve = chart.series[model];
            const std::size_t point = random.below(curve.x.size());
            DecisionSettings chosen = comparison.settings();
            chosen.origin = ThresholdOrigin::Hand;
            chosen.handThreshold = curve.x[point];
            COMPARE_NEAR(curve.y[point], counted({comparison.results(), chosen}, model).costPerClaim(), 1e-9);
            chosen.origin = ThresholdOrigin::TrainingMinimum;
            COMPARE_NEAR(markerOf(chart, comparison.standings()[model], true).y(),
                         counted({comparison.results(), chosen}, model).costPerClaim(), 1e-9);
        });
    }

    void theBandTheVerdictAndTheTableNameTheSameModel() {
        forRandomRules([](const Comparison& comparison, Random&) {
            const std::array costs{counted(comparison, 0).cost, counted(comparison, 1).cost};
            const std::size_t best = costs[1] < costs[0] ? 1 : 0;
            const bool saves = costs[best] < comparison.costOfAlways(comparison.reference());
            const std::array ratio{comparison.losses().costRatio().value_or(0)};
            QCOMPARE(cheapestByRatio(comparison, ratio).front(), saves ? std::optional(best) : std::nullopt);
            QVERIFY(standingsTable(comparison).rows[best].isBest);
            VERIFY_CONTAINS(verdictOf(comparison), saves ? comparison.standings()[best].model->title +
                                                               " costs least on the 80 validation claims: " +
                                                               Wording().money(costs[best])
                                                         : "no model does better");
        });
    }
};

CLAIMLENS_TEST(RuleInForceTest)
#include "rule_in_force_test.moc"
