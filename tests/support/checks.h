#pragma once

#include "engine/core/errors.h"

#include <QTest>

#include <cmath>

namespace claimlens::testing {

/// The message of the Error that `action` throws; empty if it throws none.
template <class Action>
QString errorFrom(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

inline bool verifyContains(const QString& text, const QString& part, const char* file, int line) {
    return QTest::qVerify(text.contains(part), qPrintable(part), qPrintable("The text was: " + text), file,
                          line);
}

} // namespace claimlens::testing

#define COMPARE_NEAR(actual, expected, tolerance)                                                            \
    do {                                                                                                     \
        const double nearActual = (actual);                                                                  \
        const double nearExpected = (expected);                                                              \
        QVERIFY2(                                                                                            \
            std::abs(nearActual - nearExpected) <= (tolerance),                                              \
            qPrintable(QString("%1 is not %2").arg(nearActual, 0, 'g', 12).arg(nearExpected, 0, 'g', 12)));  \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        if (!claimlens::testing::verifyContains(text, part, __FILE__, __LINE__))                             \
            return;                                                                                          \
    } while (false)
