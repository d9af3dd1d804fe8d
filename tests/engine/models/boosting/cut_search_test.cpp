#include "engine/core/random.h"
#include "engine/models/boosting/cut_screen_simd.h"
#include "tests/support/learner_checks.h"
#include "tests/support/test_registry.h"

#include <QTest>

using namespace claimlens;
using namespace claimlens::testing;

class CutSearchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theScreenLetsTheBestCutThroughAndNothingWellAboveIt() {
        constexpr double ridge = 5000;
        const auto worthOf = [](GradientSum sum) {
            return sum.gradient() * sum.gradient() / (sum.hessian() + ridge);
        };
        Random random(1);
        for (std::size_t count = 2; count <= maxBins; ++count) {
            std::vector<GradientSum> cells(count);
            GradientSum total;
            for (GradientSum& cell : cells) {
                const std::int64_t gradient = std::int64_t{random.below(2'000'000)} - 1'000'000;
                cell.packed = gradient * (std::int64_t{1} << 32U) + random.below(4'000'000);
                total += cell;
            }
            double best = worthOf(total);
            GradientSum left;
            for (const GradientSum cell : cells) {
                left += cell;
                best = std::max(best, worthOf(left) + worthOf(total - left));
            }
            const bool isByACut = best > worthOf(total);
            onEveryVectorTarget([&] {
                QVERIFY(!isByACut || someCutMayReach(best, cells, total, ridge));
                QVERIFY(!someCutMayReach(best * 1.001, cells, total, ridge));
            });
        }
    }
};

CLAIMLENS_TEST(CutSearchTest)
#include "cut_search_test.moc"
