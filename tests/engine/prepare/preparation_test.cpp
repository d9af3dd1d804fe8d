#include "engine/prepare/predictors.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/training_sets.h"

using namespace claimlens;
using namespace claimlens::testing;

class PreparationTest : public QObject {
    Q_OBJECT

    static double scaled(const Features& features, std::size_t feature, std::size_t row) {
        return (features.columns[feature].numbers[row] - features.schema[feature].centre) /
               features.schema[feature].spread;
    }
    static QString levelAt(const Features& features, std::size_t row) {
        return features.schema[0].levels[features.columns[0].levels[row]];
    }

private Q_SLOTS:
    void validationRowsAreFilledAndScaledByTrainingFigures() {
        const TrainingSet training = trainingSetOf({Column::ofNumbers("x", {10, 20, 30})}, {0, 1, 0});
        const Features features =
            training.preparation().apply(Table({Column::ofNumbers("x", {1000, missingNumber})}));
        QCOMPARE(scaled(features, 0, 0), 98.0);
        QCOMPARE(scaled(features, 0, 1), 0.0);
    }

    void scalingUsesTheSampleStandardDeviationOrTheRange() {
        const Table twenty({Column::ofNumbers("x", {20})});
        const std::vector columns{Column::ofNumbers("x", {8, 12, 16})};
        QCOMPARE(scaled(trainingSetOf(columns, {0, 1, 0}).preparation().apply(twenty), 0, 0), 2.0);
        const TrainingOptions byRange{{.scaling = PreparationOptions::Scaling::Range}};
        QCOMPARE(scaled(trainingSetOf(columns, {0, 1, 0}, byRange).preparation().apply(twenty), 0, 0), 1.5);
    }

    void enormousValuesScaleWithoutOverflow() {
        const TrainingSet training = trainingSetOf({Column::ofNumbers("x", {-1e300, 0, 1e300})}, {0, 1, 0});
        QCOMPARE(scaled(training.whole().features, 0, 2), 1.0);
    }

    void aGapTakesTheMedianOrTheMeanAndIsMarked() {
        const std::vector columns{Column::ofNumbers("x", {1, 2, missingNumber, 4, 13})};
        const Features features = trainingSetOf(columns, {0, 1, 0, 1, 0}).whole().features;
        QCOMPARE(features.columns[0].numbers[2], 3.0);
        QCOMPARE(features.schema[1].levels[features.columns[1].levels[2]], "yes");
        QCOMPARE(features.schema[1].levels[features.columns[1].levels[3]], "no");
        const TrainingOptions byMean{{.imputation = PreparationOptions::Imputation::Mean}};
        QCOMPARE(trainingSetOf(columns, {0, 1, 0, 1, 0}, byMean).whole().features.columns[0].numbers[2], 5.0);
    }

    void rareLevelsArePooledAndAnUnseenOneJoinsThem() {
        const Column kinds = Column::ofTexts("kind", {"b", "a", "a", "a", "b", "x", "y", ""});
        const Table later({Column::ofTexts("kind", {"new", "X", "", " A"})});
        const Preparation pooling = trainingSetOf({kinds}, Labels(8, 1), {{.rareBelow = 2}}).preparation();
        const Features features = pooling.apply(later);
        QCOMPARE(features.schema[0].levels, QStringList({"a", "b", "(other)", "(missing)"}));
        QCOMPARE(QStringList({levelAt(features, 0), levelAt(features, 1), levelAt(features, 2),
                              levelAt(features, 3)}),
                 QStringList({"(other)", "(other)", "(missing)", "a"}));
        QCOMPARE(pooling.unseenRows(later, 0, allRows(4)), Rows{0});

        const TrainingOptions plain{
            {.missingLevel = PreparationOptions::MissingLevel::MostFrequent, .rareBelow = 0}};
        const Features unpooled = trainingSetOf({kinds}, Labels(8, 1), plain).preparation().apply(later);
        QCOMPARE(levelAt(unpooled, 0), "a");
        QCOMPARE(levelAt(unpooled, 2), "a");
    }

