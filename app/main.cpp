#include "app/cli/command_line.h"
#include "app/window/display_check.h"
#include "app/window/main_window.h"
#include "engine/core/memory.h"
#include "engine/core/output_file.h"
#include "engine/core/version.h"

#include <QApplication>
#include <QLoggingCategory>

#include <clocale>
#include <cstdlib>

int main(int argc, char** argv) {
    using namespace claimlens;
    keepFreedMemory();
    outliveClosedPipes();
    QStringList arguments;
    for (int index = 1; index < argc; ++index)
        arguments << QString::fromLocal8Bit(argv[index]);
    const bool isCommand = isCommandLineCall(arguments);
    if (isCommand) {
        // Commands draw charts too, and must do so with no display, and no remarks on the missing desktop.
        qputenv("QT_QPA_PLATFORM", "offscreen");
        QLoggingCategory::setFilterRules("*.warning=false");
    }

    // Qt would otherwise take options such as --style or --title for itself.
    int programNameOnly = 1;
    const QApplication application = [&] {
        const DisplayCheck check;
        return QApplication(programNameOnly, argv);
    }();
    // Qt has just taken on the user's locale, under which C libraries would write 0,5 into a workbook's XML.
    std::setlocale(LC_NUMERIC, "C");
    QApplication::setOrganizationName("ClaimLens");
    QApplication::setApplicationName("ClaimLens");
    QApplication::setApplicationVersion(programVersion());
    if (isCommand) {
        QTextStream out(stdout);
        QTextStream err(stderr);
        const int status = runCommandLine(arguments, {out, err});
        out.flush();
        err.flush();
        // Every file is closed by now, and Qt would load the fonts only to unload them.
        std::quick_exit(status);
    }

    // Wayland finds the icon and the name through this.
    QApplication::setDesktopFileName("claimlens");
    MainWindow window;
    window.show();
    if (!arguments.isEmpty())
        window.files().openPath(arguments.first());
    return QApplication::exec();
}
