#include "engine/core/random.h"
#include "engine/explain/permutation_importance.h"
#include "engine/models/forest/forest_model.h"
#include "engine/models/forest/forest_views.h"
#include "engine/present/decision_tables.h"
#include "engine/present/test_set_tables.h"
#include "engine/present/test_set_words.h"
#include "engine/project/envelope.h"
#include "engine/project/project_file.h"
#include "engine/project/saved_parts.h"
#include "engine/study/refresh.h"
#include "tests/support/checks.h"
#include "tests/support/full_disk.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/trained_studies.h"

#include <QLocale>
#include <QScopeGuard>

using namespace claimlens;
using namespace claimlens::testing;

class ProjectFileTest : public QObject {
    Q_OBJECT

    static QString figuresOf(const Study& study) {
        const Comparison comparison(study.results, study.decision);
        return plainText(standingsTable(comparison)) + plainText(ratesTable(comparison)) +
               plainText(looksTable(study.ledger, Wording())) + caveatOf(study.ledger);
    }

    static Scores rescored(const Study& study, const ModelResult& model) {
        const StudyPlan& plan = *study.results.plan;
        return scoreRows(plan, model, plan.table, plan.split.validation);
    }

    static void checkRoundTrip(Study study) {
        study.ledger.noteLook(lookAtTestSet({study.results, study.decision}, 0));
        saveProject(scratchPath("round.claimlens"), study);
        const Study reopened = loadProject(scratchPath("round.claimlens"));
        QVERIFY(reopened.settings == study.settings && reopened.decision == study.decision);
        QVERIFY(reopened.results.plan->settings == study.results.plan->settings);
        QCOMPARE(figuresOf(reopened), figuresOf(study));
        QVERIFY(encodeStudy(reopened) == encodeStudy(study));
        for (std::size_t index = 0; index < study.results.models.size(); ++index)
            QVERIFY(rescored(reopened, *reopened.results.models[index]) ==
                    study.results.models[index]->assessed.scores());
    }

    static QString refusalOf(const QByteArray& file) {
        return errorFrom([&] { decodeStudy(openEnvelope(file)); });
    }

    const Study& small() {
        if (!small_)
            small_ = trainedStudy({}, 120);
        return *small_;
    }

    std::optional<Study> small_;

private Q_SLOTS:
    void everyKindOfModelReopensToTheSameFigures() { checkRoundTrip(trainedStudy()); }

    void moreClassesReopenToTheSameFigures() { checkRoundTrip(trainedStudy(useThreeClasses)); }

    void changedTypesScoreColumnsAndStaleResultsReopen() {
        Study study = trainedStudy([](Study& edited) {
            edited.settings.types["witnesses"] = ColumnType::Category;
            edited.settings.roles["claimed_amount"] = Role::Score;
            edited.settings.values.set(splitMethodSetting, "time")
                .set(splitColumnSetting, "incident_date")
                .set(datePartsSetting, "on")
                .set(dateGapsSetting, "incident_date..report_date")
                .set(resamplingSetting, "undersample")
                .set(calibrationSetting, "isotonic");
            edited.decision.origin = ThresholdOrigin::TrainingMinimum;
            edited.decision.losses.missedClaim() = {50, 0.4, "vehicle_value"};
            edited.decision.capacity = Capacity{12.5, true};
        });
        study.settings.types.clear();
        study.settings.values.set(seedSetting, "9");
        checkRoundTrip(study);
    }

