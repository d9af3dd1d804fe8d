#include "app/help/help_actions.h"

#include "app/help/help_window.h"
#include "engine/core/version.h"

#include <QMenu>
#include <QMessageBox>

#include <memory>

namespace claimlens {

void addHelpActions(QMenu& menu, QWidget& window, const std::function<PageId()>& currentPage) {
    // Made at first use, so that starting stays quick. The window owns it.
    const auto show = [&window, help = std::make_shared<HelpWindow*>()](const QString& address) {
        if (!*help)
            *help = new HelpWindow(&window);
        (*help)->showAddress(address);
    };
    menu.addAction("&Help for this page", QKeySequence("F1"), &window,
                   [=] { show(HelpWindow::addressOf(currentPage())); });
    menu.addAction("&Glossary", &window, [=] { show("glossary.md"); });
    menu.addAction("&Keys", &window, [=] { show("keys.md"); });
    menu.addSeparator();
    menu.addAction("&About ClaimLens", &window, [&window] {
        QMessageBox::about(
            &window, "About ClaimLens",
            "ClaimLens " + programVersion() +
                "\n\nA workbench for training and comparing classifiers. It never uses the network.\n\n"
                "Free software under the GNU General Public License, version 3 or later, with no warranty.");
    });
}

} // namespace claimlens
