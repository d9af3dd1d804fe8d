#include "app/cli/command_line.h"

#include <QCoreApplication>

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QTextStream out(stdout);
    QTextStream err(stderr);
    return claimlens::runCommandLine(QCoreApplication::arguments().mid(1), {out, err});
}