    void aColumnThatIsConstantInTrainingIsDropped() {
        const TrainingSet training = trainingSetOf(
            {Column::ofNumbers("same", {7, 7, 7}), Column::ofNumbers("x", {1, 2, 3})}, {0, 1, 0});
        QCOMPARE(training.preparation().schema().size(), 1U);
        QCOMPARE(training.preparation().schema()[0].name, "x");
    }

    void eachFoldFitsItsOwnPreparation() {
        const std::vector<double> values{1, 2, 4, 8, 16, 32};
        const TrainingSet training = trainingSetOf({Column::ofNumbers("x", values)}, {0, 1, 0, 1, 0, 1});
        QCOMPARE(training.foldCount(), 6U);
        for (std::size_t index = 0; index < training.foldCount(); ++index) {
            const Fold fold = training.fold(index);
            QCOMPARE(fold.heldOut.schema[0].centre, (63 - values[fold.heldOutRows.at(0)]) / 5);
        }
    }

    void thePriorCorrectionUndoesUndersampling() {
        Labels labels(1000, 0);
        labels.resize(1100, 1);
        const Sample sample = resample({{}, {}, labels.size()}, labels, 2, Resampling::Undersample, 1);
        QCOMPARE(countClasses(sample.labels, 2), (std::vector<std::size_t>{100, 100}));
        for (const auto& [raw, corrected] : {std::pair(0.5, 1.0 / 11), {0.8, 2.0 / 7}}) {
            std::array probabilities{1 - raw, raw};
            correctPrior(probabilities, sample.priorFactors);
            QCOMPARE(probabilities[1], corrected);
        }
    }

    void aResampledRowKnowsWhereItCameFrom() {
        const Labels labels{0, 0, 1, 0, 0, 0, 1, 0};
        for (const Resampling method : {Resampling::None, Resampling::Undersample, Resampling::Oversample}) {
            const TrainingSet training = trainingSetOf({Column::ofNumbers("place", {0, 1, 2, 3, 4, 5, 6, 7})},
                                                       labels, {.resampling = method});
            const Sample& sample = training.whole();
            for (RowIndex row = 0; row < sample.rowCount(); ++row)
                QCOMPARE(sample.features.columns[0].numbers[row], static_cast<double>(sample.originOf(row)));
        }
    }

    void anOversampledCopyIsHeldOutWithItsOriginal() {
        const LabelledTable table = randomTable(120, 3, 5);
        const TrainingSet training = table.trainingSet({.resampling = Resampling::Oversample});
        QVERIFY(!training.allowsLeaveOneOut());
        for (std::size_t index = 0; index < training.foldCount(); ++index) {
            const Fold fold = training.fold(index);
            const auto counts = countClasses(fold.training.labels, 3);
            QVERIFY(counts[0] == counts[1] && counts[1] == counts[2]);
            QCOMPARE(fold.heldOutRows.size(), 12U);
            for (const double heldOut : fold.heldOut.columns[0].numbers)
                QCOMPARE(std::ranges::count(fold.training.features.columns[0].numbers, heldOut), 0);
        }
    }

    void datesBecomeMonthWeekdayAndDaysBetween() {
        // 2024-02-29 was a Thursday.
        const Table table(
            {Column::ofDates("loss", {19'782, missingNumber}), Column::ofDates("report", {19'790, 19'791})});
        const ColumnUses uses{{Role::Predictor}, {Role::Date}};
        const Settings settings = Settings().set(dateGapsSetting, "loss..report; ");
        const Table derived = predictorTable(table, choosePredictors(table, uses, settings));
        QCOMPARE(derived.names(),
                 QStringList({"loss (month)", "loss (weekday)", "days from loss to report"}));
        QCOMPARE(
            QStringList({derived.column(0).text(0), derived.column(1).text(0), derived.column(2).text(0)}),
            QStringList({"2", "4", "8"}));
        QVERIFY(derived.column(2).isMissing(1));
        VERIFY_CONTAINS(errorFrom([&] {
                            choosePredictors(table, {{Role::Date}, {Role::Afterwards}}, settings);
                        }),
                        "only afterwards");
    }
};

CLAIMLENS_TEST(PreparationTest)
#include "preparation_test.moc"
