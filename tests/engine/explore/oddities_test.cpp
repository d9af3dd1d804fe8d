#include "engine/core/random.h"
#include "engine/explore/column_profile.h"
#include "engine/present/oddity_words.h"
#include "engine/synthetic/sample_claims.h"
#include "engine/table/read/read_table.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class OdditiesTest : public QObject {
    Q_OBJECT

    using Kind = Oddity::Kind;
    using Cell = std::function<double(RowIndex)>;
    static constexpr std::size_t rowCount = 2000;
    static constexpr double firstDay = 19'000;

    Random random_{5};

    double drawn(std::size_t count) { return static_cast<double>(random_.below(count)); }

    static std::vector<double> cellsOf(const Cell& cell) {
        std::vector<double> values(rowCount);
        std::ranges::transform(allRows(rowCount), values.begin(), cell);
        return values;
    }

    /// With a day for each four rows, and an amount that tells rows apart.
    Table around(Column column) {
        return Table({Column::ofDates("opened",
                                      cellsOf([](RowIndex row) { return firstDay + std::floor(row / 4.0); })),
                      Column::ofNumbers("sum", cellsOf([&](RowIndex) { return drawn(10'000'000) / 100; })),
                      std::move(column)});
    }
    Table withNumbers(const QString& name, const Cell& cell) {
        return around(Column::ofNumbers(name, cellsOf(cell)));
    }
    Table withLevels(const QStringList& usual, const QStringList& rare = {}) {
        QStringList texts;
        for (RowIndex row = 0; row < rowCount; ++row)
            texts << (row < rare.size() ? rare[row] : usual[row % usual.size()]);
        return around(Column::ofTexts("kind", texts));
    }

    static std::vector<Oddity> odditiesOf(const Table& table, const StudySettings& settings = {}) {
        const StudyPlanPointer plan = draftStudy(table, settings);
        return findOddities(*explore(plan, plan->hasSplit() ? sealedCellsOf({plan}) : SealedCells()));
    }

    static QString wordsFor(const Table& table, const StudySettings& settings = {}) {
        QString words;
        for (const Oddity& oddity : odditiesOf(table, settings))
            words += inWords(oddity, {});
        return words;
    }

    /// The table has just this oddity, and each remedy that touches rows touches just these.
    static void verifyFound(const Table& table, Kind kind, const std::function<bool(RowIndex)>& isOdd) {
        const std::vector<Oddity> found = odditiesOf(table);
        QVERIFY2(found.size() == 1 && found[0].kind == kind, qPrintable(wordsFor(table)));
        const Rows odd = rowsWhere(table.rowCount(), isOdd);
        QCOMPARE(found[0].rows, odd);
        for (const Remedy remedy : remediesFor(found[0])) {
            StudySettings settings;
            applyRemedy(settings, found[0], remedy);
            const Table mended = draftStudy(table, settings)->table;
            if (remedy == Remedy::DropRows)
                QCOMPARE(mended.rowCount(), table.rowCount() - odd.size());
            if (remedy == Remedy::MakeMissing)
                QCOMPARE(
                    rowsWhere(table.rowCount(),
                              [&](RowIndex row) { return mended.column(found[0].column).isMissing(row); }),
                    odd);
            QCOMPARE(wordsFor(table, settings), "");
        }
    }

