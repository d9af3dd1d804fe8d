#include "tests/support/test_registry.h"
#include "widgets/theme/theme.h"

#include <QTest>

#include <cmath>

using namespace claimlens;

class ThemeTest : public QObject {
    Q_OBJECT

    static double distance(const QColor& one, const QColor& other) {
        return std::hypot(one.red() - other.red(), one.green() - other.green(), one.blue() - other.blue());
    }

private Q_SLOTS:
    void eachOf32ClassesDiffersFromTheOthersAndFromTheBackground() {
        for (const Theme& look : {Theme::light(), Theme::dark()}) {
            for (std::size_t index = 0; index < 32; ++index) {
                const QColor colour = look.colourOf(Ink::ofClass(index));
                QVERIFY(distance(colour, look.surface) > 80);
                for (std::size_t earlier = 0; earlier < index; ++earlier)
                    QVERIFY(distance(colour, look.colourOf(Ink::ofClass(earlier))) > 30);
            }
        }
    }
};

CLAIMLENS_TEST(ThemeTest)
#include "theme_test.moc"
