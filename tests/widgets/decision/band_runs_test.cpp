#include "tests/support/test_registry.h"
#include "widgets/decision/band_runs.h"

#include <QTest>

#include <random>

using namespace claimlens;

class BandRunsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyRunHoldsALabelThatIsTrue() {
        const auto stopsNeeded = [](const QString& label) { return static_cast<double>(label.size()); };
        const WinnerBand winners{std::nullopt, BandWinner{Ink::ofModel(0), "Tree"},
                                 BandWinner{Ink::ofModel(1), "Forest"}};
        std::mt19937 random(1);
        for (int trial = 0; trial < 200; ++trial) {
            WinnerBand band;
            while (band.size() < 100)
                band.insert(band.end(), 1 + random() % (1 + trial / 8), winners[random() % winners.size()]);
            std::size_t covered = 0;
            for (const BandRun& run : labelledRuns(band, stopsNeeded)) {
                QCOMPARE(run.first, std::exchange(covered, run.end));
                const std::size_t length = run.end - run.first;
                QVERIFY(static_cast<double>(length) >= stopsNeeded(run.label));
                std::size_t named = 0;
                for (std::size_t stop = run.first; stop < run.end; ++stop)
                    named += run.label.endsWith(nameOf(band[stop]), Qt::CaseInsensitive) ? 1 : 0;
                QVERIFY(run.label == "Mixed" ||
                        (run.label.startsWith("Mostly") ? 2 * named > length : named == length));
            }
            QCOMPARE(covered, band.size());
        }
    }
};

CLAIMLENS_TEST(BandRunsTest)
#include "band_runs_test.moc"
