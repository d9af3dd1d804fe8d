#include "engine/present/points_tables.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/window_driver.h"
#include "widgets/charts/chart_view.h"
#include "widgets/tables/figure_view.h"

#include <QTabBar>

using namespace claimlens;
using namespace claimlens::testing;

class ScorecardViewsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sevenModelsFitAndTheScorecardAndBlendAreShown() {
        WindowDriver driver;
        driver.open(sampleFile(1500));
        driver.window().resize(1280, 720);
        driver.goTo("Setup");
        driver.waitUntilIdle();
        const QWidget* last = driver.window().findChild<QWidget*>("calibration");
        QTRY_COMPARE(last->visibleRegion().boundingRect(), last->rect());
        driver.train();

        const StudyResults& results = driver.study().results();
        QCOMPARE(results.models.size(), 7U);
        QCOMPARE(driver.study().shownComparison()->standings().size(), 4U);
        QCOMPARE(driver.study().shownComparison()->modelsTried(), 7U);

        driver.goTo("Models");
        driver.clickTab("Scorecard");
        driver.clickTab("Points");
        driver.waitUntilIdle();
        const PointsTable& table = *pointsOf(*results.models[results.indexOf("scorecard")]);
        QCOMPARE(static_cast<FigureView*>(driver.find("Table of points"))->table().rows.size(),
                 1 + table.lineCount());
        driver.clickTab("Curves");
        driver.waitUntilIdle();
        VERIFY_CONTAINS(driver.find<ChartView>()->spec().title,
                        titleOfTerm(table.terms.front(), results.plan->preparation.schema()));

        driver.clickTab("Blend");
        driver.clickTab("Weights");
        driver.waitUntilIdle();
        double total = 0;
        for (const Series& bar : driver.find<ChartView>()->spec().series)
            total += bar.x.front();
        COMPARE_NEAR(total, 1, 1e-12);

        driver.goTo("Claims");
        driver.choose("Model of the list", "Scorecard");
        QTRY_VERIFY(driver.text("Reason").contains("The points add up to"));
    }
};

CLAIMLENS_TEST(ScorecardViewsTest)
#include "scorecard_views_test.moc"
