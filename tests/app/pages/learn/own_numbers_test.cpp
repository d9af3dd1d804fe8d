#include "tests/app/pages/learn/student.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

#include <QApplication>
#include <QPlainTextEdit>

using namespace claimlens;
using namespace claimlens::testing;

/// Lessons worked on a student's own numbers, and step by step.
class OwnNumbersTest : public QObject {
    Q_OBJECT

    static void typeRates(Student& student) {
        student.type("Sensitivity", "90%");
        student.type("Specificity", "0,95");
        student.type("Prevalence", "2%");
    }

private Q_SLOTS:
    void ratesAndAPrevalenceGiveTheMatrix() {
        Student student(1);
        student.choose("Your own model", "From rates");
        typeRates(student);
        QCOMPARE(student.figure(0, 5), "26.9%"); // 1,800 / (1,800 + 4,900)
        student.type("Prevalence", "200");
        VERIFY_CONTAINS(student.text("Finding"), "from 0% to 100%");
    }

    void aTypedProbabilityOrAFlagsIsDecided() {
        Student student(3);
        student.type("Probability", "0,3");
        QCOMPARE(student.figure(0, 1) + ' ' + student.figure(0, 2) + ' ' + student.figure(0, 3),
                 "Review 140 360");
        typeRates(student);
        QCOMPARE(student.figure(0, 0), "0.2687");
        QCOMPARE(student.figure(1, 0) + ' ' + student.figure(1, 1), "0.0021 Pass"); // 200 / 93,300
    }

    void theCurveIsBuiltClaimByClaimOverItsPairs() {
        Student student(2);
        student.slide("Threshold", Qt::Key_End);
        for (const QPointF& corner : {QPointF(0, 0.2), {0, 0.4}, {0.2, 0.4}, {0.2, 0.6}}) {
            student.click("Next claim");
            QCOMPARE(student.chart("The ROC curve").markers[0].at, corner);
        }
        QCOMPARE(student.figure(0, 3), "40.0%");
        student.choose("Claims", "The question's");
        const std::vector<Series>& series = student.chart("The ROC curve").series;
        QCOMPARE((QStringList{series[3].name, series[4].name, series[5].name}),
                 (QStringList{"8 won", "5 tied", "3 lost"}));
    }

    void typedPointsAreSearched() {
        Student student(4);
        student.click("Type the points");
        auto* points = student.find<QPlainTextEdit>("Points");
        points->setPlainText("40 20 no\n30; 30; yes\n\n50,10,Y\n50 30");
        QTRY_COMPARE(student.figure(1, 3), "1.414");
        QCOMPARE(student.figure(0, 3), "14.14");
        QTest::keyClicks(points, "x");
        VERIFY_CONTAINS(student.text("Finding"), "Line 1");
        points->setPlainText("40 20 no\n40 30 yes");
        VERIFY_CONTAINS(student.text("Finding"), "all alike");
    }

    void newtonReachesTheTopInAFewSteps() {
        Student student(6);
        student.click("Straight line");
        VERIFY_CONTAINS(student.text("Finding"), "between 0 and 1");
        student.click("Newton step");
        VERIFY_CONTAINS(student.text("Finding"), "Step 1.");
        for (int step = 0; step < 4; ++step)
            student.click("Newton step");
        VERIFY_CONTAINS(student.text("Finding"), "Step 5. This is the top");
        QCOMPARE(student.chart("The likelihood hill").series.back().x.size(), 6U);
    }

    void theCutIsDraggedToTheLeastGiniAndTheTreeIsPruned() {
        Student student(9);
        QTRY_COMPARE(student.figure(0, 4), "0.0%");
        const double overgrown = student.figure(0, 5).chopped(1).toDouble();
        const Series gini = student.chart("Gini after the cut").series[0];
        const double best = gini.x[std::ranges::min_element(gini.y) - gini.y.begin()];
        auto* claims = student.find<ChartView>("The first cut");
        QTest::mousePress(claims, Qt::LeftButton, {}, claims->pixelOf({15, 0.5}));
        QTest::mouseMove(claims, claims->pixelOf({best, 0.5}));
        QTest::mouseRelease(claims, Qt::LeftButton, {}, claims->pixelOf({best, 0.5}));
        QTRY_VERIFY(student.text("Finding").contains("No cut does better"));
        student.slide("Prune to", Qt::Key_Home);
        student.slide("Prune to", Qt::Key_Right);
        QTRY_VERIFY(student.figure(0, 5).chopped(1).toDouble() < overgrown - 3);
        VERIFY_CONTAINS(student.replyTo("19/60"), "Right.");
    }

    void moreTreesAgreeMoreAndErrLess() {
        Student student(10);
        QTRY_COMPARE_WITH_TIMEOUT(student.figure(0, 0), "1 tree", 60'000);
        student.slide("Trees", Qt::Key_End);
        const auto percent = [&](int row, int column) {
            return student.figure(row, column).chopped(1).toDouble();
        };
        // Enough to see from the back of a room.
        QVERIFY(percent(1, 1) < 0.85 * percent(0, 1));
        QVERIFY(percent(1, 2) < 0.7 * percent(0, 2));
    }

    void theFoldsErrorsAverageToTheCrossValidatedOne() {
        Student student(11);
        student.slide("Neighbours (k)", Qt::Key_Home);
        student.slide("Folds", Qt::Key_Left);
        QTRY_VERIFY(student.text("Finding").contains("of 4") && student.figure(0, 2) == "0.0%");
        double sum = 0;
        for (int fold = 0; fold < 4; ++fold) {
            QCOMPARE(student.chart("Fitted without the hollow claims").markers.size(), 50U);
            sum += student.figure(0, 0).chopped(1).toDouble();
            student.slide("Fold held out", Qt::Key_Right);
        }
        COMPARE_NEAR(student.figure(0, 1).chopped(1).toDouble(), sum / 4, 1e-9);
    }

    void tabGoesRoundEveryLessonInReadingOrder() {
        Student student(1);
        for (int lesson = 1; lesson <= 11; ++lesson) {
            const QWidget* mainControl = QApplication::focusWidget();
            QStringList stops;
            do {
                QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
                stops << QApplication::focusWidget()->objectName();
            } while (QApplication::focusWidget() != mainControl && stops.size() < 60);
            const qsizetype answer = stops.indexOf("Your answer");
            QVERIFY2(stops.indexOf("Figures") < answer && stops.indexOf("Reset") < answer &&
                         answer >= stops.size() - 4,
                     qPrintable(stops.join(", ")));
            student.press("PgDown");
        }
    }
};

CLAIMLENS_TEST(OwnNumbersTest)
#include "own_numbers_test.moc"
