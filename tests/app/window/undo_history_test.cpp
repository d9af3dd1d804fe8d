#include "app/study/open_study.h"
#include "engine/core/random.h"
#include "engine/project/project_file.h"
#include "engine/study/run_memory.h"
#include "tests/support/run_histories.h"
#include "tests/support/test_registry.h"

#include <QTest>

using namespace claimlens;
using namespace claimlens::testing;

/// Random work on the open study, some of it while a job is still running.
class UndoHistoryTest : public QObject {
    Q_OBJECT

    static void act(OpenStudy& study, Random& random) {
        const std::vector<const Run*> runs = study.runs().listed();
        const Run* run = runs.empty() ? nullptr : runs[random.below(runs.size())];
        const QString number = QString::number(1 + random.below(3));
        const QString positive = random.below(2) == 0 ? "Yes" : "No";
        const std::vector<std::function<void()>> actions{
            [&] { study.train(); },
            [&] { study.jobs()->cancelAll(); },
            [&] { study.undoStack()->undo(); },
            [&] { study.undoStack()->redo(); },
            [&] { study.editSettings(settingTo("knn.k", number)); },
            [&] { study.editSettings(settingTo("seed", number)); },
            [&] {
                study.editSettings([&](StudySettings& settings) { settings.outcome.positives = {positive}; });
            },
            [&] {
                study.changeData(study.study().withData({sampleClaims(200 + number.toUInt()), {}}), {});
            },
            [&] { study.tick(inEveryRun("knn", study.runs())); },
            [&] { run ? study.restoreRun(run->number) : study.train(); },
            [&] { run ? study.deleteRun(run->number) : study.train(); },
            [&] {
                run ? study.chooseModel({run->number, "knn"}) : study.train();
            },
        };
        actions[random.below(actions.size())]();
    }

    static bool holdsTogether(const OpenStudy& study) {
        const Run* current = study.runs().find(study.runs().current);
        if (!current)
            return study.results().isEmpty() && !study.shownComparison();
        return !current->label.isDeleted && current->kept == Kept::Everything &&
               current->results.models == study.results().models && study.results().plan->training &&
               isSameReading(*current->data, study.data()) &&
               current->settings.outcome == study.settings().outcome &&
               study.comparison()->results().models == study.results().models &&
               study.shownComparison()->standings().size() == study.overlay().sources.size();
    }

    static bool becomesIdle(OpenStudy& study) {
        return QTest::qWaitFor([&] { return !study.isTraining(); }, 60'000);
    }

private Q_SLOTS:
    void theStudyHoldsTogetherAndUndoLeadsBackToTheStart() {
        Study start = studyWithRuns({1, 5, 9}, 200);
        keepOnly(Kept::Settings, start.runs.all[0]);
        keepOnly(Kept::Scores, start.runs.all[1]);
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            Random random(seed);
            OpenStudy study;
            study.open(start);
            for (int step = 0; step < 40; ++step) {
                act(study, random);
                QVERIFY(random.below(3) == 0 || becomesIdle(study));
                QVERIFY2(holdsTogether(study), qPrintable(QString("Seed %1, step %2").arg(seed).arg(step)));
            }
            QCOMPARE(decodeStudy(encodeStudy(study.study())).runs.all.size(), study.runs().listed().size());
            study.jobs()->cancelAll();
            study.undoStack()->setIndex(0);
            QVERIFY(becomesIdle(study) && holdsTogether(study));
            QVERIFY(study.settings() == start.settings);
            QCOMPARE(study.runs().current, start.runs.current);
        }
    }
};

CLAIMLENS_TEST(UndoHistoryTest)
#include "undo_history_test.moc"
