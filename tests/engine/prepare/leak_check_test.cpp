#include "engine/present/leak_notes.h"
#include "engine/table/read/read_table.h"
#include "tests/support/case_tables.h"
#include "tests/support/checks.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class LeakCheckTest : public QObject {
    Q_OBJECT

    /// Three species of 50 whose lengths are about those of Anderson's irises.
    static Table flowers(std::uint64_t seed) {
        const std::array<std::array<double, 3>, 4> means{
            {{5, 5.9, 6.6}, {3.4, 2.8, 3}, {1.5, 4.3, 5.6}, {0.25, 1.3, 2}}};
        const std::array spreads{0.5, 0.33, 0.35, 0.15};
        Random random(seed);
        Table table = withTexts(honestClaims(150, 1), "y", [](RowIndex row) {
            return QStringList{"Yes", "B", "C"}[row / 50];
        });
        table = onlyColumns(table, {"y"});
        for (std::size_t part = 0; part < means.size(); ++part)
            table = withNumbers(table, QString("length %1").arg(part), [&](RowIndex row) {
                return std::round(10 * (means[part][row / 50] + spreads[part] * random.normal())) / 10;
            });
        return table;
    }

    static void checkAllFourStayIn(const Table& table, const QString& column, const QStringList& species) {
        std::vector<OutcomeDefinition> outcomes{{.column = column, .kind = OutcomeDefinition::Kind::Classes}};
        for (const QString& name : species)
            outcomes.push_back({.column = column, .positives = {name}});
        for (const OutcomeDefinition& outcome : outcomes) {
            for (int seed = 1; seed <= 25; ++seed) {
                StudySettings settings = caseSettings({"seed=" + QString::number(seed)});
                settings.outcome = outcome;
                QCOMPARE(planStudy(table, settings)->predictors.size(), 4U);
            }
        }
    }

