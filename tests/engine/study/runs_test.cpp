#include "engine/core/random.h"
#include "engine/present/test_set_words.h"
#include "engine/project/project_file.h"
#include "engine/study/run_memory.h"
#include "engine/study/run_overlay.h"
#include "tests/support/checks.h"
#include "tests/support/run_histories.h"
#include "tests/support/test_registry.h"

#include <set>

using namespace claimlens;
using namespace claimlens::testing;

class RunsTest : public QObject {
    Q_OBJECT

    static std::vector<std::vector<double>> scoresIn(const StudyResults& results) {
        std::vector<std::vector<double>> scores;
        for (const ModelResultPointer& model : results.models)
            scores.push_back(model->assessed.scores().values);
        return scores;
    }

private Q_SLOTS:
    void aRunIsNamedForWhatChanged() {
        Study study = Study::of({sampleClaims(400), {}});
        const auto nameAfter = [&](const SettingsEdit& edit) { return addRun(study, edit).label.name; };
        study.settings.skippedModels = {"forest"};
        QCOMPARE(nameAfter([](StudySettings&) {}), "without Forest");
        QCOMPARE(nameAfter(settingTo("knn.k", "100")), "k = 100");
        QCOMPARE(nameAfter([](StudySettings&) {}), "no change");
        QCOMPARE(nameAfter([](StudySettings& now) { now.roles["injury"] = Role::Excluded; }),
                 "without injury");
        QCOMPARE(nameAfter([](StudySettings& now) { now.roles.clear(); }), "with injury");
        QCOMPARE(nameAfter(settingTo("tree.min_leaf", "7")), "tree smallest leaf = 7");
        QCOMPARE(nameAfter(settingTo("seed", "2")), "seed = 2");
    }

    void tickedModelsKeepTheirScoresAndAreToldApart() {
        Study study = studyWithRuns({1, 15, 100});
        study.runs.ticks = inEveryRun("knn", study.runs);
        const Overlay overlay = overlayOf(study.runs);
        const Comparison together(overlay.results, study.decision);
        QStringList titles;
        std::set<std::uint32_t> series;
        for (std::size_t index = 0; index < 3; ++index) {
            const Comparison alone(study.runs.all[index].results, study.decision);
            const Standing& standing = together.standings()[index];
            QCOMPARE(standing.assessment.cost, alone.standings()[1].assessment.cost);
            titles << standing.model->title;
            series.insert(standing.model->series);
        }
        QCOMPARE(titles.mid(1), QStringList({"Neighbours (k = 15)", "Neighbours (k = 100)"}));
        QCOMPARE(series.size(), 3U);
        QCOMPARE(overlay.results.models[2]->series, study.results.models[1]->series);
        // One tree, trained three times, and three sets of neighbours.
        QCOMPARE(overlay.results.modelsTried, 4U);
    }

    void runsOnOtherRowsOrAnotherOutcomeAreNeverPaired() {
        Study study = studyWithRuns({1});
        addRun(study, [](StudySettings& now) { now.outcome.positives = {"No"}; });
        study.settings = study.runs.all[0].settings;
        addRun(study, settingTo("seed", "2"));
        addRun(study, settingTo("knn.k", "5"));
        QCOMPARE(pairingOf(study.runs.all[0], study.runs), Pairing::OtherRows);
        QCOMPARE(pairingOf(study.runs.all[1], study.runs), Pairing::OtherOutcome);
        study.runs.ticks = {{1, "knn"}, {2, "knn"}, {3, "knn"}};
        QVERIFY(overlayOf(study.runs).sources == std::vector<RunModel>({{3, "knn"}}));
    }

