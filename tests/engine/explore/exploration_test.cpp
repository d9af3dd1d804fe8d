#include "engine/core/random.h"
#include "engine/explore/column_profile.h"
#include "engine/explore/two_columns.h"
#include "engine/present/explore_words.h"
#include "engine/present/oddity_words.h"
#include "engine/synthetic/sample_claims.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class ExplorationTest : public QObject {
    Q_OBJECT

    static ExplorationPointer explored(const Table& table, const StudySettings& settings) {
        const StudyPlanPointer plan = draftStudy(table, settings);
        return explore(plan, plan->hasSplit() ? sealedCellsOf({plan}) : SealedCells());
    }

    /// All that Explore can say, as text.
    static QString everythingSeen(const ExplorationPointer& exploration) {
        const ExploreVoice voice{exploration, {}, exploration->usualClass()};
        const std::vector<Driver> drivers = findDrivers(*exploration);
        QString text =
            plainText(driversTable(voice, drivers)) +
            plainText(spreadsTable(voice, spreadsOf(*exploration))) +
            plainText(correlationsTable(voice, correlationsOf(*exploration, CorrelationMethod::Pearson)));
        for (const Driver& driver : drivers) {
            text += plainText(bandRatesTable(voice, driver));
            for (const ClassTally& cell :
                 crossTabOf(*exploration, driver.column, drivers.front().column).cells)
                text += voice.describe(cell);
        }
        for (const std::size_t column : timeColumnsOf(*exploration))
            text += plainText(timelineTable(voice, timelineOf(*exploration, column, {})));
        for (const Oddity& oddity : findOddities(*exploration))
            text += inWords(oddity, {});
        return text;
    }