    void aProjectPreparedUnderOtherRulesOpensWhole() {
        Study study = trainedStudy([](Study& edited) {
            edited.settings.values.set(studySpecNamed("prepare.rare_below"), "45")
                .set(studySpecNamed("prepare.indicators"), "off");
        });
        // To today's rules, these settings and this preparation now disagree, as an older version's would.
        study.settings.values.set(studySpecNamed("prepare.rare_below"), "5")
            .set(studySpecNamed("prepare.indicators"), "on");
        const auto plan = std::make_shared<StudyPlan>(*study.results.plan);
        plan->settings = study.settings;
        study.results.plan = plan;
        QVERIFY(planStudy(study.data.table, study.settings)->preparation.schema().size() >
                plan->preparation.schema().size());
        checkRoundTrip(study);

        const Study reopened = decodeStudy(encodeStudy(study));
        const TrainingSet& training = *reopened.results.plan->training;
        QVERIFY(training.preparation() == plan->preparation);
        QVERIFY(training.whole().features.columns == plan->training->whole().features.columns);
        const auto outOfBagAuc = [](const StudyResults& results) {
            return importanceOf(*results.plan, *results.models[results.indexOf("forest")]).auc;
        };
        QCOMPARE(outOfBagAuc(reopened.results), outOfBagAuc(study.results));
    }

    void theWordingAndEveryDigitOfASettingReopen() {
        Study study = small();
        study.decision.wording = {"e-mail", "e-mails", "block", "deliver", "£"};
        study.settings.values.set(studySpecNamed("logistic.ridge"), "1125e-3");
        const QLocale before;
        QLocale::setDefault(QLocale::German);
        const auto restore = qScopeGuard([&] { QLocale::setDefault(before); });
        const Study reopened = decodeStudy(encodeStudy(study));
        QVERIFY(reopened.decision.wording == study.decision.wording);
        QCOMPARE(reopened.settings.values.number(studySpecNamed("logistic.ridge")), 1.125);
    }

    void foldsAndResampledRowsAreNotDrawnAgain() {
        Study study = trainedStudy(
            [](Study& edited) { edited.settings.values.set(resamplingSetting, "undersample"); }, 200);
        // Another seed stands for a later version's other draws.
        const auto plan = std::make_shared<StudyPlan>(*study.results.plan);
        plan->settings.values.set(seedSetting, "99");
        study.results.plan = plan;
        const Study reopened = decodeStudy(encodeStudy(study));
        const TrainingSet& training = *reopened.results.plan->training;
        QCOMPARE(training.whole().origins, plan->training->whole().origins);
        QCOMPARE(training.folds().heldOut(0), plan->training->folds().heldOut(0));
    }

    void aForestIsJudgedOnItsSavedBagsAndNotOnItsSeed() {
        const StudyResults& results = small().results;
        const TrainingSet& training = *results.plan->training;
        const Forest& grown =
            dynamic_cast<const ForestModel&>(*results.models[results.indexOf("forest")]->scorer.model)
                .forest();
        Forest reseeded = grown;
        ++reseeded.options.seed;
        ArchiveWriter writer;
        reseeded.save(writer);
        const QByteArray contents = writer.finish();
        const Forest reopened = Forest::load(ArchiveReader(contents), training.preparation().schema(), 2);
        QCOMPARE(forestErrorByTrees(reopened, training, {}).points.back().brierScore,
                 forestErrorByTrees(grown, training, {}).points.back().brierScore);
    }

    void aLearnerNewerThanTheProjectIsSwitchedOffAndAnUnknownSettingSkipped() {
        ArchiveWriter older;
        older("outcome", small().settings.outcome);
        older("knownModels", QStringList{"tree", "of a later version"});
        older("values", std::map<QString, QString>{{"seed", "5"}, {"of a later version", "on"}});
        const QByteArray contents = older.finish();
        const StudySettings settings = saved::loadSettings(ArchiveReader(contents), small().data.table);
        QCOMPARE(settings.chosenLearners().size(), 1U);
        QCOMPARE(settings.chosenLearners().front()->name, "tree");
        QCOMPARE(settings.values.integer(seedSetting), 5);
    }

    void anUntrainedStudyOfManyFramesReopens() {
        std::vector<double> values(1'200'000);
        std::iota(values.begin(), values.end(), 0.5);
        const Study study{{Table({Column::ofNumbers("amount", values)}), {}}};
        const Study reopened = decodeStudy(openEnvelope(sealEnvelope(encodeStudy(study))));
        QVERIFY(reopened.results.isEmpty());
        QVERIFY(std::ranges::equal(reopened.data.table.column(0).numbers(), values));
    }

