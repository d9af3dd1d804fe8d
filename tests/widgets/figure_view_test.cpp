#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "widgets/tables/figure_view.h"

#include <QHeaderView>
#include <QHelpEvent>
#include <QScrollBar>
#include <QToolTip>

using namespace claimlens;

class FigureViewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLongNameGivesWayToTheFiguresAndShowsWholeUnderThePointer() {
        const QString step = "region is Coast, East, Highlands, Metro, North or South, and not West";
        FigureView view("Path");
        view.resize(360, 200);
        view.show();
        view.showTable({"Path", {"Step", "Rows", "Share"}, {{{{step}, {"13,323"}, {"10.5%"}}}}});
        QVERIFY(QTest::qWaitForWindowExposed(&view));
        QCOMPARE(view.horizontalHeader()->length(), view.viewport()->width());

        const QPoint pointer = view.visualRect(view.model()->index(0, 0)).center();
        QHelpEvent rest(QEvent::ToolTip, pointer, view.viewport()->mapToGlobal(pointer));
        QCoreApplication::sendEvent(view.viewport(), &rest);
        VERIFY_CONTAINS(QToolTip::text(), step);
    }

    void theBestRowComesIntoSightButDoesNotUndoTheUsersScrolling() {
        const auto tableLedBy = [](int best) {
            FigureTable table{"Models", {"Model", "Cost"}};
            for (int row = 0; row < 12; ++row)
                table.rows.push_back({.cells = {{QString::number(row)}, {"1"}}, .isBest = row == best});
            return table;
        };
        FigureView view("Standings");
        const auto shows = [&](int row) {
            return view.viewport()->rect().contains(view.visualRect(view.model()->index(row, 0)));
        };
        view.keepBestRowInSight();
        view.resize(360, 6 * tableRowHeight());
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));
        view.showTable(tableLedBy(9));
        QVERIFY(shows(9) && !shows(0));
        view.resize(360, 4 * tableRowHeight());
        QTRY_VERIFY(shows(9));

        view.verticalScrollBar()->setValue(0);
        view.showTable(tableLedBy(9));
        QVERIFY(shows(0));
        view.showTable(tableLedBy(11));
        QVERIFY(shows(11));
    }
};

CLAIMLENS_TEST(FigureViewTest)
#include "figure_view_test.moc"
