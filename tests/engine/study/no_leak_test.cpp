#include "engine/core/archive.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/explore/column_profile.h"
#include "engine/study/comparison.h"
#include "engine/study/nested_validation.h"
#include "engine/synthetic/sample_claims.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class NoLeakTest : public QObject {
    Q_OBJECT

    /// Everything that was estimated from data, as bytes.
    static QByteArray fittedValues(const Table& table, const StudySettings& settings) {
        const StudyResults results = trainStudy(planStudy(table, settings));
        ArchiveWriter archive;
        archive("predictors", results.plan->predictors);
        archive("preparation", results.plan->preparation);

        for (const ColumnUse& use : results.plan->uses) {
            archive("role", use.role);
            archive("aloneAuc", use.aloneAuc);
        }
        DecisionSettings decision{.origin = ThresholdOrigin::TrainingMinimum};
        decision.losses.missedClaim() = {100, 5, "days_to_settle"};
        const Comparison comparison(results, decision);
        archive("steering", comparison.losses().steering);
        for (const Standing& standing : comparison.standings()) {
            const ModelResult& model = *standing.model;
            model.scorer.model->save(archive);
            archive("priorFactors", model.scorer.priorFactors);
            archive("calibration", model.scorer.calibration);
            archive("tuning", model.tuning);
            archive("scores", model.heldOut.scores());
            archive("threshold", standing.rule.value_or(DecisionRule()).threshold);
        }
        return archive.finish();
    }

    /// Every cell of these rows is replaced, outcomes too, and levels are numbered afresh as a reader would.
    static Table scrambled(Table table, const Rows& rows, const QString& keptColumn, Random& random) {
        for (std::size_t index = 0; index < table.columnCount(); ++index) {
            const Column column = table.column(index);
            if (column.name() == keptColumn)
                continue;
            std::vector<double> numbers(column.numbers().begin(), column.numbers().end());
            QStringList texts;
            for (std::size_t row = 0; column.isCategory() && row < column.size(); ++row)
                texts << column.text(row);
            const bool mayBeNew = column.name() != "fraud_found" && column.name() != "days_to_settle";
            for (const RowIndex row : rows) {
                if (column.isCategory())
                    texts[row] = mayBeNew && random.below(3) == 0
                                     ? "unheard of"
                                     : column.levels()[random.below(column.levels().size())];
                else
                    numbers[row] = mayBeNew && random.below(4) == 0 ? missingNumber : random.below(30'000);
            }
            table = table.withColumn(index, column.isCategory()
                                                ? Column::ofTexts(column.name(), texts)
                                                : (column.type() == ColumnType::Date
                                                       ? Column::ofDates
                                                       : Column::ofNumbers)(column.name(), numbers));
        }
        return table;
    }

    static QString anyOf(const QStringList& choices, Random& random) {
        return choices[random.below(choices.size())];
    }

private Q_SLOTS:
    void nothingFittedDependsOnValidationOrTestRows() {
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            Random random(seed);
            QStringList parts;
            for (int row = 0; row < 700; ++row)
                parts << anyOf({"train", "train", "train", "validation", "test"}, random);
            const Table table = sampleClaims(700, seed).withColumn(0, Column::ofTexts("part", parts));
            const StudySettings settings = sampleSettings(
                {anyOf({"split.method=column", "split.method=order", "split.method=time"}, random),
                 "split.column=part",
                 "prepare.imbalance=" + anyOf({"none", "undersample", "oversample", "weight"}, random),
                 "prepare.impute=" + anyOf({"median", "mean"}, random),
                 "prepare.scale=" + anyOf({"standard", "range"}, random),
                 "prepare.dates=" + anyOf({"on", "off"}, random),
                 "prepare.rare_below=" + anyOf({"0", "30"}, random),
                 "calibration=" + anyOf({"on", "isotonic"}, random)});
            StudySettings chosen = settings;
            if (settings.values.text(splitMethodSetting) == "time")
                chosen.values.set(splitColumnSetting, "incident_date");
            const Split split = planStudy(table, chosen)->split;
            Rows others = split.validation;
            others.insert(others.end(), split.test.begin(), split.test.end());
            QVERIFY(fittedValues(table, chosen) ==
                    fittedValues(scrambled(table, others, chosen.values.text(splitColumnSetting), random),
                                 chosen));
            if (seed == 1)
                QVERIFY(fittedValues(table, chosen) !=
                        fittedValues(scrambled(table, {split.training[0]},
                                               chosen.values.text(splitColumnSetting), random),
                                     chosen));
        }
    }

    void oneThreadAndManyGiveTheSameResults() {
        const Table table = sampleClaims(6000);
        std::array<QByteArray, 2> fitted;
        withThreads(1, [&] { fitted[0] = fittedValues(table, sampleSettings()); });
        withThreads(7, [&] { fitted[1] = fittedValues(table, sampleSettings()); });
        QVERIFY(fitted[0] == fitted[1]);
    }

    void theOrderOfTheColumnsChangesNoScore() {
        const Table table = sampleClaims(900);
        auto reversed = table.columns();
        std::ranges::reverse(reversed);
        const StudyResults first = trainStudy(planStudy(table, sampleSettings()));
        const StudyResults second = trainStudy(planStudy(Table(reversed), sampleSettings()));
        for (std::size_t model = 0; model < first.models.size(); ++model)
            for (std::size_t claim = 0; claim < first.rows().size(); ++claim)
                COMPARE_NEAR(first.models[model]->assessed.scores().row(claim)[1],
                             second.models[model]->assessed.scores().row(claim)[1], 1e-7);
    }

    void aShuffledOutcomeScoresAtChance_data() {
        QTest::addColumn<QStringList>("assignments");
        for (const QString imbalance : {"none", "undersample", "oversample", "weight"}) {
            for (const QString calibration : {"on", "isotonic", "off"}) {
                const QStringList common{"prepare.imbalance=" + imbalance, "calibration=" + calibration};
                QTest::addRow("%s, tuned", qPrintable(common.join(' '))) << common;
                QTest::addRow("%s, fixed", qPrintable(common.join(' ')))
                    << common + QStringList{"forest.min_leaf=1", "knn.k=3", "tree.prune=off"};
            }
        }
    }

    void aShuffledOutcomeScoresAtChance() {
        QFETCH(QStringList, assignments);
        Random random(9);
        QStringList outcomes;
        for (int row = 0; row < 3000; ++row)
            outcomes << (random.below(5) == 0 ? "Yes" : "No");
        const Table claims = sampleClaims(3000);
        const Table table =
            claims.withColumn(claims.indexOf("fraud_found"), Column::ofTexts("fraud_found", outcomes));
        // Three and a half standard errors of an AUC on 300 positives and 1,200 negatives.
        for (const ModelResultPointer& model :
             trainStudy(planStudy(table, sampleSettings(assignments << "split.test=0"
                                                                    << "split.validation=50")))
                 .models) {
            COMPARE_NEAR(model->assessed.overallAuc().value_or(0), 0.5, 0.065);
            COMPARE_NEAR(model->heldOut.overallAuc().value_or(0), 0.5, 0.065);
        }
    }

    void probabilitiesReturnToThePrevalenceAfterResampling() {
        for (const QString imbalance : {"undersample", "oversample", "weight"}) {
            const StudyResults results =
                trainStudy(planStudy(sampleClaims(6000), sampleSettings({"prepare.imbalance=" + imbalance})));
            const double prevalence = static_cast<double>(std::ranges::count(results.labels(), 1)) / 1200;
            for (const ModelResultPointer& model : results.models) {
                const std::vector<double> scores = model->assessed.scores().ofClass(1);
                COMPARE_NEAR(std::reduce(scores.begin(), scores.end()) / 1200, prevalence, 0.03);
            }
        }
    }

    void nestedValidationScoresEveryOpenRowAndNoTestRow() {
        const auto plan = planStudy(sampleClaims(1500), sampleSettings({"nested=on"}, {"logistic"}));
        const ScoredClaims nested =
            crossValidateNested(*plan, *plan->settings.chosenLearners().front()).scored;
        Rows scored = nested.rows();
        scored.insert(scored.end(), plan->split.test.begin(), plan->split.test.end());
        std::ranges::sort(scored);
        QCOMPARE(scored, allRows(1500));
        QVERIFY(nested.overallAuc() > 0.65);
        QCOMPARE(trainStudy(plan).models.front()->nestedAuc, nested.overallAuc());
    }

    void profilesSortingAndSearchGiveNoSealedCellAway() {
        const Table table = sampleClaims(800);
        const StudySettings settings = sampleSettings({"split.method=order"});
        const auto seen = [&](const Table& claims) {
            const auto plan = planStudy(claims, settings);
            const SealedCells sealed = sealedCellsOf({plan});
            ArchiveWriter archive;
            for (const ColumnProfile& profile : profileColumns(*plan, sealed)) {
                archive("counts", profile.counts);
                for (const Band& band : profile.bands)
                    archive("band", inWords(band, {}));
                archive("summary", inWords(profile.summary, {}));
            }
            for (const QString name : {"fraud_found", "amount_paid", "days_to_settle"})
                archive("order", queryRows(claims, {.sortColumn = claims.indexOf(name)}, sealed));
            return archive.finish();
        };
        Random random(1);
        const auto plan = planStudy(table, settings);
        QVERIFY(seen(table) == seen(scrambled(table, plan->split.test, {}, random)));
        const Table outcomeAlone({table.column("fraud_found")});
        const SealedCells sealed{sealedCellsOf({plan}).rows, {true}};
        QVERIFY(queryRows(outcomeAlone, {"o"}, sealed).back() < plan->split.test.front());
    }
};

CLAIMLENS_TEST(NoLeakTest)
#include "no_leak_test.moc"
