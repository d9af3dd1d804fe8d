#include "engine/core/archive.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/evaluate/auc.h"
#include "engine/explain/permutation_importance.h"
#include "engine/models/learners.h"
#include "engine/study/training.h"
#include "tests/support/checks.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/training_sets.h"

using namespace claimlens;
using namespace claimlens::testing;

/// What every learner promises. Each test runs once for each one in learners.cpp.
class LearnerContractTest : public QObject {
    Q_OBJECT

    static constexpr std::array everyResampling{Resampling::None, Resampling::Undersample,
                                                Resampling::Oversample, Resampling::Weight};

    static const Learner& learner() {
        QFETCH_GLOBAL(QString, name);
        return learnerNamed(name);
    }

    /// The defaults, but that an ensemble is small.
    static Settings withTrees(int trees = 30) {
        Settings settings;
        for (const SettingSpec* spec : studySpecs())
            if (spec->key.endsWith(".trees"))
                settings.set(*spec, QString::number(trees));
        return settings;
    }

    static Fit fitOf(const TrainingSet& training, const JobControl& job = {}) {
        return learner().fit({training, withTrees(), true, job});
    }

    static QByteArray savedAccount(const FitNote& summary, const FitNotes& notes,
                                   const std::optional<TuningCurve>& tuning) {
        ArchiveWriter archive;
        archive("summary", summary);
        archive("notes", notes);
        archive("tuning", tuning);
        return archive.finish();
    }

    static bool areSame(const Fit& one, const Fit& other) {
        return savedBytes(*one.model) == savedBytes(*other.model) && one.heldOut == other.heldOut &&
               savedAccount(one.summary, one.notes, one.tuning) ==
                   savedAccount(other.summary, other.notes, other.tuning);
    }

    static double heldOutAuc(const TrainingSet& training) {
        const HeldOutScores heldOut = fitOf(training).heldOut;
        return meanAuc(heldOut.scores, gather(training.labels(), heldOut.rows)).value_or(-1);
    }

    /// With a level that has one outcome, two more that divide it between them, and a copy of a number.
    static LabelledTable entangledTable(std::size_t classes) {
        LabelledTable table = randomTable(400, classes, 3);
        QStringList whole;
        QStringList halves;
        for (std::size_t row = 0; row < table.labels.size(); ++row) {
            const bool isSpecial = row < 60;
            table.labels[row] = isSpecial ? 0 : table.labels[row];
            whole << (isSpecial ? "special" : "usual");
            halves << (isSpecial ? QString("special %1").arg(row % 2) : QString("usual"));
        }
        const auto signal = table.predictors.column("signal").numbers();
        auto columns = table.predictors.columns();
        for (const Column& column : {Column::ofTexts("whole", whole), Column::ofTexts("halves", halves),
                                     Column::ofNumbers("copy", {signal.begin(), signal.end()})})
            columns.push_back(std::make_shared<Column>(column));
        table.predictors = Table(columns);
        return table;
    }

