#include "engine/shape/apply_steps.h"
#include "engine/shape/formula/expression.h"
#include "engine/shape/formula/functions.h"
#include "engine/shape/formula/writing.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <QDate>
#include <QScopeGuard>
#include <hwy/targets.h>

#include <random>

using namespace claimlens;
using namespace claimlens::testing;

namespace formula_test {

using Maybe = std::optional<double>;

/// A random formula, with a naive way to work out one row of it.
struct RandomFormula {
    QString text;
    std::function<Maybe(std::size_t)> valueIn;
};

class FormulaMaker {
public:
    FormulaMaker(unsigned seed, std::size_t rowCount) : random_(seed) {
        std::vector<Column> columns;
        for (const char* name : {"a", "b c"}) {
            std::vector<double> values(rowCount);
            std::ranges::generate(values, [&] { return below(8) == 0 ? missingNumber : below(9) / 2.0 - 1; });
            columns.push_back(Column::ofNumbers(name, values));
        }
        QStringList texts;
        for (std::size_t row = 0; row < rowCount; ++row)
            texts << QStringList{"", "Theft", "fire", "Flood"}[below(4)];
        columns.push_back(Column::ofTexts("kind", texts));
        table = Table(columns);
    }

    RandomFormula make(int depth) {
        if (depth == 0)
            return leaf();
        const RandomFormula left = make(depth - 1);
        const RandomFormula right = make(below(depth));
        return below(2) == 0 ? infix(left, right) : call(left, right, make(below(depth)));
    }

    Table table;

private:
    int below(int limit) { return static_cast<int>(random_() % limit); }

    RandomFormula leaf() {
        const Column* kind = &table.column(2);
        const int choice = below(5);
        if (choice < 2)
            return {formulaName(table.column(choice).name()),
                    [column = &table.column(choice)](std::size_t row) {
                        return column->isMissing(row) ? Maybe() : column->numbers()[row];
                    }};
        if (choice == 2)
            return {"(kind = \"THEFT\")", [kind](std::size_t row) {
                        return kind->isMissing(row) ? Maybe() : kind->text(row) == "Theft";
                    }};
        if (choice == 3)
            return {"LEN(IF(a > 0, kind, \"x\") & \"!\")",
                    [kind, a = &table.column(0)](std::size_t row) -> Maybe {
                        if (a->isMissing(row))
                            return 1;
                        return a->numbers()[row] > 0 ? kind->text(row).size() + 1 : 2;
                    }};
        const double number = below(3) + 1;
        return {QString::number(number), [=](std::size_t) { return number; }};
    }

    RandomFormula infix(const RandomFormula& left, const RandomFormula& right) {
        const int sign = below(10);
        const QStringList signs{"+", "-", "*", "/", "=", "<>", "<", "<=", ">", ">="};
        return {QString("(%1 %2 %3)").arg(left.text, signs[sign], right.text), [=](std::size_t row) -> Maybe {
                    const Maybe first = left.valueIn(row);
                    const Maybe second = right.valueIn(row);
                    if (!first || !second || (signs[sign] == "/" && *second == 0))
                        return {};
                    const double x = *first;
                    const double y = *second;
                    const std::array truths{x == y, x != y, x<y, x <= y, x> y, x >= y};
                    return sign < 4 ? std::array{x + y, x - y, x * y, x / y}[sign] : truths[sign - 4];
                }};
    }

