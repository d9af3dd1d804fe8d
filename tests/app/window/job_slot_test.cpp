#include "app/jobs/job_slot.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

#include <QSemaphore>
#include <QSignalSpy>
#include <QThreadPool>

using namespace claimlens;
using namespace claimlens::testing;

class JobSlotTest : public QObject {
    Q_OBJECT

    static void letEverythingEnd() {
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
    }

private Q_SLOTS:
    void aResultAlreadyOnItsWayIsDroppedOnceSuperseded() {
        JobSlot slot;
        QList<int> arrived;
        for (const int number : {1, 2}) {
            slot.start(
                {}, [number](const Job&) { return number; }, [&](int result) { arrived << result; });
            QThreadPool::globalInstance()->waitForDone();
        }
        letEverythingEnd();
        QCOMPARE(arrived, QList<int>{2});
    }

    void cancellingIsNoFailureAndAFailureKeepsItsMessage() {
        JobMonitor monitor;
        JobSlot slot(&monitor);
        const QSignalSpy failures(&slot, &JobSlot::failed);
        const auto untilCancelled = [](const Job& job) {
            for (;;)
                job.advanceTo(0.5);
        };
        slot.start("Waiting", untilCancelled, [] { QFAIL("A cancelled job finished"); });
        QTRY_COMPARE(monitor.foremost()->fraction(), 0.5);
        monitor.cancelAll();
        letEverythingEnd();
        QVERIFY(failures.isEmpty() && !monitor.foremost());

        slot.start(
            {}, [](const Job&) { throw DataError("the cause"); }, [] {});
        letEverythingEnd();
        QCOMPARE(failures.value(0).value(0).toString(), "the cause");
    }

    void aJobMayOutliveItsSlot() {
        QSemaphore gate;
        bool arrived = false;
        JobSlot().start(
            {}, [&](const Job&) { gate.acquire(); }, [&] { arrived = true; });
        gate.release();
        letEverythingEnd();
        QVERIFY(!arrived);
    }
};

CLAIMLENS_TEST(JobSlotTest)
#include "job_slot_test.moc"
