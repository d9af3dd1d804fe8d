#include "engine/present/plan_summary.h"
#include "engine/study/row_groups.h"
#include "engine/study/training.h"
#include "tests/support/case_tables.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

#include <set>

using namespace claimlens;
using namespace claimlens::testing;

class DependenceTest : public QObject {
    Q_OBJECT

    /// For each row of a table, the case or person that it was made from.
    using Origins = QStringList;

    static Origins originsOf(const Rows& rows) {
        Origins origins;
        for (const RowIndex row : rows)
            origins << QString::number(row);
        return origins;
    }

    static Origins originsOf(const Column& key) {
        Origins origins;
        for (std::size_t row = 0; row < key.size(); ++row)
            origins << key.text(row);
        return origins;
    }

    static bool areApart(const Origins& origins, const Rows& some, const Rows& others) {
        std::set<QString> seen;
        for (const RowIndex row : some)
            seen.insert(origins[row]);
        return std::ranges::none_of(others, [&](RowIndex row) { return seen.contains(origins[row]); });
    }

    static bool foldsKeepTogether(const StudyPlan& plan, const Origins& origins) {
        const Folds& folds = plan.training->folds();
        for (std::size_t fold = 0; fold < folds.count(); ++fold)
            if (!areApart(origins, gather(plan.split.training, folds.fitted(fold)),
                          gather(plan.split.training, folds.heldOut(fold))))
                return false;
        return !plan.training->allowsLeaveOneOut();
    }

    static bool keepsTogether(const StudyPlan& plan, const Origins& origins) {
        const Split& split = plan.split;
        return areApart(origins, split.training, split.validation) &&
               areApart(origins, split.training, split.test) &&
               areApart(origins, split.validation, split.test) && foldsKeepTogether(plan, origins);
    }

    static Rows twice(std::size_t count) {
        Rows rows = allRows(2 * count);
        for (RowIndex& row : rows)
            row %= count;
        return rows;
    }

    static Rows oversampled(const Table& table, std::size_t added, Random& random) {
        const Rows positives = rowsWhere(table.rowCount(), [&](RowIndex row) { return isYes(table, row); });
        Rows rows = allRows(table.rowCount());
        for (std::size_t count = 0; count < added; ++count)
            rows.push_back(positives[random.below(positives.size())]);
        random.shuffle(rows);
        return rows;
    }

    static Table withFlags(Table table, int count, double share, Random& random) {
        for (int flag = 0; flag < count; ++flag)
            table = withNumbers(table, QString("flag %1").arg(flag),
                                [&](RowIndex) { return random.uniform() < share ? 1 : 0; });
        return table;
    }

    static std::map<QString, Table> honestTables(std::uint64_t seed) {
        Random random(seed);
        const Table base = honestClaims(200 + 600 * seed, seed + 100);
        const Table coarse = onlyColumns(base, {"prior", "lawyer", "region", "y"});
        const Table medium = onlyColumns(base, {"age", "prior", "lawyer", "region", "y"});
        const auto number = [&](const QString& name, RowIndex row) {
            return base.column(name).numbers()[row];
        };
        const auto flagOf = [&](RowIndex row) { return isYes(base, row) ? 1 : 0; };
        Rows byOutcome = allRows(base.rowCount());
        std::ranges::stable_sort(byOutcome, {}, flagOf);
        const Table shops =
            withTexts(base, "shop", [&](RowIndex) { return QString("S%1").arg(random.below(60)); });
        const Table aged = withNumbers(base, "born", [&](RowIndex row) { return 2024 - number("age", row); });
        return {{"base", base},
                {"coarse", coarse},
                {"medium", medium},
                {"a tariff", withNumbers(medium, "premium",
                                         [&](RowIndex row) {
                                             return 7.31 * number("age", row) + 91.7 * number("prior", row);
                                         })},
                {"a rule with no noise", withTexts(medium, "y",
                                                   [&](RowIndex row) {
                                                       return number("age", row) > 15 * number("prior", row)
                                                                  ? "Yes"
                                                                  : "No";
                                                   })},
                {"coarse with a leak", withNumbers(medium, "closed", flagOf)},
                {"rare flags", withFlags(onlyColumns(base, {"y"}), 20, 0.08, random)},
                {"even flags", withFlags(onlyColumns(base, {"y"}), 12, 0.5, random)},
                {"age three ways",
                 withNumbers(aged, "months", [&](RowIndex row) { return 12 * number("age", row); })},
                {"shops, sorted by outcome", shops.select(byOutcome)},
                {"shops with a town", withTexts(shops, "town", [&](RowIndex row) {
                     return shops.column("shop").text(row).right(1);
                 })}};
    }

private Q_SLOTS:
    void copiesStayTogetherWhateverTheirIdentifiers() {
        for (std::uint64_t seed = 1; seed <= 3; ++seed) {
            Random random(seed);
            const Table noise = honestClaims(seed == 1 ? 150 : 1000, seed, 0);
            Rows aFew = twice(noise.rowCount());
            aFew.resize(noise.rowCount() + 15);
            for (const Rows& rows :
                 {twice(noise.rowCount()), oversampled(noise, noise.rowCount() / 2, random), aFew}) {
                const Table copied = noise.select(rows);
                for (const Table& table :
                     {copied,
                      withTexts(copied, "ticket", [](RowIndex row) { return QString("T%1").arg(row); }),
                      withTexts(copied, "ticket",
                                [&](RowIndex row) { return QString("T%1").arg(rows[row]); }),
                      withNumbers(copied, "serial", [](RowIndex row) { return 7919.0 * row; })}) {
                    const auto plan = planStudy(table, caseSettings());
                    QCOMPARE(plan->dependence.copies.size(), rows.size() - noise.rowCount());
                    QVERIFY(keepsTogether(*plan, originsOf(rows)));
                    QVERIFY(!plan->columnsWith(Role::Predictor).contains("ticket"));
                    QCOMPARE(plan->columnsWith(Role::Afterwards), QStringList());
                    VERIFY_CONTAINS(describeSplit(*plan), "rows are copies of others. Copies stay together");
                }
            }
        }
    }

