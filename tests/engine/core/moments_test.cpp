#include "engine/core/moments_simd.h"
#include "engine/core/random.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_registry.h"

#include <QTest>

using namespace claimlens;
using namespace claimlens::testing;

class MomentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyLengthAgreesWithAPlainLoopThatSkipsGaps() {
        Random random(1);
        std::vector<double> values;
        ValueRange range;
        Moments moments;
        while (values.size() < 40) {
            onEveryVectorTarget([&] {
                QCOMPARE(rangeOf(values).low, range.low);
                QCOMPARE(rangeOf(values).high, range.high);
                QCOMPARE(rangeOf(values).gaps, range.gaps);
                // Small whole numbers add up exactly in any order.
                QVERIFY(momentsOf(values, 2, 3).sum == moments.sum);
                QVERIFY(momentsOf(values, 2, 3).squares == moments.squares);
            });
            if (values.size() % 5 == 0) {
                values.push_back(std::numeric_limits<double>::quiet_NaN());
                ++range.gaps;
                continue;
            }
            const double value = values.emplace_back(random.below(1000) - 500.0);
            range.include({value, value});
            moments.sum += 2 * value - 3;
            moments.squares += (2 * value - 3) * (2 * value - 3);
        }
    }
};

CLAIMLENS_TEST(MomentsTest)
#include "moments_test.moc"