    void aFileCutAnywhereIsRefused() {
        const QByteArray file = sealEnvelope(encodeStudy(small()));
        for (qsizetype size = projectSignature.size(); size < file.size(); size += 1 + size / 8)
            VERIFY_CONTAINS(refusalOf(file.first(size)), "cut short");
        VERIFY_CONTAINS(refusalOf(file + 'x'), "damaged");
        VERIFY_CONTAINS(refusalOf("a,b\n1,2\n"), "not a ClaimLens project");
    }

    void aChangedBitIsRefusedOrChangesNothing() {
        const QByteArray contents = encodeStudy(small());
        const QByteArray file = sealEnvelope(contents);
        for (qsizetype place = 0; place < file.size(); place += 1 + place / 64) {
            QByteArray altered = file;
            altered[place] = static_cast<char>(altered[place] ^ (1 << (place % 8)));
            QByteArray opened = contents;
            errorFrom([&] { opened = openEnvelope(altered); });
            QVERIFY(opened == contents);
        }
    }

    void aNewerFileIsRefusedByItsVersion() {
        QByteArray file = sealEnvelope(encodeStudy(small()));
        file[projectSignature.size()] = static_cast<char>(projectVersion + 1);
        const QString path = writeScratchFile("newer.claimlens", file);
        VERIFY_CONTAINS(errorFrom([&] { loadProject(path); }),
                        path + ". The project file is of format 3, from a newer");
    }

    void alteredContentsAreRefusedOrHarmless() {
        const QByteArray contents = encodeStudy(small());
        Random random(1);
        int refused = 0;
        for (int trial = 0; trial < 600; ++trial) {
            QByteArray altered = contents;
            altered[random.below(contents.size())] = static_cast<char>(random.next());
            refused += !errorFrom([&] {
                            const Study study = decodeStudy(altered);
                            figuresOf(study);
                            for (const ModelResultPointer& model : study.results.models)
                                rescored(study, *model);
                        }).isEmpty();
        }
        QVERIFY(refused > 0 && refused < 600);
    }

    void impossibleValuesAreRefused() {
        const std::vector<std::function<void(Study&, StudyPlan&, ModelResult&)>> faults{
            [](Study& study, auto&, auto&) { study.decision.handThreshold = missingNumber; },
            [](Study& study, auto&, auto&) { study.settings.roles["region"] = Role::Outcome; },
            [](Study& study, auto&, auto&) { study.decision.capacity = Capacity{-1}; },
            [](auto&, StudyPlan& plan, auto&) { plan.split.test.back() = 120; },
            [](auto&, StudyPlan& plan, auto&) { plan.split.test = plan.split.training; },
            [](auto&, StudyPlan& plan, auto&) { plan.outcome.labels[0] = 2; },
            [](auto&, StudyPlan& plan, auto&) { plan.predictors[0].column = "no such column"; },
            [](auto&, auto&, ModelResult& model) { model.name = "oracle"; },
            [](auto&, auto&, ModelResult& model) {
                model.uncalibrated = model.assessed.scores();
                model.uncalibrated.values[0] = missingNumber;
            }};
        for (const auto& fault : faults) {
            Study study = small();
            const auto plan = std::make_shared<StudyPlan>(*study.results.plan);
            const auto model = std::make_shared<ModelResult>(*study.results.models[0]);
            study.results = {plan, {model}};
            fault(study, *plan, *model);
            VERIFY_CONTAINS(refusalOf(sealEnvelope(encodeStudy(study))), "damaged");
        }
    }