private Q_SLOTS:
    void whatOnlyPositivesHaveIsLeftOut() {
        for (const std::size_t rows : {600, 3000, 12'000}) {
            Random random(rows);
            const Table base = honestClaims(rows, rows);
            const auto hit = [&](RowIndex row) { return isYes(base, row) && random.uniform() < 0.75; };
            const auto some = [&] { return 100.0 + random.below(800); };
            const std::vector<std::pair<Table, QString>> leaks{
                {withNumbers(base, "x", [&](RowIndex row) { return hit(row) ? some() : missingNumber; }),
                 "has a value"},
                {withNumbers(base, "x", [&](RowIndex row) { return hit(row) ? missingNumber : some(); }),
                 "is empty"},
                {withNumbers(base, "x", [&](RowIndex row) { return hit(row) ? 0 : some(); }), "is 0"},
                {withNumbers(base, "x", [&](RowIndex row) { return hit(row) ? some() : 0; }),
                 "differs from 0"},
                {withTexts(base, "x",
                           [&](RowIndex row) { return hit(row) ? "SIU" : QString::number(random.below(3)); }),
                 "is SIU"},
                {withTexts(
                     base, "x",
                     [&](RowIndex row) { return QString::number(random.below(3) + (hit(row) ? 3 : 0)); }),
                 "takes certain values"},
                {withNumbers(
                     base, "x",
                     [&](RowIndex row) { return hit(row) || row % 900 == 1 ? some() : missingNumber; }),
                 "has a value"}};
            for (const auto& [table, words] : leaks) {
                const auto plan = planStudy(table, caseSettings());
                QVERIFY2(plan->columnsWith(Role::Afterwards) == QStringList{"x"},
                         qPrintable(words + QString::number(rows)));
                VERIFY_CONTAINS(describeLeaks(*plan).join(' '), "\"x\" " + words);

                StudySettings overruled = caseSettings();
                overruled.roles["x"] = Role::Predictor;
                QCOMPARE(planStudy(table, overruled)->predictors.back().column, "x");
            }
        }
    }

    void aRangeThatOnlyPositivesReachIsLeftOut() {
        Random random(1);
        const Table base = honestClaims(3000, 2);
        for (const double share : {0.58, 0.62, 0.66, 0.7, 0.8}) {
            const Table table = withNumbers(base, "days", [&](RowIndex row) {
                return 30 * random.uniform() + (isYes(base, row) && random.uniform() < share ? 40 : 0);
            });
            QCOMPARE(planStudy(table, caseSettings())->columnsWith(Role::Afterwards), QStringList{"days"});
        }
    }

    void aValueOfSomePositivesAndOfNoOtherRowIsLeftOut() {
        const Table base = honestClaims(3000, 2);
        const Table table = withNumbers(base, "fee", [&](RowIndex row) {
            return isYes(base, row) && row % 7 == 0 ? 100.0 + row % 300 : missingNumber;
        });
        QCOMPARE(planStudy(table, caseSettings())->columnsWith(Role::Afterwards), QStringList{"fee"});
    }

    void strongHonestPredictorsStayIn() {
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            Random random(seed);
            const Table base = honestClaims(250 * seed, seed + 50);
            const auto withChance = [&](RowIndex row, double ifYes, double ifNo) {
                return random.uniform() < (isYes(base, row) ? ifYes : ifNo);
            };
            Table table = withNumbers(
                base, "shifted", [&](RowIndex row) { return random.normal() + (isYes(base, row) ? 2 : 0); });
            table =
                withNumbers(table, "tip", [&](RowIndex row) { return withChance(row, 0.5, 0.04) ? 1 : 0; });
            table =
                withNumbers(table, "rare", [&](RowIndex row) { return withChance(row, 0.04, 0) ? 1 : 0; });
            table =
                withNumbers(table, "cleared", [&](RowIndex row) { return withChance(row, 0, 0.4) ? 1 : 0; });
            QCOMPARE(planStudy(table, caseSettings())->columnsWith(Role::Afterwards), QStringList());
        }
    }

    void aColumnThatMarksOneOfSeveralClassesIsLeftOut() {
        Random random(1);
        const Table base = honestClaims(1500, 3);
        const QStringList others{"paid", "withdrawn", "declined"};
        const Table classed = withTexts(
            base, "y", [&](RowIndex row) { return isYes(base, row) ? "fraud" : others[random.below(3)]; });
        StudySettings settings = caseSettings();
        settings.outcome = {.column = "y", .kind = OutcomeDefinition::Kind::Classes};
        QCOMPARE(planStudy(classed, settings)->columnsWith(Role::Afterwards), QStringList());
        for (const double share : {1.0, 0.6}) {
            const auto plan =
                planStudy(withTexts(classed, "referred",
                                    [&](RowIndex row) {
                                        return isYes(base, row) && random.uniform() < share ? "Y" : "N";
                                    }),
                          settings);
            QCOMPARE(plan->columnsWith(Role::Afterwards), QStringList{"referred"});
            VERIFY_CONTAINS(describeLeaks(*plan).join(' '), "\"fraud\" rows");
        }
    }

    void theDaysBetweenTwoDatesAreCheckedLikeAnyColumn() {
        Random random(1);
        Table table = honestClaims(1500, 4);
        std::array<std::vector<double>, 3> days;
        for (RowIndex row = 0; row < table.rowCount(); ++row) {
            days[0].push_back(19'000 + random.below(700));
            days[1].push_back(days[0].back() + random.below(20));
            days[2].push_back(days[1].back() + random.below(20) + (isYes(table, row) ? 40 : 1));
        }
        auto columns = table.columns();
        for (const auto& [name, values] :
             {std::pair{"loss", days[0]}, {"reported", days[1]}, {"closed", days[2]}})
            columns.push_back(std::make_shared<const Column>(Column::ofDates(name, values)));
        table = Table(columns);
        StudySettings settings = caseSettings({"prepare.date_gaps=loss..reported;reported..closed"});
        const auto plan = planStudy(table, settings);
        QCOMPARE(plan->predictors.back().name(), "days from loss to reported");
        VERIFY_CONTAINS(describeLeaks(*plan).join(' '),
                        "\"days from reported to closed\" predicts the outcome");
        settings.values.set(trustedSetting, "days from reported to closed");
        QCOMPARE(planStudy(table, settings)->predictors.back().name(), "days from reported to closed");
    }

    void measurementsOfSpeciesStayInAtEverySeed() {
        checkAllFourStayIn(flowers(1), "y", {"Yes", "B", "C"});
        const Table table = flowers(2);
        const Table labelled =
            withNumbers(table, "x", [&](RowIndex row) { return isYes(table, row) ? 1 : 0; });
        QCOMPARE(planStudy(labelled, caseSettings())->columnsWith(Role::Afterwards), QStringList{"x"});
    }

    void theRealIrisesKeepTheirPetals() {
        if (realTablePath("iris.csv").isEmpty())
            QSKIP("The real tables are absent");
        checkAllFourStayIn(readTable(realTablePath("iris.csv")).table, "Species",
                           {"setosa", "versicolor", "virginica"});
    }

    void aRoleDoesNotTurnOnTheLastLettersOfAName() {
        Random random(1);
        const Table base = honestClaims(1500, 5);
        const auto roleOf = [](const Table& table) {
            return planStudy(table, caseSettings())->uses.back().role;
        };
        for (const QString name : {"premium_per_annum", "platinum", "amount_paid", "idle", "casino",
                                   "number_of_days", "diagnosis_code", "barcode", "price index"}) {
            QCOMPARE(roleOf(withNumbers(base, name, [&](RowIndex) { return random.below(600); })),
                     Role::Predictor);
            QCOMPARE(roleOf(withTexts(base, name,
                                      [&](RowIndex) { return QString("D%1").arg(random.below(200)); })),
                     Role::Predictor);
        }
        for (const QString name :
             {"claim_id", "PolicyNumber", "CASENUM", "IDpol", "policy no.", "claimID", "code"})
            QCOMPARE(roleOf(withNumbers(base, name, [&](RowIndex) { return random.below(1'000'000); })),
                     Role::Identifier);
        QCOMPARE(roleOf(withNumbers(base, "claim_id", [](RowIndex row) { return 1000 + row / 10.0; })),
                 Role::Identifier);
        QCOMPARE(roleOf(withNumbers(base, "x", [](RowIndex row) { return 5000 + row; })), Role::Identifier);
        QCOMPARE(
            roleOf(withTexts(
                base, "x", [](RowIndex row) { return QString("100%1.%2").arg(row / 12).arg(row % 12 + 1); })),
            Role::Identifier);
    }
};

CLAIMLENS_TEST(LeakCheckTest)
#include "leak_check_test.moc"
