#include "app/window/display_check.h"

#include <QStringList>
#include <QTextStream>

#include <cstdlib>

namespace claimlens {
namespace {

void reportMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    // Qt tries each kind of display in turn, so a complaint matters only once all have failed.
    static QStringList complaints;
    if (type != QtFatalMsg) {
        complaints << message;
        return;
    }
    QTextStream err(stderr);
    const bool isNamed =
        !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
    if (isNamed)
        err << "claimlens: The window cannot open on this display. Qt says:\n  " << complaints.join("\n  ")
            << '\n';
    else
        err << "claimlens: There is no display to open the window on.\n";
    err << "The commands need no display. See claimlens --help." << Qt::endl;
    std::_Exit(1);
}

} // namespace

DisplayCheck::DisplayCheck() {
    qInstallMessageHandler(reportMissingDisplay);
}

DisplayCheck::~DisplayCheck() {
    qInstallMessageHandler(nullptr);
}

} // namespace claimlens
