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
    void elevenModelsDifferInColourAndInGreyscale() {
        for (const Theme& look : {Theme::light(), Theme::dark()}) {
            for (std::size_t series = 0; series < 11; ++series) {
                const QPen pen = look.penOf(Ink::ofModel(series), 2);
                for (std::size_t earlier = 0; earlier < series; ++earlier) {
                    const QPen other = look.penOf(Ink::ofModel(earlier), 2);
                    QVERIFY(distance(pen.color(), other.color()) > 30);
                    QVERIFY(pen.dashPattern() != other.dashPattern());
                }
            }
        }
    }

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