    void aSaveThatRunsOutOfRoomLeavesTheOldFile() {
        const Study& study = small();
        const QString path = writeScratchFile("kept.claimlens", "the old project");
        const auto message = errorOnAFullDisk([&] { saveProject(path, study); });
        if (!message)
            QSKIP("This system has no limit on a file's size to set.");
        VERIFY_CONTAINS(*message, "Cannot write " + path);
        QCOMPARE(fileContents(path), "the old project");
    }

    void theKeptFileOfVersion1StillGivesItsFigures() {
        const Study study = loadProject(sourcePath("tests/engine/project/format1/revealed.claimlens"));
        const Comparison comparison(study.results, study.decision);
        QCOMPARE(comparison.standings().size(), 4U);
        QVERIFY(study.ledger.hasRevealed(*study.results.plan));
        const Column& outcome = study.data.table.column("fraud_found");
        const Rows& rows = study.results.plan->split.validation;
        for (const Standing& standing : comparison.standings()) {
            QVERIFY(rescored(study, *standing.model) == standing.model->assessed.scores());
            std::array<std::vector<double>, 2> scores;
            double cost = 0;
            for (std::size_t claim = 0; claim < rows.size(); ++claim) {
                const bool isFraud = outcome.text(rows[claim]) == "Yes";
                const double score = standing.model->assessed.scores().row(claim)[1];
                scores[isFraud].push_back(score);
                cost += score >= 100.0 / 1000 ? (isFraud ? 0 : 100) : (isFraud ? 900 : 0);
            }
            double wins = 0;
            for (const double positive : scores[1])
                for (const double negative : scores[0])
                    wins += positive > negative ? 1 : positive == negative ? 0.5 : 0;
            QCOMPARE(standing.assessment.cost, cost);
            COMPARE_NEAR(standing.model->assessed.overallAuc().value_or(-1),
                         wins / static_cast<double>(scores[0].size() * scores[1].size()), 1e-12);
        }
    }

    void refreshingFromACopyOfTheClaimsKeepsTheLooks() {
        Study study{StudyData::read(writeScratchFile("first.csv", "paid,fraud\n5,yes\n7,no\n"))};
        study.settings.outcome = {"fraud", OutcomeDefinition::Kind::Values, {"yes"}};
        study.ledger.noteLook({});
        const auto looksAfter = [&](const QByteArray& rows) {
            return refreshStudy(study, writeScratchFile("next.csv", "paid,fraud\n" + rows), {})
                .study.ledger.looks()
                .size();
        };
        QCOMPARE(looksAfter("6,yes\n7,no\n"), 1U);
        QCOMPARE(looksAfter("5,no\n7,yes\n"), 0U);
    }

    void refreshingKeepsWhatStillAppliesAndNamesTheRest() {
        ImportOptions options;
        options.columns["code"].type = ColumnType::Category;
        options.columns["paid"].type = ColumnType::Number;
        Study study{
            StudyData::read(writeScratchFile("may.csv", "code,paid,fraud\n1,5,yes\n2,7,no\n"), options)};
        study.settings = {.outcome = {"fraud", OutcomeDefinition::Kind::Values, {"yes"}},
                          .roles = {{"paid", Role::Afterwards}, {"code", Role::Predictor}}};
        study.decision.losses.missedClaim() = {0, 1, "paid"};
        const auto [fresh, changes] =
            refreshStudy(study, writeScratchFile("june.csv", "Fraud,Code,age\nno,3,40\nyes,4,30\n"), options);
        QVERIFY(fresh.data.table.column("code").isCategory());
        QCOMPARE(fresh.settings.outcome.column, "Fraud");
        QVERIFY(fresh.settings.roles == ChosenRoles({{"Code", Role::Predictor}}));
        QVERIFY(fresh.decision.losses == LossMatrix());
        VERIFY_CONTAINS(inWords(changes, {}), "gone: paid. The costs used");
        VERIFY_CONTAINS(inWords(changes, {}), "look: age.");
    }
};

CLAIMLENS_TEST(ProjectFileTest)
#include "project_file_test.moc"
