#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "widgets/tables/figure_view.h"

#include <QHeaderView>
#include <QHelpEvent>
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
};

CLAIMLENS_TEST(FigureViewTest)
#include "figure_view_test.moc"
