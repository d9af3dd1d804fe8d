#include "engine/evaluate/metrics.h"
#include "engine/present/metric_words.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class MetricsTest : public QObject {
    Q_OBJECT

    static void expectRates(const BinaryCounts& counts, const std::map<Metric, double>& expected) {
        for (const auto& [metric, value] : expected)
            COMPARE_NEAR(valueOf(metric, counts).value_or(-1), value, 5e-5);
    }

private Q_SLOTS:
    void knownMatricesGiveTheirRates() {
        using enum Metric;
        expectRates({12, 8, 10, 70}, {{Sensitivity, 0.6},
                                      {Precision, 0.5455},
                                      {Specificity, 0.875},
                                      {Accuracy, 0.82},
                                      {F1, 0.5714},
                                      {FalsePositiveRate, 0.125},
                                      {FalseNegativeRate, 0.4},
                                      {ErrorRate, 0.18},
                                      {FlagRate, 0.22}});
        expectRates(
            {16, 4, 16, 64},
            {{Sensitivity, 0.8}, {Precision, 0.5}, {Specificity, 0.8}, {Accuracy, 0.8}, {F1, 0.6154}});
        expectRates(
            {14, 6, 8, 72},
            {{Sensitivity, 0.7}, {Precision, 0.6364}, {Specificity, 0.9}, {Accuracy, 0.86}, {F1, 0.6667}});
        expectRates({18, 6, 12, 64}, {{Sensitivity, 0.75}, {Precision, 0.6}});
        expectRates({10, 10, 5, 55}, {{Accuracy, 0.8125}, {Specificity, 0.9167}});
    }

    void withNothingFlaggedPrecisionIsUndefinedAndSaysWhy() {
        const BinaryCounts counts{0, 2, 0, 8};
        QVERIFY(!valueOf(Metric::Precision, counts) && !intervalOf(Metric::Precision, counts));
        expectRates(counts, {{Metric::Sensitivity, 0}, {Metric::Accuracy, 0.8}});
        VERIFY_CONTAINS(workingOf(Metric::Precision, counts), "Undefined, because no claim is flagged");
    }

    void theIntervalIsWilsons() {
        // R: prop.test(12, 20, correct = FALSE)
        const Interval interval = intervalOf(Metric::Sensitivity, {12, 8, 10, 70}).value_or(Interval());
        COMPARE_NEAR(interval.low, 0.3865815, 1e-7);
        COMPARE_NEAR(interval.high, 0.7811935, 1e-7);
    }

    void theWorkingHasTheNumbersInIt() {
        VERIFY_CONTAINS(workingOf(Metric::F1, {12, 8, 10, 70}),
                        "2 × TP / (2 × TP + FN + FP) = 2 × 12 / (2 × 12 + 8 + 10) = 0.5714");
    }

    void aClassStandsAgainstTheRest() {
        ConfusionMatrix confusion(3);
        for (const auto& [actual, decided] :
             std::vector<std::pair<int, int>>{{0, 0}, {0, 2}, {1, 2}, {2, 2}, {2, 1}, {1, 0}})
            confusion.add(actual, decided);
        QVERIFY(confusion.counts(2) == (BinaryCounts{.tp = 1, .fn = 1, .fp = 2, .tn = 2}));
        QCOMPARE(confusion.accuracy(), 2.0 / 6);
    }
};

CLAIMLENS_TEST(MetricsTest)
#include "metrics_test.moc"
