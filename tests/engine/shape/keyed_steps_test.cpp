#include "engine/shape/apply_steps.h"
#include "engine/shape/join.h"
#include "engine/table/read/read_table.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <random>

using namespace claimlens;
using namespace claimlens::testing;

namespace keyed_steps_test {

/// Keys of each kind that is coded in its own way: close whole numbers, scattered ones, and texts.
Table randomKeyedTable(std::mt19937& random, std::size_t rowCount, unsigned spread) {
    const auto numbers = [&](unsigned count, double unit) {
        std::vector<double> values(rowCount);
        std::ranges::generate(values, [&] {
            return random() % 12 == 0 ? missingNumber : (static_cast<double>(random() % count) - 2) * unit;
        });
        return values;
    };
    QStringList texts;
    for (const double value : numbers(spread, 1))
        texts << (std::isnan(value) ? "" : "p" + QString::number(value));
    return Table({Column::ofNumbers("close", numbers(spread, 1)),
                  Column::ofNumbers("far", numbers(spread, 1e9 + 0.5)), Column::ofTexts("text", texts),
                  Column::ofNumbers("wide", numbers(3, 30'000)), Column::ofDates("day", numbers(20, 1)),
                  Column::ofNumbers("amount", numbers(100, 0.25))});
}

QStringList keysFor(unsigned seed) {
    return std::array<QStringList, 6>{{{"close"},
                                       {"far"},
                                       {"text"},
                                       {"close", "text"},
                                       {"wide", "close"},
                                       {"far", "wide", "text"}}}[seed % 6];
}

bool haveOneKey(const QStringList& keys, const Table& here, std::size_t row, const Table& there,
                std::size_t other) {
    return std::ranges::all_of(keys, [&](const QString& key) {
        return !here.column(key).isMissing(row) &&
               here.column(key).text(row) == there.column(key).text(other);
    });
}

bool areSameNumbers(double first, double second) {
    return first == second || (std::isnan(first) && std::isnan(second));
}

double naiveSummary(std::vector<double> values, JoinSummary summary) {
    if (summary != JoinSummary::First && summary != JoinSummary::Last)
        std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty())
        return missingNumber;
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    return std::array{
        values.front(),           values.back(),           sum, sum / static_cast<double>(values.size()),
        std::ranges::min(values), std::ranges::max(values)}[static_cast<std::size_t>(summary)];
}

StepFile fileOf(const Table& table) {
    return StepFile::of("other.csv", {}, {table, {}});
}

} // namespace keyed_steps_test

class KeyedStepsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void joinsAgreeWithNestedLoops() {
        using namespace keyed_steps_test;
        for (unsigned seed = 0; seed < 72; ++seed) {
            std::mt19937 random(seed);
            const Table here = randomKeyedTable(random, 30, 5);
            const Table there = randomKeyedTable(random, 1 + seed % 40, 4);
            JoinStep step{fileOf(there), {}, static_cast<JoinSummary>(seed / 6 % 6)};
            for (const QString& key : keysFor(seed))
                step.keys.push_back({key, key});
            const auto [joined, shaping] = applySteps(here, {{step}}, {}, {}, {.isOnNewClaims = true});
            QCOMPARE(joined.rowCount(), here.rowCount());
            std::size_t matched = 0;
            for (std::size_t row = 0; row < here.rowCount(); ++row) {
                std::vector<double> amounts;
                for (std::size_t other = 0; other < there.rowCount(); ++other)
                    if (haveOneKey(keysFor(seed), here, row, there, other))
                        amounts.push_back(there.column("amount").numbers()[other]);
                matched += amounts.empty() ? 0 : 1;
                QVERIFY(areSameNumbers(joined.column("amount (other)").numbers()[row],
                                       naiveSummary(amounts, *step.summary)));
                QCOMPARE(joined.column("rows in other").numbers()[row], static_cast<double>(amounts.size()));
            }
            QCOMPARE(shaping.effects[0].join->matched, matched);
        }
    }

    void historyAgreesWithNestedLoops() {
        using namespace keyed_steps_test;
        using Measure = HistoryStep::Measure;
        for (unsigned seed = 0; seed < 48; ++seed) {
            std::mt19937 random(seed);
            const Table table = randomKeyedTable(random, 1 + seed, 3);
            const QStringList keys = keysFor(seed);
            const auto period = seed / 6 % 2 == 0 ? std::optional<double>(seed % 7) : std::nullopt;
            const Table made =
                applySteps(table, {{HistoryStep{"count", Measure::Count, keys, "day", {}, period}},
                                   {HistoryStep{"sum", Measure::Sum, keys, "day", "amount", period}},
                                   {HistoryStep{"since", Measure::DaysSinceLast, keys, "day"}}})
                    .table;
            const auto days = table.column("day").numbers();
            const auto amounts = table.column("amount").numbers();
            for (std::size_t row = 0; row < table.rowCount(); ++row) {
                double count =
                    haveOneKey(keys, table, row, table, row) && !std::isnan(days[row]) ? 0 : missingNumber;
                double sum = count;
                double since = missingNumber;
                for (std::size_t other = 0; other < table.rowCount(); ++other) {
                    if (!(days[other] < days[row]) || !haveOneKey(keys, table, row, table, other))
                        continue;
                    since = std::fmin(since, days[row] - days[other]);
                    if (days[row] - days[other] <= period.value_or(HUGE_VAL)) {
                        ++count;
                        sum += std::isnan(amounts[other]) ? 0 : amounts[other];
                    }
                }
                QVERIFY(areSameNumbers(made.column("count").numbers()[row], count));
                QVERIFY(areSameNumbers(made.column("sum").numbers()[row], sum));
                QVERIFY(areSameNumbers(made.column("since").numbers()[row], since));
            }
        }
    }

