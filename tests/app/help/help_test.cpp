#include "app/help/help_window.h"
#include "app/help/manual.h"
#include "app/help/manual_view.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"
#include "tests/support/window/window_driver.h"

#include <QListWidget>
#include <QScrollBar>
#include <QTextBlock>

using namespace claimlens;
using namespace claimlens::testing;

class HelpTest : public QObject {
    Q_OBJECT

    static bool isInManual(const QString& address) {
        return std::ranges::any_of(manualSections(), [&](const ManualSection& section) {
            return section.page == address || section.address() == address;
        });
    }

private Q_SLOTS:
    void everyPageAndEveryLinkLeadsSomewhere() {
        for (int page = 0; page <= static_cast<int>(PageId::Learn); ++page)
            QVERIFY(isInManual(HelpWindow::addressOf(static_cast<PageId>(page))));
        const QRegularExpression link(R"(\]\(([\w./-]*\.md(#[^)]*)?|#[^)]*)\))");
        for (const ManualSection& section : manualSections()) {
            for (const QRegularExpressionMatch& match : link.globalMatch(section.text)) {
                const QString address = QUrl("/docs/" + section.page).resolved(match.captured(1)).toString();
                QVERIFY2(address.startsWith("/docs/") && isInManual(address.section('/', 2)),
                         qPrintable(section.page + ": " + address));
            }
        }
    }

    void f1OpensAtTheCurrentPageAndSearchFindsATerm() {
        WindowDriver ui;
        ui.openSample();
        ui.goTo("Setup");
        ui.press("F1");
        auto* manual = ui.find<ManualView>("Manual");
        VERIFY_CONTAINS(manual->textCursor().block().text(), "To train the models");
        QVERIFY(manual->verticalScrollBar()->value() > 0);

        ui.type("Search the manual", "harmonic MEAN");
        QCOMPARE(manual->page(), "glossary.md");
        QVERIFY(!manual->extraSelections().isEmpty());
        ui.type("Search the manual", "zebra");
        VERIFY_CONTAINS(ui.text("Nothing found"), "No page");

        ui.type("Search the manual", "");
        auto* topics = ui.find<QListWidget>("Topics");
        ui.clickCell(topics, topics->row(topics->findItems("Keys", Qt::MatchExactly).value(0)), 0);
        VERIFY_CONTAINS(manual->toPlainText(), "Ctrl+T");
    }
};

CLAIMLENS_TEST(HelpTest)
#include "help_test.moc"
