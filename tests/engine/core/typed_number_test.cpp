#include "engine/core/typed_number.h"
#include "engine/decide/decision_settings.h"
#include "engine/lessons/question.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

#include <rapidcheck.h>

using namespace claimlens;
using namespace claimlens::testing;

class TypedNumberTest : public QObject {
    Q_OBJECT

    static constexpr DecimalHabits points{.point = true};
    static constexpr DecimalHabits commas{.comma = true};
    static constexpr DecimalHabits both{.point = true, .comma = true};

    static bool asks(const QString& typed, DecimalHabits habits) {
        return errorFrom([&] { parseTypedNumber(typed, {}, habits); }).contains("two ways");
    }

private Q_SLOTS:
    void aNumberWithOneReadingNeedsNoHabit() {
        const std::map<QString, double> numbers{{"0,5", 0.5},
                                                {"0,500", 0.5},
                                                {" 1,200.5 ", 1200.5},
                                                {"1.200,5", 1200.5},
                                                {"1.200.000", 1.2e6},
                                                {"1 200", 1200},
                                                {"1\u202f200,25", 1200.25},
                                                {"2'713.70", 2713.7},
                                                {"1,20,000", 120000},
                                                {"12,5 €", 12.5},
                                                {"-£350", -350},
                                                {"\u22123", -3},
                                                {"CHF 80", 80},
                                                {"1e3", 1000},
                                                {",5", 0.5},
                                                {"1234,567", 1234.567}};
        for (const auto& [typed, value] : numbers)
            for (const DecimalHabits habits : {points, commas, both})
                QVERIFY2(parseTypedNumber(typed, {}, habits) == value, qPrintable(typed));
    }

    void whatIsNoNumberIsNotRead() {
        for (const char* typed :
             {"nan", "INF", "1e999", "", ".", "-", "12 apples", "1,2,3", "1.2.3", "1 2", "1,200,5", "1.2,5"})
            QVERIFY2(!parseTypedNumber(typed), typed);
    }

    void threeDigitsAfterOneMarkFollowTheHabitOrAreAskedAbout() {
        QCOMPARE(parseTypedNumber("1,200", {}, points), 1200);
        QCOMPARE(parseTypedNumber("1.414", {}, points), 1.414);
        QCOMPARE(parseTypedNumber("1,414", {}, commas), 1.414);
        QCOMPARE(parseTypedNumber("10.000 €", {}, commas), 10000);
        QCOMPARE(parseTypedNumber("1.200", {}, both), 1200);
        QVERIFY(asks("1.414", both) && asks("1,414", both));
        QVERIFY(asks("1.200", points) && asks("1,200", commas));
    }

    void aFieldsRangeRulesReadingsOut() {
        QCOMPARE(Capacity::parse("1.000").amount, 1000);
        QCOMPARE(Capacity::parse("1,000").amount, 1000);
        QCOMPARE(Capacity::parse("2,500 %").amount, 2.5);
        QCOMPARE(RateTarget::parseRate("0,8"), 0.8);
        QVERIFY(!parseTypedNumber("1,5", {0, 10, true}));
    }

    void aCostThatVariesIsReadByTheSameRules() {
        QVERIFY(Loss::parse("1.200 € + 12,5 % of Betrag", "It", commas) == (Loss{1200, 0.125, "Betrag"}));
        QVERIFY(Loss::parse("1 200 + 0,8 * amount", "It", points) == (Loss{1200, 0.8, "amount"}));
    }

    void aLessonTakesEitherReading() {
        QCOMPARE(markAnswer("1,414", {1.4142, 0.001, 2, {}}), Mark::Right);
        QCOMPARE(markAnswer("1.200", {1200, 0.5, 0, {}}), Mark::Right);
        QCOMPARE(markAnswer("1,514", {1.4142, 0.001, 2, {}}), Mark::TooHigh);
    }

    void whatIsWrittenForAFieldOrACommandReadsBack() {
        QVERIFY(rc::check([](double any) {
            const double thousandths = *rc::gen::inRange(-2'000'000, 2'000'000) / 1000.0;
            for (const double value : {any, thousandths, std::round(thousandths * 7)}) {
                for (const DecimalHabits habits : {points, commas, both}) {
                    RC_ASSERT(parseTypedNumber(formatTyped(value, habits), {}, habits) == value);
                    RC_ASSERT(parseTypedNumber(formatTyped(value), {}, habits) == value);
                }
            }
        }));
    }
};

CLAIMLENS_TEST(TypedNumberTest)
#include "typed_number_test.moc"
