#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/evaluate/roc_band.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <numbers>

using namespace claimlens;
using namespace claimlens::testing;

class RocBandTest : public QObject {
    Q_OBJECT

    static std::vector<QByteArrayList> oracleRows(const QString& name) {
        std::vector<QByteArrayList> rows;
        for (const QByteArray& line :
             fileContents(sourcePath("tests/oracles/" + name)).trimmed().split('\n').mid(1))
            rows.push_back(line.split(','));
        return rows;
    }

    /// Positives score one standard deviation higher. Each claim stands `copies` times in a row.
    static Ranking binormal(std::size_t claims, std::uint64_t seed, std::size_t copies = 1) {
        Random random(seed);
        std::vector<double> scores;
        Labels labels;
        for (std::size_t claim = 0; claim < claims; ++claim) {
            const ClassIndex label = claim % 3 == 0 ? 1 : 0;
            scores.insert(scores.end(), copies, random.normal() + label);
            labels.insert(labels.end(), copies, label);
        }
        return {scores, labels};
    }

    static double widthOf(const std::vector<Interval>& band) { return band.front().high - band.front().low; }

    const std::vector<double> half_{0.5};

private Q_SLOTS:
    void heightsAndBandsAreThoseOfProc() {
        for (const auto& [column, name] : {std::pair(1, "smooth"), std::pair(2, "tied")}) {
            std::vector<double> scores;
            Labels labels;
            for (const QByteArrayList& row : oracleRows("roc_band_scores.csv")) {
                labels.push_back(static_cast<ClassIndex>(row[0].toInt()));
                scores.push_back(row[column].toDouble());
            }
            std::vector<QByteArrayList> expected = oracleRows("roc_band_expected.csv");
            std::erase_if(expected, [wanted = name](const QByteArrayList& row) { return row[0] != wanted; });
            std::vector<double> rates;
            rates.reserve(expected.size());
            for (const QByteArrayList& row : expected)
                rates.push_back(row[1].toDouble());
            QCOMPARE(rates.size(), 9);
            const Ranking ranking(scores, labels);
            const std::vector<double> heights = sensitivitiesAt(ranking, rates);
            const std::vector<Interval> band = rocBand(ranking, rates);
            // Both are random draws, and one of the 90 positives is 0.0111.
            constexpr double oneClaim = 0.0115;
            for (std::size_t rate = 0; rate < rates.size(); ++rate) {
                COMPARE_NEAR(heights[rate], expected[rate][2].toDouble(), 1e-7);
                COMPARE_NEAR(band[rate].low, expected[rate][3].toDouble(), oneClaim);
                COMPARE_NEAR(band[rate].high, expected[rate][4].toDouble(), oneClaim);
            }
        }
    }

    void theBandHoldsTheTruthAboutNinetyFiveTimesInAHundred() {
        // Half of the negatives score above 0, and so do Phi(1) of the positives.
        const double truth = 0.5 * std::erfc(-1 / std::numbers::sqrt2);
        int held = 0;
        for (std::uint64_t seed = 0; seed < 100; ++seed)
            held += rocBand(binormal(150, seed), half_).front().contains(truth) ? 1 : 0;
        QVERIFY2(held >= 90 && held <= 99, qPrintable(QString::number(held)));
    }

    void copiesOfAClaimDoNotNarrowTheBand() {
        constexpr std::size_t claims = 300;
        constexpr std::size_t copies = 9;
        Rows groups = allRows(claims * copies);
        for (RowIndex& group : groups)
            group /= copies;
        const double once = widthOf(rocBand(binormal(claims, 1), half_));
        const Ranking copied = binormal(claims, 1, copies);
        COMPARE_NEAR(widthOf(rocBand(copied, half_, ClaimGroups(groups))) / once, 1, 0.15);
        COMPARE_NEAR(widthOf(rocBand(copied, half_)) / once, 1.0 / 3, 0.15);
    }

    void threadsChangeNothing() {
        std::vector<Interval> alone;
        withThreads(1, [&] { alone = rocBand(binormal(90, 3), falsePositiveGrid()); });
        withThreads(4, [&] { QVERIFY(rocBand(binormal(90, 3), falsePositiveGrid()) == alone); });
    }

    void oneClassHasNoBand() { QVERIFY(rocBand(binormal(1, 1), half_).empty()); }
};

CLAIMLENS_TEST(RocBandTest)
#include "roc_band_test.moc"
