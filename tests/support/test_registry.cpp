#include "tests/support/test_registry.h"

#include <QFileInfo>
#include <QStandardPaths>

#include <map>

namespace claimlens::testing {
namespace {

std::map<QString, TestFactory>& registeredTests() {
    static std::map<QString, TestFactory> tests;
    return tests;
}

} // namespace

bool registerTest(const char* sourceFile, TestFactory factory) {
    return registeredTests().emplace(QFileInfo(sourceFile).baseName(), factory).second;
}

int runTests(QStringList arguments) {
    QStandardPaths::setTestModeEnabled(true);
    if (qEnvironmentVariableIsEmpty("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1");

    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!wanted.isEmpty() && !registeredTests().contains(wanted)) {
        qCritical("No test file is named %s", qPrintable(wanted));
        return 2;
    }
    int failures = 0;
    for (const auto& [name, factory] : registeredTests())
        if (wanted.isEmpty() || name == wanted)
            failures += QTest::qExec(factory().get(), arguments);
    return failures == 0 ? 0 : 1;
}

} // namespace claimlens::testing