    void copiesAreFoundAmongRowsThatAreAlsoEqualByChance() {
        Random random(5);
        const Table noise = honestClaims(1500, 4, 0);
        for (const Table& table : {onlyColumns(noise, {"age", "prior", "lawyer", "region", "y"}),
                                   withFlags(onlyColumns(noise, {"y"}), 30, 0.5, random)})
            for (const Rows& rows : {twice(1500), oversampled(table, 1000, random)})
                QVERIFY(keepsTogether(*planStudy(table.select(rows), caseSettings()), originsOf(rows)));
    }

    void thePeopleOfAColumnStayTogetherWhateverItsNameOrType() {
        for (const auto& [people, each] : {std::pair{300, 6}, {150, 12}, {800, 2}, {40, 60}}) {
            for (const QString name : {"customer_id", "member", "x"}) {
                const Table named = claimsOfPeople(name, people, each, people);
                const auto numberOf = [&](RowIndex row) {
                    return named.column(0).text(row).mid(1).toDouble();
                };
                for (const Table& table : {named, withNumbers(named, name, numberOf)}) {
                    const auto plan = planStudy(table, caseSettings());
                    QVERIFY2(keepsTogether(*plan, originsOf(named.column(0))),
                             qPrintable(name + QString::number(each)));
                    QCOMPARE(plan->dependence.keys(), QStringList{name});
                    QCOMPARE(plan->columnsWith(Role::Predictor), QStringList({"age", "premium", "amount"}));
                    QCOMPARE(plan->uses[0].role, Role::Identifier);
                    QCOMPARE(rowGroups(*plan), groupsOf(named.column(0)));
                    VERIFY_CONTAINS(describeSplit(*plan), "Rows with the same \"" + name + '"');
                }
            }
        }
    }

    void peopleAreFoundWithNoColumnOfTheirOwnOrNoTraits() {
        const Table table = claimsOfPeople("who", 300, 6, 2);
        for (const QStringList& columns :
             {QStringList{"age", "premium", "amount", "y"}, {"who", "amount", "y"}}) {
            const auto plan = planStudy(onlyColumns(table, columns), caseSettings());
            QVERIFY(keepsTogether(*plan, originsOf(table.column(0))));
            QCOMPARE(plan->columnsWith(Role::Predictor).contains("premium"), columns.contains("premium"));
        }
    }

