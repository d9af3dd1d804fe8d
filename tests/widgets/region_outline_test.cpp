#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "widgets/charts/region_outline.h"

using namespace claimlens;
using namespace claimlens::testing;

class RegionOutlineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aStraightBoundaryIsDrawnStraight() {
        const auto heightAbove = [](const QPointF& at) { return at.y() - (2.2 + 0.37 * at.x()); };
        Regions regions{{0, 10}, {0, 10}, 10, {}};
        for (int row = 0; row < 10; ++row) {
            for (int column = 0; column < 10; ++column) {
                const double height = heightAbove({column + 0.5, row + 0.5});
                regions.classes.push_back(height > 0 ? 1 : 0);
                regions.margins.push_back(static_cast<float>(std::abs(height)));
            }
        }
        double width = 0;
        for (const QLineF& line : outlineOf(regions).lines) {
            width += std::abs(line.dx());
            if (line.center().x() > 0.5 && line.center().x() < 9.5)
                COMPARE_NEAR(std::hypot(heightAbove(line.p1()), heightAbove(line.p2())), 0, 1e-6);
        }
        COMPARE_NEAR(width, 10, 1e-6);
    }

    void withNoMarginsItFollowsTheCellsEdges() {
        double length = 0;
        for (const QLineF& line : outlineOf({{0, 3}, {0, 3}, 3, {0, 0, 0, 0, 1, 0, 0, 0, 0}}).lines) {
            QVERIFY(line.dx() == 0 || line.dy() == 0);
            length += line.length();
        }
        QCOMPARE(length, 4.0);
    }
};

CLAIMLENS_TEST(RegionOutlineTest)
#include "region_outline_test.moc"