    void anyBudgetIsKeptToAndSparesWhatIsPinned() {
        const Study study = studyWithRuns({1, 2, 3, 4, 5, 6, 7, 8});
        const std::size_t perRun = bytesOf(withinBudget(study.runs)[6]);
        Random random(3);
        for (int trial = 0; trial < 30; ++trial) {
            RunHistory history = study.runs;
            const std::size_t pinned = random.below(6);
            history.all[pinned].label.isPinned = true;
            const std::size_t budget = 4 * perRun + random.below(4 * perRun);
            const std::vector<Run> runs = withinBudget(history, budget);
            std::size_t held = 0;
            Kept older = Kept::Settings;
            for (std::size_t index = 0; index < 7; ++index) {
                held += bytesOf(runs[index]);
                if (index != pinned)
                    QVERIFY(std::exchange(older, runs[index].kept) <= runs[index].kept);
            }
            QVERIFY(held <= budget);
            QCOMPARE(runs[pinned].kept, Kept::Models);
            QVERIFY(runs[6].kept == Kept::Everything && runs[7].kept == Kept::Everything);
        }
        RunHistory starved = study.runs;
        starved.all[0].label.isPinned = true;
        QCOMPARE(withinBudget(starved, 0)[0].kept, Kept::Models);
        QCOMPARE(withinBudget(starved, 0)[1].kept, Kept::Settings);
    }

    void whateverWasDroppedARunIsSavedAndComesBackTheSame() {
        Study study = studyWithRuns({1, 5, 20, 50, 100});
        const RunHistory whole = study.runs;
        keepOnly(Kept::Settings, study.runs.all[0]);
        keepOnly(Kept::Scores, study.runs.all[1]);
        keepOnly(Kept::Models, study.runs.all[2]);
        study.runs.all[2].label = {"mine", "Worth a second look", true};
        study.runs.all[3].label.isDeleted = true;
        study.runs.ticks = {{2, "knn"}, {5, "tree"}};
        study.chosenModel = "knn";

        const Study opened = decodeStudy(encodeStudy(study));
        QCOMPARE(opened.runs.all.size(), 4U);
        QCOMPARE(opened.defaultModel(), 1U);
        QVERIFY(overlayOf(opened.runs).sources == study.runs.ticks);
        for (const Run& run : opened.runs.all) {
            QVERIFY(run.label == study.runs.find(run.number)->label);
            QCOMPARE(run.kept, study.runs.find(run.number)->kept);
            const StudyResults revived = revive(run);
            QVERIFY(revived.plan->training && revived.models[1]->scorer.model);
            QCOMPARE(scoresIn(revived), scoresIn(whole.find(run.number)->results));
        }
    }

    void aRunKeepsTheTableThatItWasTrainedOn() {
        Study study = studyWithRuns({1, 5});
        study = study.withData({sampleClaims(300, 2), {}});
        VERIFY_CONTAINS(addRun(study, [](StudySettings&) {}).label.name, "read again");
        const Study opened = decodeStudy(encodeStudy(study));
        QCOMPARE(opened.data.table.rowCount(), 300U);
        QCOMPARE(opened.runs.all[0].data->table.rowCount(), 400U);
        QCOMPARE(opened.runs.all[0].data, opened.runs.all[1].data);
        QCOMPARE(scoresIn(revive(opened.runs.all[0])), scoresIn(study.runs.all[0].results));
    }

    void theLedgerCountsTheRunsBeforeTheReveal() {
        Study study = studyWithRuns({1, 5, 20});
        study.ledger.noteLook(lookAtTestSet({study.results, study.decision}, 0));
        QVERIFY(study.ledger.isFirstBlindLook());
        addRun(study, settingTo("knn.k", "9"));
        VERIFY_CONTAINS(caveatOf(decodeStudy(encodeStudy(study)).ledger), "3 runs were tried before");
    }

    void testRowsThatCannotStaySealedAreCounted() {
        Study study = studyWithRuns({1});
        study.ledger.noteSplit(*study.results.plan);
        QCOMPARE(study.ledger.reshuffles(), 0U);
        study.ledger.noteRowsMoved();
        study.ledger.noteSplit(*study.results.plan);
        QCOMPARE(study.ledger.reshuffles(), 1U);
    }
};

CLAIMLENS_TEST(RunsTest)
#include "runs_test.moc"
