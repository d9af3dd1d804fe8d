#include "engine/explain/partial_dependence.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;

namespace {

/// Amounts 0 to 99, of which every fourth is of kind b.
Features hundredAmounts() {
    Features features{{{.name = "amount"}, {.name = "kind", .levels = {"a", "b"}}}, {{}, {}}, 100};
    for (int row = 0; row < 100; ++row) {
        features.columns[0].numbers.push_back(row);
        features.columns[1].levels.push_back(row % 4 == 0 ? 1 : 0);
    }
    return features;
}

Scores amountAndKind(const Features& features, const JobControl&) {
    Scores scores = Scores::zeros(features.rowCount, 2);
    for (std::size_t row = 0; row < features.rowCount; ++row) {
        scores.row(row)[1] = features.columns[0].numbers[row] / 200 + 0.4 * features.columns[1].levels[row];
        scores.row(row)[0] = 1 - scores.row(row)[1];
    }
    return scores;
}

} // namespace

class PartialDependenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNumberIsTriedAtItsQuantiles() {
        const PartialDependence found = partialDependence(amountAndKind, hundredAmounts(), 0, {.points = 5});
        QCOMPARE(found.values, (std::vector<double>{10, 30, 50, 70, 90}));
        for (std::size_t point = 0; point < 5; ++point)
            COMPARE_NEAR(found.means.row(point)[1], found.values[point] / 200 + 0.1, 1e-12);
    }

    void aCategoryIsTriedAtEachLevel() {
        const PartialDependence found = partialDependence(amountAndKind, hundredAmounts(), 1);
        QCOMPARE(found.levels, (QStringList{"a", "b"}));
        COMPARE_NEAR(found.means.row(0)[1], 49.5 / 200, 1e-12);
        COMPARE_NEAR(found.means.row(1)[1], 49.5 / 200 + 0.4, 1e-12);
    }

    void aMostlyZeroAmountStillShowsItsOtherValues() {
        Features features = hundredAmounts();
        std::fill_n(features.columns[0].numbers.begin(), 93, 0);
        QCOMPARE(partialDependence(amountAndKind, features, 0, {.points = 5}).values,
                 (std::vector<double>{0, 93, 95, 97, 99}));
    }
};

CLAIMLENS_TEST(PartialDependenceTest)
#include "partial_dependence_test.moc"
