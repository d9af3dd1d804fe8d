#include "engine/core/random.h"
#include "engine/pipeline/matching/column_matcher.h"
#include "tests/support/test_registry.h"

#include <QTest>

#include <numeric>

using namespace claimlens;

class MatchingTest : public QObject {
    Q_OBJECT

    static QString levelFor(const QString& text, const QStringList& levels) {
        const std::optional<LevelCode> level = LevelMatcher(levels, {}).find(text);
        return level ? levels[*level] : "none";
    }

    static bool hasChanged(const Column& study, const Column& file) {
        const ExpectedColumn expected = ExpectedColumn::of(study, allRows(study.size()));
        ColumnMatcher matcher(expected, {});
        std::vector<LineNumber> lines(file.size());
        std::iota(lines.begin(), lines.end(), 2);
        matcher.match(std::make_shared<const Column>(file), {}, lines);
        return matcher.watch().change({}, {}).has_value();
    }

    static Column drawNumbers(std::size_t count, const std::function<double()>& draw) {
        std::vector<double> values(count);
        std::ranges::generate(values, draw);
        return Column::ofNumbers("x", std::move(values));
    }

    static Column drawTexts(std::size_t count, const std::function<QString()>& draw) {
        QStringList texts(static_cast<qsizetype>(count));
        std::ranges::generate(texts, draw);
        return Column::ofTexts("x", texts);
    }

private Q_SLOTS:
    void aTextMatchesOnlyWhereOneLevelCanBeMeant() {
        QCOMPARE(levelFor("1", {"01", "02", "X"}), "01");
        QCOMPARE(levelFor("1", {"01", "001"}), "none");
        QCOMPARE(levelFor("01", {"01", "001"}), "01");
        QCOMPARE(levelFor("2.0", {"1", "2"}), "2");
        QCOMPARE(levelFor("1.1", {"1.10", "A1"}), "none");
        QCOMPARE(levelFor("12345678901234567891", {"12345678901234567890"}), "none");
        QCOMPARE(levelFor("31 Jan 2024", {"2024-01-31"}), "2024-01-31");
        QCOMPARE(levelFor("03/04/2024", {"2024-03-04", "2024-04-03"}), "none");
        QCOMPARE(levelFor("5 mi", {"5 km", "10 km"}), "none");
    }

    void yesAndNoMatchOnlyInAColumnOfYesAndNo() {
        QCOMPARE(levelFor("TRUE", {"No", "Unknown", "Yes"}), "Yes");
        QCOMPARE(levelFor("Yes", {"0", "1", "2"}), "none");
        QCOMPARE(levelFor("No", {"N", "S", "E", "W"}), "none");
        QCOMPARE(levelFor("0", {"F", "M"}), "none");
    }

    void filesDrawnAsTheStudyWasAreNeverRefused() {
        Random random(11);
        for (int trial = 0; trial < 150; ++trial) {
            const double spread = 2.5 * random.uniform();
            const double gaps = random.below(2) * 0.95 * random.uniform();
            const double zeros = random.below(2) * 0.9 * random.uniform();
            const auto number = [&] {
                if (random.uniform() < gaps)
                    return missingNumber;
                return random.uniform() < zeros ? 0 : std::exp(spread * random.normal());
            };
            const auto level = [&] {
                const double value = number();
                return std::isnan(value) ? QString() : QString("L%1").arg(std::floor(5 * value));
            };
            const std::size_t studyRows = 300 + random.below(2000);
            const Column numbers = drawNumbers(studyRows, number);
            const Column levels = drawTexts(studyRows, level);
            for (const std::size_t rows : {1, 2, 5, 50, 1000}) {
                QVERIFY2(!hasChanged(numbers, drawNumbers(rows, number)), qPrintable(QString::number(trial)));
                QVERIFY2(!hasChanged(levels, drawTexts(rows, level)), qPrintable(QString::number(trial)));
            }
        }
    }

    void ordinaryDriftIsNoChange() {
        Random random(12);
        const auto amount = [&] { return std::exp(8 + random.normal()); };
        const Column amounts = drawNumbers(3000, amount);
        QVERIFY(!hasChanged(amounts, drawNumbers(500, [&] { return 1.5 * amount(); })));
        QVERIFY(!hasChanged(
            amounts, drawNumbers(500, [&] { return random.below(10) == 0 ? missingNumber : amount(); })));
        QVERIFY(!hasChanged(amounts, drawNumbers(500, [&] { return 10'000 + amount(); })));
        QVERIFY(!hasChanged(amounts, Column::ofNumbers("x", {missingNumber})));
        QVERIFY(!hasChanged(amounts, Column::ofNumbers("x", {100, 100, 200})));
        QVERIFY(hasChanged(amounts, drawNumbers(500, [&] { return 100 * amount(); })));

        const Column years = drawNumbers(3000, [&] { return 2022 + random.below(3); });
        QVERIFY(!hasChanged(years, drawNumbers(500, [] { return 2026; })));

        const Column regions = drawTexts(3000, [&] { return QString::number(random.below(4)); });
        QVERIFY(!hasChanged(regions, drawTexts(500, [&] { return QString::number(random.below(5)); })));
        QVERIFY(!hasChanged(regions, drawTexts(500, [] { return QString("2"); })));
        QVERIFY(!hasChanged(regions, Column::ofTexts("x", {"new"})));
    }
};

CLAIMLENS_TEST(MatchingTest)
#include "matching_test.moc"
