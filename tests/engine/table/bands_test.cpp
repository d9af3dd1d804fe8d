#include "engine/core/random.h"
#include "engine/table/bands.h"
#include "engine/table/level_order.h"
#include "tests/support/test_registry.h"

#include <QDate>

using namespace claimlens;

class BandsTest : public QObject {
    Q_OBJECT

    static QStringList namesOf(const Bands& bands) {
        QStringList names;
        for (const Band& band : bands.all)
            names << inWords(band, {});
        return names;
    }

    static double dayOf(int year, int month, int day) {
        return static_cast<double>(QDate(1970, 1, 1).daysTo(QDate(year, month, day)));
    }

    static Column everyDay(double first, double last) {
        std::vector<double> days(static_cast<std::size_t>(last - first) + 1);
        std::iota(days.begin(), days.end(), first);
        return Column::ofDates("d", days);
    }

private Q_SLOTS:
    void levelsComeInTheirOwnOrder_data() {
        QTest::addColumn<QString>("inOrder");
        for (const char* levels :
             {"Jan|Feb|Mar|Sept|Dec|0", "Monday|Tuesday|Saturday|Sunday", "janvier|février|août|décembre",
              "Mo|Di|Mi|So", "none|1|2 to 4|more than 4", "none|1 to 7|8 to 15|15 to 30|more than 30",
              "new|2 years|7 years|more than 7", "no change|under 6 months|1 year|2 to 3 years|4 to 8 years",
              "less than 20000|20000 to 29000|more than 69000", "1 vehicle|2 vehicles|3 to 4|more than 8",
              "<18|18-24|25–34|100+|unknown", "£500 or less|£501-£1,000|£1,001-£10,000|over £10k",
              "[0,5)|[5,100)|[100,200]", "low|medium|high|very high"})
            QTest::newRow(levels) << levels;
    }

    void levelsComeInTheirOwnOrder() {
        QFETCH(QString, inOrder);
        const QStringList expected = inOrder.split('|');
        // The later a level, the commoner.
        QStringList cells;
        for (qsizetype level = expected.size(); level-- > 0;)
            cells << QStringList(level + 1, expected[level]);
        QCOMPARE(namesOf(bandsOf(Column::ofTexts("x", cells), 16)), expected);
    }

    void otherLevelsHaveNoOrder() {
        QVERIFY(naturalOrder({"May", "April", "Susan", "Joan", "Tom"}).empty());
        QVERIFY(naturalOrder({"92x", "3 Series", "Golf", "Civic", "Accord"}).empty());
        QCOMPARE(namesOf(bandsOf(Column::ofTexts("x", {"a", "b", "b", ""}), 16)),
                 QStringList({"b", "a", "(missing)"}));
    }

    void datesFallIntoCalendarPeriods() {
        const Bands months = bandsOf(everyDay(dayOf(2023, 11, 20), dayOf(2024, 3, 10)), 8);
        QCOMPARE(namesOf(months), QStringList({"Nov 2023", "Dec 2023", "Jan 2024", "Feb 2024", "Mar 2024"}));
        QCOMPARE(std::ranges::count(months.bandOf, 3), 29);
        QCOMPARE(namesOf(bandsOf(everyDay(dayOf(1969, 12, 25), dayOf(1970, 1, 6)), 8)),
                 QStringList({"week of 1969-12-22", "week of 1969-12-29", "week of 1970-01-05"}));
        QCOMPARE(namesOf(bandsOf(everyDay(dayOf(2023, 2, 1), dayOf(2023, 12, 1)), 8)),
                 QStringList({"2023 Q1", "2023 Q2", "2023 Q3", "2023 Q4"}));
        QCOMPARE(namesOf(bandsOf(everyDay(dayOf(1991, 1, 1), dayOf(2004, 1, 1)), 4)),
                 QStringList({"1990–1994", "1995–1999", "2000–2004"}));
    }

    void aStrayDateOpensAnEnd() {
        const Column year = everyDay(dayOf(2024, 1, 1), dayOf(2024, 12, 31));
        std::vector<double> days(year.numbers().begin(), year.numbers().end());
        days.push_back(dayOf(1924, 5, 5));
        const QStringList names = namesOf(bandsOf(Column::ofDates("d", days), 16));
        QCOMPARE(names.size(), 12);
        QCOMPARE(names.first(), "before Feb 2024");
    }

    void everyValueLiesInItsBand() {
        for (std::uint64_t seed = 0; seed < 200; ++seed) {
            Random random(seed);
            const double scale = std::pow(10.0, static_cast<double>(random.below(seed % 4 == 0 ? 7 : 9)) - 4);
            const std::size_t heaped = random.below(90);
            const double heap = static_cast<double>(random.below(3)) * 500 - 100;
            std::vector<double> values(150 + random.below(400));
            for (double& value : values)
                value = scale *
                        (random.below(100) < heaped ? heap : static_cast<double>(random.below(1000)) - 100);
            const Column column =
                seed % 4 == 0 ? Column::ofDates("x", values) : Column::ofNumbers("x", values);
            const Bands bands = bandsOf(column, 10, {.evensCounts = seed % 2 == 1});
            QVERIFY(bands.all.size() <= 10);
            for (std::size_t row = 0; row < values.size(); ++row) {
                const Band& band = bands.all[bands.bandOf[row]];
                QVERIFY2(band.kind == Band::Kind::Value ? band.value == column.text(row)
                                                        : values[row] >= band.low && values[row] < band.high,
                         qPrintable(QString::number(seed)));
            }
        }
    }
};

CLAIMLENS_TEST(BandsTest)
#include "bands_test.moc"