private Q_SLOTS:
    void spikesAreFound() {
        const auto isOdd = [](RowIndex row) { return row % 50 == 0; };
        verifyFound(withNumbers("Driver age", [&](RowIndex row) { return isOdd(row) ? 0 : 17 + drawn(60); }),
                    Kind::Spike, isOdd);
        verifyFound(withNumbers("score", [&](RowIndex row) { return isOdd(row) ? 512.345 : drawn(1000); }),
                    Kind::Spike, isOdd);
    }

    void impossibleValuesAreFound() {
        verifyFound(
            withNumbers("age", [&](RowIndex row) { return row == 7   ? -3
                                                          : row == 9 ? 212
                                                                     : 17 + drawn(60); }),
            Kind::Impossible, [](RowIndex row) { return row == 7 || row == 9; });
        verifyFound(around(Column::ofDates("closed", cellsOf([&](RowIndex row) {
                                               return firstDay + std::floor(row / 4.0) +
                                                      (row == 40 ? -5 : drawn(30));
                                           }))),
                    Kind::DateOrder, [](RowIndex row) { return row == 40; });
    }

    void otherSpellingsAreFound() {
        const Table table =
            withLevels({"Collision", "Rear-end", "Théft"}, {"Colision", "Rear end", "Theft.", "Collisoin"});
        verifyFound(table, Kind::Spellings, [](RowIndex row) { return row < 4; });
        VERIFY_CONTAINS(wordsFor(table), R"("Colision" for "Collision")");
        verifyFound(withLevels({"Yes", "No"}, {"Y", "N"}), Kind::Spellings,
                    [](RowIndex row) { return row < 2; });
    }

    void codesAreFound() {
        const auto always = [](RowIndex) { return true; };
        verifyFound(withNumbers("RegionCode", [&](RowIndex) { return 1 + drawn(9); }), Kind::Codes, always);
        const std::array trades{4711.0, 4752.0, 5610.0, 8621.0, 9602.0};
        verifyFound(withNumbers("trade", [&](RowIndex row) { return trades[row % 5]; }), Kind::Codes, always);
    }

    void aChangeOfMeaningIsFoundToTheDay() {
        const auto isEarlier = [](RowIndex row) { return row < 1200; };
        const Table pence = withNumbers(
            "paid", [&](RowIndex row) { return (100 + drawn(900)) * (isEarlier(row) ? 1 : 100); });
        const std::vector<Oddity> found = odditiesOf(pence);
        QCOMPARE(found.size(), 1U);
        QCOMPARE(found[0].value, firstDay + 300);
        QCOMPARE(found[0].rows, rowsWhere(rowCount, isEarlier));
        StudySettings settings;
        applyRemedy(settings, found[0], Remedy::DropRows);
        QCOMPARE(draftStudy(pence, settings)->table.rowCount(), 800U);
        applyRemedy(settings = {}, found[0], Remedy::MakeMissing);
        const Table blanked = draftStudy(pence, settings)->table;
        QCOMPARE(rowsWhere(rowCount, [&](RowIndex row) { return blanked.column("paid").isMissing(row); }),
                 found[0].rows);
    }

    void copiesAreFoundThoughRenumbered() {
        Rows rows = allRows(600);
        rows.insert(rows.end(), {5, 5, 77});
        const Table table = sampleClaims(600).select(rows).withColumn(0, sampleClaims(603).column(0));
        const std::vector<Oddity> found = odditiesOf(table, sampleSettings());
        QCOMPARE(found.front().kind, Kind::Copies);
        QCOMPARE(found.front().rows, Rows({600, 601, 602}));
        StudySettings settings = sampleSettings();
        applyRemedy(settings, found.front(), Remedy::DropRows);
        QCOMPARE(draftStudy(table, settings)->table.rowCount(), 600U);
    }

    void rowsWithAnotherOutcomeAreNoCopies() {
        Rows rows = allRows(600);
        for (RowIndex row = 0; row < 40; ++row)
            rows.push_back(row);
        const Table table = sampleClaims(600).select(rows);
        const std::size_t paid = table.indexOf("amount_paid");
        std::vector<double> amounts(640);
        std::ranges::generate(amounts, [&] { return drawn(1'000'000); });
        StudySettings settings = sampleSettings();
        settings.roles["amount_paid"] = Role::Afterwards;
        QCOMPARE(odditiesOf(table, settings).front().rows.size(), 40U);
        QVERIFY(!wordsFor(table.withColumn(paid, Column::ofNumbers("amount_paid", amounts)), settings)
                     .contains("repeat"));
    }

    void honestColumnsAreLeftAlone() {
        const std::map<QString, Cell> honest{
            {"gains", [&](RowIndex) { return drawn(2) == 0 ? 0 : 10'000 + drawn(5000); }},
            {"exposure", [&](RowIndex) { return std::min(1.0, drawn(1500) / 1000); }},
            {"vehicle age", [&](RowIndex) { return drawn(20); }},
            {"building age", [&](RowIndex) { return drawn(150); }},
            {"balance amount", [&](RowIndex) { return drawn(1000) - 200; }},
            {"estimate", [&](RowIndex) { return drawn(3) == 0 ? 500 * (1 + drawn(6)) : drawn(4000); }},
            {"number of cars", [&](RowIndex) { return 1 + drawn(4); }},
            {"deductible", [&](RowIndex) { return 1000 * (1 + drawn(4)); }},
            {"built", [&](RowIndex) { return 1990 + drawn(25); }},
            {"inflating", [&](RowIndex row) { return row + drawn(600); }},
            {"seasonal", [&](RowIndex row) { return 100 * std::sin(row / 230.0) + drawn(60); }},
        };
        for (const auto& [name, cell] : honest)
            QCOMPARE(wordsFor(withNumbers(name, cell)), "");
        QCOMPARE(wordsFor(withLevels({"A+", "Zone A", "Class I", "Male", "1.5", "Model 300", "Light"},
                                     {"A-", "Zone B", "Class II", "Female", "15", "Model 301", "Night"})),
                 "");
        QCOMPARE(wordsFor(Table({Column::ofNumbers("a", cellsOf([&](RowIndex) { return drawn(5); })),
                                 Column::ofNumbers("b", cellsOf([&](RowIndex) { return drawn(40); }))})),
                 "");
    }

    void driversAgedZeroAreAnOddity() {
        const QString path = realTablePath("fraud_oracle.csv");
        if (path.isEmpty())
            QSKIP("The public tables are absent");
        const std::vector<Oddity> found =
            odditiesOf(readTable(path).table, {.outcome = {.column = "FraudFound_P", .positives = {"1"}}});
        QVERIFY(found.size() <= 3);
        const auto age = std::ranges::find(found, "Age", &Oddity::column);
        QVERIFY(age != found.end());
        QCOMPARE(age->rows.size(), 320U);
    }
};

CLAIMLENS_TEST(OdditiesTest)
#include "oddities_test.moc"