    void peopleAreFoundByColumnsThatOnlyTogetherTellThemApart() {
        for (const std::size_t each : {2, 3, 12}) {
            const Table people = claimsOfPeople("who", 3000 / each, each, each);
            const auto traitOf = [&](int values) {
                return [&people, values](RowIndex row) {
                    return Random(100 * people.column(0).codes()[row] + values).below(values);
                };
            };
            const Table table =
                withNumbers(withNumbers(onlyColumns(people, {"age", "amount", "y"}), "tenure", traitOf(30)),
                            "car", traitOf(12));
            Random random(each);
            const auto kindOfClaim = [&](RowIndex) { return random.below(3); };
            const auto plan = planStudy(withNumbers(table, "kind", kindOfClaim), caseSettings());
            QVERIFY(keepsTogether(*plan, originsOf(people.column(0))));
            QCOMPARE(plan->predictors.size(), 5U);
            VERIFY_CONTAINS(describeDependence(*plan), "same \"age\", \"tenure\" and \"car\" seem to belong");
        }
    }

    void copiesWithNoiseInAnAmountStayTogether() {
        Random random(1);
        const Table noise = honestClaims(2000, 1, 0);
        const Rows rows = oversampled(noise, 1500, random);
        const Table copied = noise.select(rows);
        const Table table = withNumbers(
            onlyColumns(copied, {"age", "prior", "lawyer", "region", "y"}), "amount",
            [&](RowIndex row) { return copied.column("amount").numbers()[row] + random.normal(); });
        QVERIFY(keepsTogether(*planStudy(table, caseSettings()), originsOf(rows)));
    }

    void noiseScoresAtChanceThoughItsRowsRepeat() {
        Random random(1);
        const Table noise = honestClaims(4000, 1, 0);
        for (const Table& table : {noise.select(twice(4000)), noise.select(oversampled(noise, 2000, random)),
                                   claimsOfPeople("member", 1500, 4, 1)}) {
            const QStringList shares{"split.test=0", "split.validation=50"};
            // Four standard errors of an AUC on 150 independent positives.
            for (const auto& model :
                 trainStudy(planStudy(table, caseSettings(shares, {"forest", "knn"}))).models) {
                COMPARE_NEAR(model->assessed.overallAuc().value_or(0), 0.5, 0.1);
                COMPARE_NEAR(model->heldOut.overallAuc().value_or(0), 0.5, 0.1);
            }
            const auto plain =
                planStudy(table, caseSettings(shares + QStringList{"split.method=stratified"}, {"forest"}));
            QVERIFY(trainStudy(plain).models[0]->assessed.overallAuc() > 0.7);
        }
    }

    void honestTablesGetThePlainSplit() {
        for (std::uint64_t seed = 0; seed <= 5; ++seed) {
            for (const auto& [name, table] : honestTables(seed)) {
                const auto plan = planStudy(table, caseSettings());
                QVERIFY2(plan->dependence.groups.empty(), qPrintable(name + QString::number(seed)));
                QVERIFY(plan->split ==
                        makeSplit(table, plan->outcome, Settings().set(splitMethodSetting, "stratified")));
                QVERIFY(plan->training->allowsLeaveOneOut());
                QCOMPARE(describeDependence(*plan), "");
            }
        }
    }

    void aFixedSplitTakesItsFoldsAndRolesFromTrainingRowsAlone() {
        const Table table = claimsOfPeople("member", 200, 8, 3);
        const auto plan = planStudy(table, caseSettings({"split.method=order"}));
        QVERIFY(foldsKeepTogether(*plan, originsOf(table.column(0))));
        Random random(1);
        Table changed = table;
        for (const QString name : {"member", "y"})
            changed = withTexts(changed, name, [&](RowIndex row) {
                return table.column(name).text(row < plan->split.training.size() ? row : random.below(1600));
            });
        const auto other = planStudy(changed, caseSettings({"split.method=order"}));
        QCOMPARE(other->training->folds().heldOut(0), plan->training->folds().heldOut(0));
        QVERIFY(other->predictors == plan->predictors);
    }

    void aLeakAmongAFewKindsOfRowIsStillCaught() {
        const Table base = honestClaims(400, 1);
        Table table =
            withNumbers(onlyColumns(base, {"y"}), "x", [&](RowIndex row) { return isYes(base, row); });
        for (const QString name : {"code", "the code again"})
            table = withNumbers(table, name, [](RowIndex row) { return row % 7; });
        const auto plan = planStudy(table, caseSettings());
        QVERIFY(plan->dependence.groups.empty());
        QCOMPARE(plan->columnsWith(Role::Afterwards), QStringList{"x"});
    }

    void aValueThatRepeatsIsFoundInALongTable() {
        const Table table = claimsOfPeople("member", 20'000, 3, 1);
        QCOMPARE(planStudy(table, caseSettings())->dependence.people, QStringList{"member"});
    }
};

CLAIMLENS_TEST(DependenceTest)
#include "dependence_test.moc"
