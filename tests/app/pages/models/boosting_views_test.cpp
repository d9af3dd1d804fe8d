#include "engine/models/boosting/boost_learner.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/window_driver.h"
#include "widgets/charts/chart_view.h"

#include <QMenu>
#include <QPushButton>
#include <QTimer>

using namespace claimlens;
using namespace claimlens::testing;

class BoostingViewsTest : public QObject {
    Q_OBJECT

    /// Returns the names that were on offer.
    static QStringList tick(WindowDriver& driver, const SettingSpec& spec, const QString& name) {
        QMenu* menu = driver.find<QPushButton>(spec.key)->menu();
        QStringList offered;
        QTimer::singleShot(0, menu, [&] {
            for (const QAction* action : menu->actions())
                offered << action->text();
            menu->setActiveAction(menu->actions().value(offered.indexOf(name)));
            QTest::keyClick(menu, offered.contains(name) ? Qt::Key_Return : Qt::Key_Escape);
        });
        QTest::keyClick(driver.find(spec.key), Qt::Key_Space);
        // Later versions of Qt return while the menu is still open.
        QCoreApplication::processEvents();
        driver.waitUntilIdle();
        return offered;
    }

private Q_SLOTS:
    void aTrendIsTickedInSetupAndTheContributionsAreSummarised() {
        WindowDriver driver;
        driver.open(sampleFile(2000));
        driver.study().editSettings([](StudySettings& settings) {
            settings.roles["days_to_settle"] = Role::Afterwards;
            settings.skippedModels = modelsOtherThan({"boost"});
        });
        driver.goTo("Setup");
        driver.waitUntilIdle();
        driver.click("More settings of Boosting");
        const QStringList offered = tick(driver, boostRisingSetting, "prior_claims");
        QVERIFY(!offered.contains("days_to_settle") && !offered.contains("injury"));
        QCOMPARE(driver.study().settings().values.names(boostRisingSetting), QStringList{"prior_claims"});
        driver.train();

        driver.goTo("Models");
        VERIFY_CONTAINS(driver.text("Model summary"), "only rises with prior_claims");
        driver.clickTab("Contributions");
        driver.waitUntilIdle();
        const std::size_t judged = driver.study().plan()->split.validation.size();
        VERIFY_CONTAINS(driver.text("View caption"), QString("all %1 validation claims").arg(judged));
        QVERIFY(driver.find<ChartView>()->spec().y.categories.contains("prior_claims"));

        driver.goTo("Setup");
        tick(driver, boostRisingSetting, "prior_claims");
        QCOMPARE(driver.study().settings().values.text(boostRisingSetting), "");
    }
};

CLAIMLENS_TEST(BoostingViewsTest)
#include "boosting_views_test.moc"
