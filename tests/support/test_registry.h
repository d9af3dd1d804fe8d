#pragma once

#include <QObject>
#include <QTest>

#include <memory>

namespace claimlens::testing {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(const char* sourceFile, TestFactory factory);

/// `PROGRAM [FILE_STEM [Qt Test arguments]]` runs one file's test class, or all of them.
int runTests(QStringList arguments);

} // namespace claimlens::testing

/// Ends a test file, in place of QTEST_MAIN, so that a layer's tests share one program.
#define CLAIMLENS_TEST(Class)                                                                                \
    [[maybe_unused]] static const bool is##Class##Registered = claimlens::testing::registerTest(             \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