    /// A study of this learner alone, in which the first `trainingRows` train and the rest validate.
    static StudyResults studyOf(const LabelledTable& table, std::size_t trainingRows) {
        QStringList parts;
        QStringList outcomes;
        for (const ClassIndex label : table.labels) {
            parts << (parts.size() < static_cast<qsizetype>(trainingRows) ? "train" : "validation");
            outcomes << (label == 1 ? "yes" : "no");
        }
        auto columns = table.predictors.columns();
        columns.push_back(std::make_shared<Column>(Column::ofTexts("part", parts)));
        columns.push_back(std::make_shared<Column>(Column::ofTexts("y", outcomes)));
        StudySettings settings{.outcome = {.column = "y", .positives = {"yes"}}};
        settings.values = withTrees().set(splitMethodSetting, "column").set(splitColumnSetting, "part");
        for (const Learner& other : learners())
            if (&other != &learner())
                settings.skippedModels.insert(settings.skippedModels.end(), other.name);
        return trainStudy(planStudy(Table(columns), settings));
    }

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<QString>("name");
        for (const Learner& each : learners())
            QTest::newRow(qPrintable(each.name)) << each.name;
    }

    void itsSettingsAreItsOwnAndTakeTheirDefaults() {
        QCOMPARE(std::ranges::count(learners(), learner().name, &Learner::name), 1);
        for (const SettingSpec* spec : learner().settings) {
            QVERIFY(spec->key.startsWith(learner().name + '.'));
            QCOMPARE(spec->checked(spec->defaultValue), spec->defaultValue);
        }
    }

    void threadsChangeNothing() {
        for (const auto& [rows, classes] : {std::pair(4500, 2), {700, 3}}) {
            const TrainingSet training = randomTable(rows, classes, 1).trainingSet();
            Fit one;
            Fit many;
            withThreads(1, [&] { one = fitOf(training); });
            withThreads(5, [&] { many = fitOf(training); });
            QVERIFY(areSame(one, many));
        }
    }

    void theOrderOfTheColumnsChangesNoScore() {
        for (const std::size_t classes : {2, 3}) {
            LabelledTable table = entangledTable(classes);
            const auto scoresOf = [](const LabelledTable& ordered) {
                const TrainingSet training = ordered.trainingSet();
                return fitOf(training).model->predict(training.whole().features, {}).values;
            };
            const std::vector<double> expected = scoresOf(table);
            auto columns = table.predictors.columns();
            std::ranges::reverse(columns);
            for (std::uint64_t seed = 1; seed <= 2; ++seed) {
                table.predictors = Table(columns);
                const std::vector<double> found = scoresOf(table);
                for (std::size_t place = 0; place < expected.size(); ++place)
                    COMPARE_NEAR(found[place], expected[place], 1e-12);
                Random(seed).shuffle(columns);
            }
        }
    }

    void aRowScoresTheSameAloneAsInABatch() {
        const TrainingSet training = randomTable(400, 3, 2).trainingSet();
        const Features features = training.preparation().apply(randomTable(700, 3, 3).predictors);
        const auto model = fitOf(training).model;
        const Scores batch = model->predict(features, {});
        for (RowIndex row = 0; row < features.rowCount; row += 33)
            QVERIFY(
                std::ranges::equal(model->predict(features.select(Rows{row}), {}).values, batch.row(row)));
        QCOMPARE(model->predict(features.select({}), {}).rowCount(), 0U);
    }

    void aReloadedModelScoresAndExplainsTheSame() {
        const TrainingSet training = entangledTable(3).trainingSet();
        const Features& features = training.whole().features;
        const auto model = fitOf(training).model;
        const QByteArray bytes = savedBytes(*model);
        const auto loaded = learner().load(ArchiveReader(bytes), features.schema, 3);
        QVERIFY(loaded->predict(features, {}) == model->predict(features, {}));
        QVERIFY(savedBytes(*loaded) == bytes);
        QCOMPARE(loaded->form().index(), model->form().index());
        const Features background = features.select(allRows(3));
        QCOMPARE(attributionOf(*loaded, features, 99, 2, background).byFeature,
                 attributionOf(*model, features, 99, 2, background).byFeature);
    }

    void whatItSaysOfAFitIsSavedAsFactsAndTakesTheStudysWords() {
        const Wording mail{.row = "e-mail", .rows = "e-mails"};
        for (const TrainingSet& training :
             {entangledTable(2).trainingSet(),
              trainingSetOf({Column::ofNumbers("x", {0, 0, 0, 0})}, {0, 1, 0, 1})}) {
            const Fit fit = fitOf(training);
            const QByteArray bytes = savedAccount(fit.summary, fit.notes, fit.tuning);
            const ArchiveReader archive(bytes);
            const auto summary = archive.take<FitNote>("summary");
            const auto notes = archive.take<FitNotes>("notes");
            QVERIFY(savedAccount(summary, notes, archive.take<std::optional<TuningCurve>>("tuning")) ==
                    bytes);
            QVERIFY(!textOf(summary, mail).isEmpty());
            QCOMPARE(textsOf(notes, mail), textsOf(fit.notes, mail));
            QVERIFY(!(textsOf(notes, mail).join(' ') + textOf(summary, mail)).contains("claim"));
        }
    }

    void aDamagedModelIsRefusedOrStillGivesProbabilities() {
        LabelledTable table = randomTable(14, 3, 5);
        table.predictors = Table({table.predictors.column("signal"), table.predictors.column("colour")});
        const TrainingSet training = table.trainingSet({.preparation = {.rareBelow = 0}});
        QVERIFY(survivesDamage(learner(), *learner().fit({training, withTrees(2)}).model, training.whole()));
    }

    void skippingHeldOutScoresLeavesTheModelAsItIs() {
        const TrainingSet training = randomTable(300, 2, 4).trainingSet();
        QVERIFY(savedBytes(*learner().fit({training, withTrees(), false}).model) ==
                savedBytes(*fitOf(training).model));
    }

    void cancellingStopsTheFitAtAnyStageAndStopsPrediction() {
        const TrainingSet training = randomTable(500, 2, 5).trainingSet();
        std::stop_source stopped;
        stopped.request_stop();
        const JobControl cancelled{stopped.get_token(), {}};
        QVERIFY_THROWS_EXCEPTION(Cancelled, fitOf(training, cancelled));
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 fitOf(training).model->predict(training.whole().features, cancelled));
        for (const double stage : {0.0, 0.25, 0.5, 0.9}) {
            std::stop_source stop;
            const auto stopAtStage = [&](double done) {
                if (done >= stage)
                    stop.request_stop();
            };
            QVERIFY_THROWS_EXCEPTION(Cancelled, fitOf(training, {stop.get_token(), stopAtStage}));
        }
    }

    void itLearnsTwoClassesOrSeveral() {
        for (const std::size_t classes : {2, 4}) {
            for (const Resampling resampling : everyResampling) {
                const TrainingSet training =
                    randomTable(600, classes, 6).trainingSet({.resampling = resampling});
                const LabelledTable fresh = randomTable(600, classes, 7);
                const Fit fit = fitOf(training);
                const Scores scores = fit.model->predict(training.preparation().apply(fresh.predictors), {});
                QCOMPARE(scores.classCount, classes);
                QVERIFY(areProbabilities(scores) && areProbabilities(fit.heldOut.scores));
                QVERIFY(meanAuc(scores, fresh.labels) > 0.65);
                QVERIFY(meanAuc(fit.heldOut.scores, gather(training.labels(), fit.heldOut.rows)) > 0.65);
            }
        }
    }

    void foldsWithoutFeaturesOrAClassStillGiveProbabilities() {
        for (const double odd : {0.0, 1.0}) {
            for (const Resampling resampling : everyResampling) {
                const TrainingSet training = trainingSetOf({Column::ofNumbers("x", {0, 0, 0, odd, 0, 0})},
                                                           {0, 0, 0, 2, 0, 0}, {.resampling = resampling});
                const Fit fit = fitOf(training);
                QCOMPARE(fit.heldOut.rows, allRows(6));
                QVERIFY(areProbabilities(fit.heldOut.scores));
                QVERIFY(areProbabilities(fit.model->predict(training.whole().features, {})));
            }
        }
    }

    void attributionsAddUpToTheRawScoreAndFindTheSignal() {
        for (const std::size_t classes : {2, 3}) {
            const TrainingSet training = randomTable(500, classes, 4).trainingSet();
            const Features& features = training.whole().features;
            const Features background = features.select(sampleRows(features.rowCount, 8, 1));
            const auto model = fitOf(training).model;
            const Scores scores = model->predict(features, {});
            const auto last = static_cast<ClassIndex>(classes - 1);
            std::map<QString, double> sizes;
            for (RowIndex row = 0; row < features.rowCount; row += 17) {
                const Attribution parts = attributionOf(*model, features, row, last, background);
                const Attribution ofFirst = attributionOf(*model, features, row, 0, background);
                if (parts.scale == AttributionScale::LogOdds) {
                    COMPARE_NEAR(parts.total() - ofFirst.total(),
                                 std::log(scores.row(row)[last] / scores.row(row)[0]), 1e-10);
                } else {
                    COMPARE_NEAR(parts.total(), scores.row(row)[last], 1e-14);
                    COMPARE_NEAR(ofFirst.total(), scores.row(row)[0], 1e-14);
                }
                for (std::size_t feature = 0; feature < features.schema.size(); ++feature)
                    sizes[features.schema[feature].name] += std::abs(parts.byFeature.at(feature));
            }
            QVERIFY(sizes["signal"] > 2 * sizes["noise"]);
        }
    }

    void importanceFindsTheSignalAndNotTheNoise() {
        const StudyResults results = studyOf(randomTable(2000, 2, 5), 1000);
        const Importance importance = importanceOf(*results.plan, *results.models.front());
        QCOMPARE(importance.predictors.size(), 5U);
        QCOMPARE(importance.predictors.front().name, "signal");
        QVERIFY(importance.predictors.front().aucLoss > 0.1);
        for (const PredictorImportance& predictor : importance.predictors)
            QVERIFY(predictor.aucLoss < 0.02 || (predictor.name != "noise" && predictor.name != "colour"));
    }

    void nothingIsFittedFromValidationRows() {
        const LabelledTable table = randomTable(500, 2, 8);
        LabelledTable altered = table;
        Rows rows = allRows(500);
        std::fill(rows.begin() + 300, rows.end(), 499);
        altered.predictors = table.predictors.select(rows);
        std::reverse(altered.labels.begin() + 300, altered.labels.end());
        const auto fitted = [](const LabelledTable& from, std::size_t trainingRows) {
            const ModelResultPointer model = studyOf(from, trainingRows).models.front();
            ArchiveWriter archive;
            archive("calibration", model->scorer.calibration);
            archive("heldOut", model->heldOut.scores());
            return archive.finish() + savedBytes(*model->scorer.model);
        };
        QVERIFY(fitted(table, 300) == fitted(altered, 300));
        QVERIFY(fitted(table, 350) != fitted(altered, 350));
    }

    void heldOutScoresOfAShuffledOutcomeAreAtChance() {
        LabelledTable table = randomTable(1500, 2, 6);
        Random(1).shuffle(table.labels);
        for (const Resampling resampling : everyResampling)
            COMPARE_NEAR(heldOutAuc(table.trainingSet({.resampling = resampling})), 0.5, 0.06);
    }

    void copiesInOneGroupDoNotFlatterHeldOutScores() {
        LabelledTable table = randomTable(500, 2, 7);
        Random(1).shuffle(table.labels);
        Rows groups(2000);
        for (RowIndex row = 0; row < groups.size(); ++row)
            groups[row] = row / 4;
        QVERIFY(heldOutAuc({table.predictors.select(groups), gather(table.labels, groups), 2,
                            Folds::byGroup(groups, 10, 1)}) < 0.57);
    }
};

CLAIMLENS_TEST(LearnerContractTest)
#include "learner_contract_test.moc"
