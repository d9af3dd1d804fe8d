#include "app/pages/common/export_button.h"
#include "app/pages/learn/frame/lesson.h"
#include "tests/app/pages/learn/student.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/window_driver.h"
#include "widgets/tables/figure_view.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>

using namespace claimlens;
using namespace claimlens::testing;

class LearnPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void lessonsAreBuiltOnlyWhenShown() {
        WindowDriver driver;
        driver.press("PgDown");
        QCOMPARE(driver.window().findChildren<Lesson*>().size(), 0);
        driver.goTo("Learn");
        QCOMPARE(driver.text("Lesson title"), "The confusion matrix");
        QCOMPARE(driver.window().findChildren<Lesson*>().size(), 1);
    }

    void theCheapestMatrixChangesWithTheCosts() {
        Student student(1);
        const QStringList tree{"Tree", "116.00", "82.0%", "60.0%", "87.5%", "54.5%", "57.1%"};
        for (int column = 0; column < tree.size(); ++column)
            QCOMPARE(student.figure(0, column), tree[column]);
        VERIFY_CONTAINS(student.text("Finding"), "Forest wins: 80.00");
        student.slide("Missed claim", Qt::Key_Left, 8);
        VERIFY_CONTAINS(student.text("Finding"), "Forest and Neighbours tie: 64.00");
        student.slide("Missed claim", Qt::Key_Left, 8);
        VERIFY_CONTAINS(student.text("Finding"), "Neighbours wins: 40.00");
        student.clickCell(student.find<QTableView>("Figures"), 0, 1);
        VERIFY_CONTAINS(student.text("Working"), "(10 × 200 + 8 × 400) / 100 = 52.00");
        QTest::keyClick(student.find("Working"), Qt::Key_PageDown);
        QVERIFY(!student.shows("Working"));
    }

    void typedCountsAreSetAgainstFlaggingNoneOrAllOfTheSameClaims() {
        Student student(1);
        student.type("FN", "2");
        student.type("TN", "8");
        QCOMPARE(student.figure(0, 2), "80.0%");
        QCOMPARE(student.figure(0, 5), "undefined");
        for (const auto& [cell, count] : {std::pair("TP", "18"), {"FN", "6"}, {"FP", "12"}, {"TN", "64"}})
            student.type(cell, count);
        QCOMPARE(student.figure(0, 3), "75.0%");
        QCOMPARE(student.figure(0, 5), "60.0%");
        QCOMPARE(student.figure(1, 1), "288.00"); // 24 × 1,200 / 100
        QCOMPARE(student.figure(2, 1), "152.00"); // 76 × 200 / 100
        VERIFY_CONTAINS(student.text("Finding"), "Yours wins: 96.00");
        student.click("Load the three models");
        VERIFY_CONTAINS(student.text("Finding"), "Forest wins: 80.00");
        student.type("TP", "-1");
        VERIFY_CONTAINS(student.text("Finding"), "whole number");
        student.slide("Missed claim", Qt::Key_Home);
        student.click("Reset");
        QCOMPARE(student.text("TP"), "");
        QCOMPARE(student.text("Missed claim value"), "1,200");
    }

    void sweepingTheThresholdDrawsTheCurve() {
        Student student(2);
        student.choose("Claims", "4,000");
        student.slide("Threshold", Qt::Key_End);
        QCOMPARE(student.chart("The ROC curve").series[1].x, std::vector{0.0});
        student.slide("Threshold", Qt::Key_Left, 25);
        // The positives' log-odds are logistic about 0.6 with scale 0.45.
        COMPARE_NEAR(student.chart("The ROC curve").markers[0].at.y(), 1 / (1 + std::exp(-0.6 / 0.45)),
                     0.001);
        student.slide("Threshold", Qt::Key_Home);
        QCOMPARE(student.chart("The ROC curve").markers[0].at, QPointF(1, 1));
        student.slide("Separation", Qt::Key_Home);
        QCOMPARE(student.figure(0, 4), "0.500");
    }

    void theCostLinesCrossAtTheThreshold() {
        Student student(3);
        VERIFY_CONTAINS(student.text("Finding"), "200 / (200 + 1,200) = 0.1429");
        const QStringList known{"Pass 180 120", "Review 160 240", "Review 130 420"};
        for (int row = 0; row < known.size(); ++row)
            QCOMPARE(student.figure(row, 1) + ' ' + student.figure(row, 2) + ' ' + student.figure(row, 3),
                     known[row]);
        student.slide("Missed claim", Qt::Key_Left, 15);
        student.slide("False alarm", Qt::Key_Left, 2);
        QCOMPARE(student.chart("Take whichever line is lower").markers.back().at, QPointF(0.25, 112.5));
    }

    void onlyStandardisedNeighboursFollowTheAge() {
        Student student(4);
        QTRY_VERIFY(student.figure(1, 1).toDouble() > 0.8);
        const QString rawAges = student.figure(0, 2);
        student.slide("Driver's age", Qt::Key_End);
        QTRY_COMPARE(student.figure(1, 1), "0.00");
        QCOMPARE(student.figure(0, 2), rawAges);
        student.clickChart("In raw units", {50, 3000});
        QTRY_VERIFY(student.text("Finding").startsWith("This driver is 50."));
        COMPARE_NEAR(student.chart("In raw units").markers.back().at.y(), 3000, 100);
    }

    void twoSettingsStandSideBySideAndOneNeighbourLearnsEveryClickedClaim() {
        Student student(5);
        QTRY_COMPARE(student.figure(0, 1), "0.0%");
        VERIFY_CONTAINS(student.text("Finding"), "k = 1 it is too flexible");
        VERIFY_CONTAINS(student.text("Finding"), "k = 100 it is too stiff");
        student.slide("Right", Qt::Key_Left, 3);
        QTRY_COMPARE(student.figure(1, 0), "k = 97");
        const auto classAtTheFoot = [&] {
            const auto& regions = student.chart("The left setting").regions;
            return regions ? regions->classes[regions->columns * 6 + 24] : -1;
        };
        QTRY_COMPARE(classAtTheFoot(), 0);
        student.clickChart("The left setting", {2.04, 0.54});
        student.clickChart("The right setting", {5, 9}, Qt::RightButton);
        QTRY_VERIFY(student.text("Finding").contains("202 claims"));
        QTRY_COMPARE(classAtTheFoot(), 1);
        const Series truth = student.chart("The right setting").series.back();
        COMPARE_NEAR(truth.y[24], 5 + 2.4 * std::sin(0.9 * 2), 1e-9);

        student.choose("Model", "Tree");
        QTRY_COMPARE(student.figure(0, 0), "up to 2 leaves");
        VERIFY_CONTAINS(student.text("Finding"), "2 leaves it is too stiff");
        VERIFY_CONTAINS(student.replyTo("0%"), "Right.");
    }

    void fitClimbsToTheTopOfTheLikelihood() {
        Student student(6);
        student.slide("Slope", Qt::Key_Left, 5);
        student.slide("Intercept", Qt::Key_Right, 20);
        QCOMPARE(student.figure(0, 3).mid(1), "34.66"); // 50 ln ½
        student.click("Fit");
        VERIFY_CONTAINS(student.text("Finding"), "This is the top");
        VERIFY_CONTAINS(student.replyTo(student.figure(0, 1)), "That is the slope");
        VERIFY_CONTAINS(student.replyTo(QString::number(std::exp(student.figure(0, 1).toDouble()))),
                        "Right.");
        student.slide("Slope", Qt::Key_Right, 3);
        VERIFY_CONTAINS(student.text("Finding"), "below the top");
    }

    void flaggingNothingIsAccurateOnRareOutcomes() {
        Student student(7);
        QTRY_COMPARE(student.figure(0, 1), "90.0%");
        student.slide("Positive claims", Qt::Key_Home);
        QCOMPARE(student.figure(0, 1), "99.0%");
        QCOMPARE(student.figure(0, 2), "0.0%");
        QVERIFY(student.figure(1, 3).chopped(1).toDouble() > 25);
        COMPARE_NEAR(student.figure(2, 3).chopped(1).toDouble(), 1, 0.3);
        student.choose("Resampling", "None");
        QTRY_COMPARE(student.figure(1, 3), student.figure(2, 3));
    }

    void leaksOverstateBesideTheHonestFigure() {
        Student student(8);
        QTRY_VERIFY_WITH_TIMEOUT(student.figure(0, 3).toDouble() > 0.2, 60'000);
        student.slide("Copies", Qt::Key_Home);
        QCOMPARE(student.figure(0, 3), "0.000");
        student.slide("Models tried", Qt::Key_Home);
        COMPARE_NEAR(student.figure(1, 1).toDouble(), 0.5, 0.015);
        student.slide("Models tried", Qt::Key_End);
        VERIFY_CONTAINS(student.text("Finding"), "The best of 100 models");
        COMPARE_NEAR(student.figure(1, 2).toDouble(), 0.5, 0.035);
        const double gap = student.figure(1, 1).toDouble() - student.figure(1, 2).toDouble();
        VERIFY_CONTAINS(student.replyTo(QString::number(gap)), "Right.");
    }

    void repliesHelpAndThenShowTheWorking() {
        Student student(3);
        VERIFY_CONTAINS(student.replyTo("a quarter"), "Type one number");
        VERIFY_CONTAINS(student.replyTo("0.5"), "Too high. Set both sliders");
        VERIFY_CONTAINS(student.replyTo("1/3"), "ratio of the two costs");
        VERIFY_CONTAINS(student.replyTo("0.1"), "150 / (150 + 450) = 0.25");
        VERIFY_CONTAINS(student.replyTo("25%"), "Right.");
    }

    void everyLessonHasItsWordsAndExports() {
        Student student(1);
        for (const char* key : {"matrix", "roc", "threshold", "scaling", "flexibility", "logistic", "rarity",
                                "leakage", "split", "averaging", "folds"}) {
            const LessonText words = LessonText::load(key);
            for (const QString& part :
                 {words.tab, words.text, words.practice, words.question, words.right, words.slip, words.hint})
                QVERIFY2(!part.isEmpty() && !part.contains('['), key);
            QCOMPARE(student.text("Lesson title"), words.title);
            QApplication::clipboard()->clear();
            student.press("Ctrl+Shift+C");
            QTRY_VERIFY2(!QApplication::clipboard()->image().isNull(), key);
            student.press("PgDown");
        }
    }

    void aPresentationIsDrivenFromTheKeyboard() {
        Student student(2);
        student.press("F5");
        QVERIFY(student.window().isFullScreen() && theme().scale > 1.3);
        QVERIFY(student.shows("Presentation keys") && !student.shows("Learn page"));
        student.press("Ctrl+1");
        QCOMPARE(student.window().currentPage(), PageId::Start);
        student.press("Ctrl+7");
        student.press("PgUp");
        QTest::keyClick(student.window().focusWidget(), Qt::Key_Right);
        QCOMPARE(student.text("Missed claim value"), "1,250");
        student.clickChart("Who is cheapest", {500, 100});
        QTest::keyClick(student.window().focusWidget(), Qt::Key_Right);
        QCOMPARE(student.text("Missed claim value"), "1,300");
        student.clickChart("Who is cheapest", {500, 100});
        QTest::keyClick(student.window().focusWidget(), Qt::Key_End);
        QCOMPARE(student.text("Missed claim value"), "2,000");
        QTest::keyClick(student.window().focusWidget(), Qt::Key_Escape);
        QVERIFY(!student.window().isFullScreen() && theme().scale == 1 && student.shows("Learn page"));
    }

    void onAProjectorEveryLessonsTabAndWordsAreInSight() {
        Student student(1);
        student.press("F5");
        student.window().showNormal();
        student.window().resize(1280, 720);
        const auto* tabs = student.find<QTabBar>("Lessons");
        QTRY_VERIFY(tabs->rect().contains(tabs->tabRect(tabs->count() - 1)));
        for (int lesson = 0; lesson < tabs->count(); ++lesson) {
            QTRY_COMPARE(student.find<QScrollArea>()->verticalScrollBar()->maximum(), 0);
            student.press("PgDown");
        }
        student.press("F5");
    }

    void closingDuringAPresentationReopensAsAWindow() {
        WindowDriver driver;
        driver.press("F5");
        driver.window().close();
        QVERIFY(!MainWindow().isFullScreen());
    }

    void everyPageFitsAProjector() {
        WindowDriver driver;
        driver.openSample();
        driver.train();
        driver.press("F5");
        for (int page = 1; page <= 7; ++page) {
            driver.press(QString("Ctrl+%1").arg(page));
            QCoreApplication::processEvents();
            const QSize needed = driver.window().minimumSizeHint();
            QVERIFY2(
                needed.width() <= 1280 && needed.height() <= 720,
                qPrintable(
                    QString("Page %1 needs %2 x %3").arg(page).arg(needed.width()).arg(needed.height())));
        }
        driver.press("Ctrl+4");
        QTest::keyClick(driver.window().focusWidget(), Qt::Key_Right);
        QTRY_COMPARE(driver.text("Ratio"), "1 : 6.5");
        driver.press("F5");
    }
};

CLAIMLENS_TEST(LearnPageTest)
#include "learn_page_test.moc"