    void copiesAreThoseAlikeInEveryCellThatCounts() {
        std::mt19937 random(1);
        const Table table = keyed_steps_test::randomKeyedTable(random, 2000, 4);
        QSet<QString> seen;
        Rows firsts;
        for (RowIndex row = 0; row < table.rowCount(); ++row) {
            QString cells;
            for (const char* name : {"close", "far", "text", "wide", "day"})
                cells += table.column(name).text(row) + '|';
            if (!seen.contains(cells))
                firsts.push_back(row);
            seen << cells;
        }
        QCOMPARE(applySteps(table, {{DropCopiesStep{{"amount"}}}}).shaping.origins, firsts);
    }

    void textKeysMatchLooselyOnlyWhereThatIsClear() {
        const Table here({Column::ofTexts("id", {"ab 1", "A2", "a2"})});
        const Table there({Column::ofTexts("id", {"AB 1", "A2", "A2", "A2"}),
                           Column::ofTexts("kind", {"x", "z", "y", "z"})});
        const Table joined =
            applySteps(here, {{JoinStep{keyed_steps_test::fileOf(there), {{"id", "id"}}, JoinSummary::Mean}}})
                .table;
        const Column& kind = joined.column("kind");
        QCOMPARE((QStringList{kind.text(0), kind.text(1), kind.text(2)}), (QStringList{"x", "z", ""}));
    }

    void badKeysAreRefusedByName() {
        const Table here({Column::ofNumbers("policy", {1, 2}), Column::ofNumbers("other", {8, 9})});
        const StepFile file = keyed_steps_test::fileOf(
            Table({Column::ofNumbers("policy", {2, 2}), Column::ofTexts("code", {"1", "2"})}));
        const auto errorOn = [&](const JoinKey& key) {
            return errorFrom([&] { applySteps(here, {{JoinStep{file, {key}}}}); });
        };
        VERIFY_CONTAINS(errorOn({"policy", "policy"}), "2 rows with policy = 2");
        VERIFY_CONTAINS(errorOn({"policy", "code"}), "different types");
        VERIFY_CONTAINS(errorOn({"other", "policy"}), "No claim matches");
        VERIFY_CONTAINS(errorOn({"policy", "polcy"}), R"(Did you mean "policy"?)");
    }

    void aKeyIsSuggestedUnderAnotherNameBeforeASharedCode() {
        std::vector<double> numbers(200);
        std::iota(numbers.begin(), numbers.end(), 1000);
        std::vector<double> regions;
        std::ranges::transform(numbers, std::back_inserter(regions),
                               [](double number) { return std::fmod(number, 3); });
        const Table here({Column::ofNumbers("region", regions), Column::ofNumbers("policy_no", numbers)});
        const Table there({Column::ofNumbers("region", regions), Column::ofNumbers("id", numbers)});
        QVERIFY(suggestKeys(here, there) == (std::vector<JoinKey>{{"policy_no", "id"}}));
    }

    void theLgpifTablesJoinToTheirKnownCounts() {
        if (realTablePath("lgpif_claimlevel.csv").isEmpty())
            QSKIP("The public tables are absent.");
        const Table claims = readTable(realTablePath("lgpif_claimlevel.csv")).table;
        JoinStep step{StepFile::read(realTablePath("lgpif_policies.csv"))};
        step.keys = suggestKeys(claims, step.file.table());
        QVERIFY(step.keys == (std::vector<JoinKey>{{"PolicyNum", "PolicyNum"}, {"Year", "Year"}}));
        const auto [table, shaping] =
            applySteps(claims, {{step}, {FormulaStep{"before", "EARLIER_COUNT(PolicyNum, Year)"}}});
        QCOMPARE(shaping.effects[0].join->matched, 6257U);
        const auto totalOf = [](const Column& column) {
            return std::accumulate(
                column.numbers().begin(), column.numbers().end(), 0.0,
                [](double sum, double value) { return std::isnan(value) ? sum : sum + value; });
        };
        QCOMPARE(totalOf(table.column("Premium")), 628'197'168.0);
        QCOMPARE(totalOf(table.column("before")), 733'169.0);
    }
};

CLAIMLENS_TEST(KeyedStepsTest)
#include "keyed_steps_test.moc"