private Q_SLOTS:
    void quartilesAndDeviationAreThoseOfASpreadsheet() {
        const Spread spread = spreadOf({9, 2, missingNumber, 4, 4, 5, 4, 5, 7, 50, 0});
        QCOMPARE(spread.count, 10U);
        QCOMPARE(spread.mean, 9.0);
        COMPARE_NEAR(spread.deviation, std::sqrt((2732.0 - 810) / 9), 1e-12);
        QCOMPARE(spread.lowerQuartile, 4.0);
        QCOMPARE(spread.median, 4.5);
        QCOMPARE(spread.upperQuartile, 6.5);
        // The fences are at 0.25 and 10.25.
        QCOMPARE(spread.lowerWhisker, 2.0);
        QCOMPARE(spread.upperWhisker, 9.0);
        QCOMPARE(spread.outliers, 2U);
        QVERIFY(std::isnan(spreadOf({3}).deviation));
        QVERIFY(std::isnan(spreadOf({}).median));
    }

    void correlationsUseTheRowsThatHaveBoth() {
        const double gap = missingNumber;
        const auto exploration =
            explored(Table({Column::ofNumbers("a", {1e9 + 1, 1e9 + 2, 1e9 + 3, 1e9 + 4, gap, 1e9 + 2.5}),
                            Column::ofNumbers("b", {1, 3, 2, 10, 5, gap})}),
                     {});
        COMPARE_NEAR(correlationsOf(*exploration, CorrelationMethod::Pearson).at(0, 1),
                     13 / std::sqrt(5.0 * 50), 1e-12);
        COMPARE_NEAR(correlationsOf(*exploration, CorrelationMethod::Spearman).at(0, 1),
                     1 - 6.0 * 2 / (4 * 15), 1e-12);
    }

    void aRareStrongLevelStandsOutAndNoiseDoesNot() {
        Random random(3);
        QStringList hobbies;
        QStringList colours;
        QStringList outcomes;
        for (int row = 0; row < 4000; ++row) {
            const bool isRare = row % 100 == 0;
            hobbies << (isRare
                            ? "chess"
                            : QString("hobby %1").arg(QChar('A' + static_cast<int>(random.below(50)) + 200)));
            colours << QString("colour %1").arg(random.below(15));
            outcomes << (isRare || random.below(10) == 0 ? "Yes" : "No");
        }
        const auto exploration =
            explored(Table({Column::ofTexts("colour", colours), Column::ofTexts("hobby", hobbies),
                            Column::ofTexts("y", outcomes)}),
                     {.outcome = {.column = "y", .positives = {"Yes"}}});
        const std::vector<Driver> drivers = findDrivers(*exploration);
        const Driver& hobby = *std::ranges::find(drivers, 1U, &Driver::column);
        const std::vector<std::size_t> striking = hobby.strikingBands(1, exploration->overall);
        QCOMPARE(striking.size(), 1U);
        QCOMPARE(hobby.bands[striking[0]].value, "chess");
        QVERIFY(
            std::ranges::find(drivers, 0U, &Driver::column)->strikingBands(1, exploration->overall).empty());

        Rows players = exploration->plan->split.training;
        std::erase_if(players, [](RowIndex row) { return row % 100 != 0; });
        QCOMPARE(rowsInBands(*exploration, 1, striking), players);
        // Wilson's interval for n of n.
        const auto count = static_cast<double>(players.size());
        COMPARE_NEAR(hobby.tallies[striking[0]].intervals[1].low, count / (count + z95 * z95), 1e-12);
        const ColumnProfile profile = profileColumns(*exploration->plan, {})[1];
        QCOMPARE(std::ranges::count(profile.bands, "chess", &Band::value), 1);
    }

    void cellsPeriodsAndDensityAgreeWithCounting() {
        const auto exploration = explored(sampleClaims(6000), sampleSettings());
        const Table& table = exploration->table();
        const std::size_t age = table.indexOf("driver_age");
        const std::size_t region = table.indexOf("region");
        const CrossTab tab = crossTabOf(*exploration, age, region);
        const auto isIn = [&](const Band& band, std::size_t column, RowIndex row) {
            const Column& cells = table.column(column);
            if (band.kind == Band::Kind::Missing || cells.isMissing(row))
                return band.kind == Band::Kind::Missing && cells.isMissing(row);
            return cells.isCategory() ? cells.text(row) == band.value
                                      : cells.numbers()[row] >= band.low && cells.numbers()[row] < band.high;
        };
        for (std::size_t across = 0; across < tab.acrossBands.size(); ++across) {
            Rows expected = exploration->plan->split.training;
            std::erase_if(expected, [&](RowIndex row) {
                return !isIn(tab.acrossBands[across], age, row) || !isIn(tab.downBands[1], region, row);
            });
            QCOMPARE(tab.at(across, 1).counts,
                     countClasses(gather(exploration->plan->outcome.labels, expected), 2));
            QCOMPARE(rowsInCells(*exploration, age, {across, across}, region, {1, 1}), expected);
        }

        const std::size_t date = table.indexOf("incident_date");
        const Timeline timeline = timelineOf(*exploration, date, CalendarUnit::Month);
        const Rows inThirdMonth =
            rowsWhere(6000, [&](RowIndex row) { return isIn(timeline.bands[2], date, row); });
        QCOMPARE(timeline.volumes[2], inThirdMonth.size());
        QCOMPARE(rowsInPeriods(*exploration, timeline, {2, 2}), inThirdMonth);

        const Scatter scatter = scatterOf(*exploration, age, table.indexOf("months_insured"));
        std::size_t drawn = scatter.offGrid;
        for (const Rows& ofClass : scatter.density)
            drawn += std::reduce(ofClass.begin(), ofClass.end());
        QCOMPARE(static_cast<std::ptrdiff_t>(drawn),
                 std::ranges::count_if(exploration->rows,
                                       [&](RowIndex row) { return !table.column(age).isMissing(row); }));
    }

    void nothingDependsOnASealedCell_data() {
        QTest::addColumn<QString>("outcome");
        for (const char* outcome : {"fraud_found", "amount_paid", "incident_type"})
            QTest::newRow(outcome) << outcome;
    }

    void nothingDependsOnASealedCell() {
        QFETCH(QString, outcome);
        StudySettings settings = sampleSettings({"split.method=order"});
        settings.roles["report_date"] = Role::Afterwards;
        if (outcome == "amount_paid")
            settings.outcome = {.column = outcome, .kind = OutcomeDefinition::Kind::Above, .threshold = 3000};
        if (outcome == "incident_type")
            settings.outcome = {outcome, OutcomeDefinition::Kind::Classes};
        const Table table = sampleClaims(900);
        const auto before = explored(table, settings);
        QVERIFY(!before->plan->split.test.empty());
        // Every sealed cell takes the value of the first row's.
        Rows sources = allRows(table.rowCount());
        for (const RowIndex row : before->plan->split.test)
            sources[row] = 0;
        Table changed = table;
        for (std::size_t column = 0; column < table.columnCount(); ++column)
            if (before->sealed.columns[column])
                changed = changed.withColumn(column, table.column(column).select(sources));
        QCOMPARE(everythingSeen(explored(changed, settings)), everythingSeen(before));
    }

    void theTestRowsOfAnEarlierSplitStayOut() {
        const Table table = sampleClaims(900);
        const auto earlier = planStudy(table, sampleSettings({"split.method=order"}));
        for (const StudySettings& settings : {sampleSettings(), StudySettings()})
            QVERIFY(explore(draftStudy(table, settings), sealedCellsOf({earlier}))->rows.back() <
                    earlier->split.test.front());
    }
};

CLAIMLENS_TEST(ExplorationTest)
#include "exploration_test.moc"
