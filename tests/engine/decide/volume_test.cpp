#include "engine/decide/business_costs.h"
#include "engine/decide/decision_settings.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

#include <QDate>

using namespace claimlens;
using namespace claimlens::testing;

class VolumeTest : public QObject {
    Q_OBJECT

    static double dayOf(int year, int month, int day) {
        return static_cast<double>(QDate(1970, 1, 1).daysTo(QDate(year, month, day)));
    }

    static DateSpan spanOf(double first, int count, int step = 1, const std::vector<double>& more = {}) {
        DateTally tally;
        for (int index = 0; index < count; ++index)
            tally.add(first + index * step + 0.5);
        for (const double date : more)
            tally.add(date);
        return tally.span().value_or(DateSpan());
    }

private Q_SLOTS:
    void aPaceReadsAsPeopleWriteIt() {
        for (const char* text : {"40/week", "40 / week", "40 a week", "40 per Week", "40 weekly",
                                 "40 claims a week", "40 reviews/week"})
            QVERIFY2(Pace::read(text) == (Pace{40, CalendarUnit::Week}), text);
        QVERIFY(Pace::read("12,000 a year") == (Pace{12'000, CalendarUnit::Year}));
        QVERIFY(Pace::read("2.5 daily") == (Pace{2.5, CalendarUnit::Day}));
        for (const char* text : {"40", "a week", "-1/week", "40/fortnight", "40 per 2 weeks", "5%/week",
                                 "40 biweekly", "2k/week", "40 every other week", "3 thousand a year"})
            QVERIFY2(!Pace::read(text), text);
        VERIFY_CONTAINS(errorFrom([] { Pace::parse("0/week", "The volume"); }), "above zero");
        for (const Capacity& capacity : {Capacity{1.125, false, CalendarUnit::Month}, Capacity{5, true}})
            QVERIFY(Capacity::parse(capacity.text()) == capacity);
    }

    void aSpanIsCountedByTheCalendar() {
        const DateSpan february = spanOf(dayOf(2015, 2, 1), 28);
        QCOMPARE(february.lengthIn(CalendarUnit::Week), 4.0);
        QCOMPARE(february.lengthIn(CalendarUnit::Month), 1.0);
        QCOMPARE(spanOf(dayOf(2015, 1, 1), 31).lengthIn(CalendarUnit::Month), 1.0);

        const DateSpan mondayToFriday = spanOf(dayOf(2015, 2, 2), 5);
        QCOMPARE(mondayToFriday.lengthIn(CalendarUnit::Week), 1.0);
        QCOMPARE(mondayToFriday.lengthIn(CalendarUnit::Day), 5.0);

        QCOMPARE(spanOf(dayOf(2015, 2, 2), 3, 7).lengthIn(CalendarUnit::Week), 3.0);
        QCOMPARE(spanOf(dayOf(2015, 1, 1), 2, 31).lengthIn(CalendarUnit::Month), 2.0);
        QVERIFY(!DateTally().span());
    }

    void aStrayDateDoesNotStretchTheSpan() {
        const double start = dayOf(2015, 2, 1);
        QVERIFY(spanOf(start, 28, 1, {dayOf(1900, 1, 1), std::nan("")}) == spanOf(start, 28));
        QVERIFY(spanOf(start, 28, 1, {dayOf(2051, 2, 3)}) == spanOf(start, 28));
        QCOMPARE(spanOf(start, 28, 1, {start + 34}).lengthIn(CalendarUnit::Week), 5.0);
    }

    void aCapacityLastsAsLongAsTheClaimsTakeToArrive() {
        const Capacity capacity = Capacity::parse("40/week");
        QCOMPARE(capacity.among(1000, Volume{{500, CalendarUnit::Week}}), 80U);
        QCOMPARE(capacity.among(700, Volume{{100, CalendarUnit::Day}}), 40U);
        QCOMPARE(capacity.among(100, Volume::counted(400, spanOf(dayOf(2015, 2, 1), 28), "date")), 40U);
        VERIFY_CONTAINS(errorFrom([&] { capacity.among(1000); }), "needs the volume");
    }

    void aCurrencyIsTakenFromTheAmountAndNotTheColumn() {
        for (const auto& [text, currency] : {std::pair("£350", "£"),
                                             {"350 €", "€"},
                                             {"CHF 50 + 40% of x", "CHF"},
                                             {"A$ 5", "A$"},
                                             {"70% of CLM_AMT", ""},
                                             {"70% of paid $", ""}}) {
            const Loss loss = Loss::parse(text, {});
            const Wording wording{.currency = currencyTypedIn(text, loss)};
            QCOMPARE(wording.currency, QString(currency));
            QVERIFY(Loss::parse(textWithCurrency(loss, wording), {}) == loss);
        }
    }

    void cutsReadBack() {
        for (const char* text : {"25; 65", "25, 65", "25,65", "65 25"})
            QCOMPARE(Grouping::parse("age", text, {.point = true}).cuts, (std::vector<double>{25, 65}));
        QCOMPARE(Grouping::parse("sum", "10,000", {.point = true}).cuts, std::vector<double>{10'000});
        for (const Grouping& grouping : {Grouping{"age", {65}, true}, Grouping{"age", {-1.125, 1200, 1e7}}})
            for (const DecimalHabits habits : {DecimalHabits{}, {.point = true}, {.comma = true}})
                QVERIFY(Grouping::parse("age", grouping.cutsText(), habits) == grouping);
        VERIFY_CONTAINS(errorFrom([] { Grouping::parse("age", "old", {}); }), "numbers to cut at");
    }
};

CLAIMLENS_TEST(VolumeTest)
#include "volume_test.moc"
