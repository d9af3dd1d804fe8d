#include "engine/models/cross_validation.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/training_sets.h"

using namespace claimlens;
using namespace claimlens::testing;

namespace {

/// The first candidate gives each row its own number in thousandths, and the second one half.
std::vector<Scores> rowNumbersAndHalves(const Fold& fold, std::size_t, const JobControl&) {
    std::vector<Scores> scores(2);
    for (const RowIndex row : fold.heldOutRows) {
        scores[0].values.insert(scores[0].values.end(), {1 - row / 1000.0, row / 1000.0});
        scores[1].values.insert(scores[1].values.end(), {0.5, 0.5});
    }
    return scores;
}

} // namespace

class CrossValidationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachRowGetsItsOwnScoreInOrderUpToTheLimit() {
        const TrainingSet training = randomTable(200, 2, 1).trainingSet();
        for (const std::size_t limit : {5000, 60, 7}) {
            const HeldOutScores heldOut =
                crossValidate(training, rowNumbersAndHalves, {2, limit}, {}).front();
            QCOMPARE(heldOut.rows.size(), std::min<std::size_t>(limit, 200));
            QVERIFY(std::ranges::is_sorted(heldOut.rows));
            for (std::size_t index = 0; index < heldOut.rows.size(); ++index)
                QCOMPARE(heldOut.scores.row(index)[1], heldOut.rows[index] / 1000.0);
        }
    }

    void theWholeSetsCorrectionGivesEachFoldItsOwnPrevalence() {
        const TrainingSet training = trainingSetOf({Column::ofNumbers("x", {1, 2, 3, 4, 5, 6})},
                                                   {1, 1, 0, 0, 0, 0}, {.resampling = Resampling::Weight});
        Scores scores = crossValidate(training, rowNumbersAndHalves, {2}, {}).back().scores;
        for (std::size_t row = 0; row < 6; ++row) {
            correctPrior(scores.row(row), training.whole().priorFactors);
            COMPARE_NEAR(scores.row(row)[1], row < 2 ? 0.2 : 0.4, 1e-12);
        }
    }
};

CLAIMLENS_TEST(CrossValidationTest)
#include "cross_validation_test.moc"