    RandomFormula call(const RandomFormula& first, const RandomFormula& second, const RandomFormula& third) {
        const QString name = QStringList{"IF", "AND", "OR", "COALESCE", "MAX", "SUM"}[below(6)];
        return {QString("%1(%2, %3, %4)").arg(name, first.text, second.text, third.text),
                [=](std::size_t row) -> Maybe {
                    const std::array values{first.valueIn(row), second.valueIn(row), third.valueIn(row)};
                    std::vector<double> present;
                    for (const Maybe& value : values)
                        if (value)
                            present.push_back(*value);
                    const auto zeros = std::ranges::count(present, 0.0);
                    if (name == "IF")
                        return values[0] ? values[*values[0] != 0 ? 1 : 2] : Maybe();
                    if (name == "AND")
                        return zeros > 0 ? 0 : present.size() == 3 ? 1 : Maybe();
                    if (name == "OR")
                        return zeros < std::ssize(present) ? 1 : present.size() == 3 ? 0 : Maybe();
                    if (name == "SUM")
                        return std::accumulate(present.begin(), present.end(), 0.0);
                    return present.empty() ? Maybe() : name == "MAX" ? std::ranges::max(present) : present[0];
                }};
    }

    std::mt19937 random_;
};

Table oneClaim() {
    const auto day = static_cast<double>(QDate(1970, 1, 1).daysTo(QDate(2024, 2, 29)));
    return Table({Column::ofNumbers("amount", {1200}), Column::ofNumbers("premium", {400}),
                  Column::ofTexts("Claim type", {"Theft"}), Column::ofDates("filed", {day + 0.75}),
                  Column::ofNumbers("gap", {missingNumber}), Column::ofTexts("größe", {""})});
}

} // namespace formula_test

class FormulaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void randomFormulasAgreeWithRowByRowArithmetic() {
        const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
        const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
        for (unsigned seed = 0; seed < 300; ++seed) {
            hwy::SetSupportedTargetsForTest(targets[seed / 4 % targets.size()]);
            formula_test::FormulaMaker maker(seed, seed == 0 ? 33000 : 1 + seed % 7 * 100);
            const formula_test::RandomFormula formula = maker.make(1 + static_cast<int>(seed % 4));
            const Steps steps{{FormulaStep{"made", formula.text}}, {FilterStep{formula.text, seed % 2 == 0}}};
            const auto [kept, shaping] = applySteps(maker.table, steps, {}, {}, {.isOnNewClaims = true});
            const Table made = applySteps(maker.table, {steps[0]}, {}, {}, {.isOnNewClaims = true}).table;
            const Column& column = made.column("made");
            RowIndex keptRow = 0;
            for (std::size_t row = 0; row < column.size(); ++row) {
                const formula_test::Maybe expected = formula.valueIn(row);
                QVERIFY2(expected ? column.numbers()[row] == *expected : column.isMissing(row),
                         qPrintable(formula.text));
                if ((expected.value_or(0) != 0) == (seed % 2 == 0))
                    continue;
                QCOMPARE(kept.column(2).codes()[keptRow], made.column(2).codes()[row]);
                QCOMPARE(kept.column(0).numbers()[keptRow], made.column(0).numbers()[row]);
                QCOMPARE(shaping.originOf(keptRow++), row);
            }
            QCOMPARE(kept.rowCount(), keptRow);
        }
    }

    void formulasReadAsASpreadsheetsDo_data() {
        QTest::addColumn<QString>("expected");
        const std::vector<std::pair<const char*, const char*>> cases{
            {"=IF([Claim type] = \"Theft\", amount / premium, 0)", "3"},
            {"1 + 2 * 3 ^ 2", "19"},
            {"-2^2", "4"},
            {"2^3^2", "64"},
            {"10 - 3 - 2", "5"},
            {"- -amount", "1200"},
            {"-(amount)", "-1200"},
            {"amount * 5%", "60"},
            {"1.5e3 + .5", "1500.5"},
            {"1 + 2 & 3", "33"},
            {"and(AMOUNT > 0; claim_type != 'x')", "1"},
            {"\"a \"\"b\"\"\"", "a \"b\""},
            {"amount == 1200", "1"},
            {"gap > 0", ""},
            {"gap = \"\"", "1"},
            {"größe <> \"\"", "0"},
            {"gap ^ 0", ""},
            {"IF(FALSE, 1, \"\")", ""},
            {"OR(gap > 0, TRUE())", "1"},
            {"NOT(gap)", ""},
            {"IFERROR(gap, 7)", "7"},
            {"COALESCE(größe, \"none\")", "none"},
            {"IN(amount, 1, 1200)", "1"},
            {"IN(gap, 1)", ""},
            {"IN([Claim type], \"fire\", \"theft\")", "1"},
            {"ROUND(1.005, 2)", "1.01"},
            {"ROUND(-2.5)", "-3"},
            {"ROUND(1250, -2)", "1300"},
            {"INT(-1.5)", "-2"},
            {"CEILING(amount, 500)", "1500"},
            {"MOD(-1, 3)", "2"},
            {"SQRT(-1)", ""},
            {"LN(0)", ""},
            {"LOG(1000)", "3"},
            {"EXP(1000)", ""},
            {"AVERAGE(1, gap, 2)", "1.5"},
            {"MIN(3, gap, 2)", "2"},
            {"ABS(-2)", "2"},
            {"LEFT(amount, 2)", "12"},
            {"RIGHT([Claim type], 9)", "Theft"},
            {"MID([Claim type], 2, 3)", "hef"},
            {"LEN(\"a😀\")", "2"},
            {"UPPER(TRIM(\" a  b \"))", "A B"},
            {"CONTAINS([Claim type], \"EF\")", "1"},
            {"SUBSTITUTE(\"a-b\", \"-\", \"\")", "ab"},
            {"VALUE(\"12\") + 1", "13"},
            {"RECODE([Claim type], \"Theft\", \"Crime\")", "Crime"},
            {"BANDS(amount, 100, 1200, 5000)", "1200 to under 5000"},
            {"BANDS(gap, 1)", ""},
            {"YEAR(filed) * 10000 + MONTH(filed) * 100 + DAY(filed)", "20240229"},
            {"WEEKDAY(filed)", "5"},
            {"WEEKDAY(filed, 2)", "4"},
            {"HOUR(filed)", "18"},
            {"DATE(2024, 14, 0)", "2025-01-31"},
            {"filed + 1", "2024-03-01 18:00:00"},
            {"filed - DATE(2024, 2, 1)", "28.75"},
            {"DAYS(filed, \"2024-02-01\")", "28"},
            {"filed > \"2024-01-31\"", "1"},
            {"filed + 1e300", ""},
            {"MAX(filed, DATE(2030, 1, 1))", "2030-01-01"}};
        for (const auto& [formula, expected] : cases)
            QTest::newRow(formula) << expected;
    }
    void formulasReadAsASpreadsheetsDo() {
        QFETCH(QString, expected);
        const auto [table, shaping] =
            draftSteps(formula_test::oneClaim(), {{FormulaStep{"made", QTest::currentDataTag()}}});
        QCOMPARE(shaping.problem ? inWords(*shaping.problem, {}) : QString(), QString());
        QCOMPARE(table.column("made").text(0), expected);
    }

    void aFaultNamesItsCauseAndPlace_data() {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<int>("start");
        QTest::addColumn<QString>("words");
        const auto add = [](const QString& formula, int start, const char* words) {
            QTest::newRow(qPrintable(formula.left(40))) << formula << start << words;
        };
        add("1 + premum", 4, "Did you mean \"premium\"?");
        add("größe & SQR(2)", 8, "Did you mean \"SQRT\"?");
        add("amount + [Claim type]", 9, "is text, but + needs a number");
        add("IF(amount > 0, 1, \"x\")", 18, "cannot mix types");
        add("filed > 2020", 8, "DATE(");
        add("filed + filed", 8, "is a date");
        add("gpa", 0, "Did you mean \"gap\"?");
        add("1 + made", 4, "refers to itself");
        add("amount / 0", 9, "division by zero");
        add("amount / (premium - 400)", 9, "division by zero");
        add("2 * (1 + 3", 4, "never closed");
        add("1 & \"ab", 4, "closing quote");
        add("[Claim type", 0, "closing ]");
        add("1 +", 3, "ends where");
        add("Claim type", 6, "square brackets");
        add("amount > 0 AND premium > 0", 11, "AND(");
        add("1 < amount < 5", 11, "chained");
        add("IF(1)", 0, "IF(condition");
        add("BANDS(amount, 5, 2)", 17, "must rise");
        add("KEY(amount)", 0, "first argument");
        add("EARLIER_COUNT(amount, filed, premium)", 29, "period");
        add("1e999", 0, "too large");
        add(QString(100000, '(') + '1', deepestBrackets, "nested too deeply");
        add("1" + QString("+1").repeated(100000), 0, "nested too deeply");
    }
    void aFaultNamesItsCauseAndPlace() {
        QFETCH(QString, formula);
        QFETCH(int, start);
        QFETCH(QString, words);
        const Table claim = formula_test::oneClaim();
        const auto [table, shaping] =
            draftSteps(claim, {{FilterStep{"TRUE"}}, {FormulaStep{"made", formula}}});
        QVERIFY(shaping.problem && shaping.problem->place);
        VERIFY_CONTAINS(inWords(*shaping.problem, {}), words);
        QCOMPARE(shaping.problem->step, 1U);
        QCOMPARE(shaping.problem->place->start, start);
        QCOMPARE(table.columns(), claim.columns());
    }

    void divisionByZeroLeavesAGapAndIsToldUnlessGuarded() {
        const Table table({Column::ofNumbers("a", {1, 2, 3, 4}), Column::ofNumbers("b", {1, 1, 0, 0})});
        const auto effects = applySteps(table, {{FilterStep{"a > 1"}},
                                                {FormulaStep{"bare", "a / b"}},
                                                {FormulaStep{"guarded", "IF(b = 0, 0, a / b)"}}})
                                 .shaping.effects;
        QCOMPARE(effects[1].zeroDivisions.size(), 1U);
        VERIFY_CONTAINS(inWords(effects[1].zeroDivisions[0], {}), "2 rows where b is 0, first in row 3");
        QVERIFY(effects[2].zeroDivisions.empty());
    }

    void whatIsWrittenForAFormulaReadsBack() {
        for (const QString& odd :
             QStringList{"plain", "a b", "x]y[", "TRUE", "1st", "\"q\"", "é", "IF", "😀"}) {
            const Table table({Column::ofTexts(odd, {odd, "other"}), Column::ofDates("when", {19000.25, 0})});
            const QString condition =
                QString("AND(%1 = %2, when = %3)")
                    .arg(formulaName(odd), formulaText(odd), formulaCell(table.column(1), 0));
            QCOMPARE(applySteps(table, {{FilterStep{condition}}}).shaping.origins, Rows{0});
        }
    }

    void namesAreCompletedOutsideTexts() {
        const QStringList columns{"Claim type", "amount"};
        QCOMPARE(completionsAt("1 + a", 5, columns).choices,
                 (QStringList{"amount", "ABS(", "AND(", "AVERAGE(", "[Claim type]"}));
        const Completions bracketed = completionsAt("IF([cl] = 1", 6, columns);
        QCOMPARE(bracketed.choices, QStringList{"[Claim type]"});
        QCOMPARE(std::pair(bracketed.start, bracketed.length), (std::pair<qsizetype, qsizetype>(3, 4)));
        QVERIFY(completionsAt("x = \"am", 7, columns).choices.isEmpty());
    }

    void everyFunctionHasHelpAndIsInTheManual() {
        const std::vector<FunctionHelp> functions = formulaFunctions({});
        const QString manual = fileContents(sourcePath("docs/steps.md"));
        QCOMPARE(functions.size(), functionSignatures().size());
        for (const FunctionHelp& function : functions) {
            QVERIFY(functionNamed(function.name));
            VERIFY_CONTAINS(manual, '`' + function.name + '(');
        }
    }
};

CLAIMLENS_TEST(FormulaTest)
#include "formula_test.moc"
