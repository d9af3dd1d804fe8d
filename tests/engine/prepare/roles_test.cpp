#include "engine/core/random.h"
#include "engine/prepare/leak_check.h"
#include "engine/present/leak_notes.h"
#include "engine/synthetic/sample_claims.h"
#include "engine/table/read/read_table.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class RolesTest : public QObject {
    Q_OBJECT

    static const ColumnUse& useOf(const StudyPlan& plan, const QString& name) {
        return plan.uses[plan.table.indexOf(name)];
    }

private Q_SLOTS:
    void identifiersDatesConstantsAndLeaksStayOut() {
        const auto plan = planStudy(sampleClaims(2000), sampleSettings());
        QCOMPARE(plan->columnsWith(Role::Identifier), QStringList{"claim_id"});
        QCOMPARE(plan->columnsWith(Role::Date), QStringList({"incident_date", "report_date"}));
        QCOMPARE(plan->columnsWith(Role::Afterwards), QStringList({"days_to_settle", "amount_paid"}));
        QCOMPARE(useOf(*plan, "amount_paid").aloneAuc, std::optional(1.0));
        for (const PredictorSource& source : plan->predictors)
            QCOMPARE(useOf(*plan, source.column).role, Role::Predictor);
    }

    void aLeakThatTheUserPutsBackStaysInAndIsPointedOut() {
        StudySettings settings = sampleSettings();
        settings.roles["amount_paid"] = Role::Predictor;
        const auto plan = planStudy(sampleClaims(2000), settings);
        QCOMPARE(useOf(*plan, "amount_paid").role, Role::Predictor);
        VERIFY_CONTAINS(describeLeaks(*plan).join(' '), "It stays in");
    }

    void leaksOfEveryShapeAreCaughtAndNoiseIsNot() {
        Random random(3);
        Labels labels;
        std::array<std::vector<double>, 3> numbers;
        QStringList codes;
        for (int row = 0; row < 3000; ++row) {
            const bool positive = labels.emplace_back(random.below(20) == 0 ? 1 : 0) == 1;
            numbers[0].push_back(positive ? 0.5 : random.uniform());
            numbers[1].push_back(positive ? random.uniform() : missingNumber);
            numbers[2].push_back(random.uniform());
            codes << QString::number(random.below(1000));
        }
        QVERIFY(aloneAuc(Column::ofNumbers("a value in the middle", numbers[0]), labels, 2) >= giveawayAuc);
        QVERIFY(aloneAuc(Column::ofNumbers("present only if positive", numbers[1]), labels, 2) >=
                giveawayAuc);
        QVERIFY(aloneAuc(Column::ofNumbers("noise", numbers[2]), labels, 2) < 0.6);
        QVERIFY(aloneAuc(Column::ofTexts("many levels of noise", codes), labels, 2) < 0.6);
    }

    void anIdentifierOnBothSidesIsPointedOutUntilItIsTheGroup() {
        std::vector<double> holders(600);
        for (std::size_t row = 0; row < holders.size(); ++row)
            holders[row] = std::floor(static_cast<double>(row) / 2);
        const Table table = sampleClaims(600).withColumn(0, Column::ofNumbers("holder_id", holders));
        QVERIFY(useOf(*planStudy(table, sampleSettings()), "holder_id").valuesOnBothSides > 100);
        const auto grouped =
            planStudy(table, sampleSettings({"split.method=group", "split.column=holder_id"}));
        QCOMPARE(useOf(*grouped, "holder_id").valuesOnBothSides, 0U);
    }

    void aStrayMatchOrTwoIsNoReasonToSplitByAnIdentifier() {
        const auto isOffered = [](std::size_t pairs) {
            std::vector<double> holders(600);
            for (std::size_t row = 0; row < holders.size(); ++row)
                holders[row] = static_cast<double>(row < 2 * pairs ? row / 2 : row);
            const auto plan = planStudy(
                sampleClaims(600).withColumn(0, Column::ofNumbers("holder_id", holders)), sampleSettings());
            return std::ranges::any_of(leakNotes(*plan), &LeakNote::mayNamePeople);
        };
        QVERIFY(!isOffered(4));
        QVERIFY(isOffered(100));
    }

    void realTablesGetTheRolesThatTheirNotesGive_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QStringList>("leaks");
        QTest::addColumn<QStringList>("identifiers");
        QTest::newRow("car") << "car_insurance_claim.csv"
                             << "CLAIM_FLAG" << QStringList{"CLM_AMT"} << QStringList{"ID"};
        QTest::newRow("datacar") << "datacar.csv"
                                 << "clm" << QStringList{"numclaims", "claimcst0"} << QStringList();
        QTest::newRow("churn") << "churn_train350.csv"
                               << "churn" << QStringList{"duration", "censor"} << QStringList{"customer"};
        QTest::newRow("fraud") << "fraud_oracle.csv"
                               << "FraudFound_P" << QStringList() << QStringList{"PolicyNumber"};
        QTest::newRow("autobi") << "autobi.csv"
                                << "ATTORNEY" << QStringList() << QStringList{"rownames", "CASENUM"};
    }

    void realTablesGetTheRolesThatTheirNotesGive() {
        QFETCH(QString, file);
        QFETCH(QString, outcome);
        if (realTablePath(file).isEmpty())
            QSKIP("The real tables are absent");
        const auto plan = planStudy(readTable(realTablePath(file)).table,
                                    {.outcome = {.column = outcome, .positives = {"1"}}});
        QTEST(plan->columnsWith(Role::Afterwards), "leaks");
        QTEST(plan->columnsWith(Role::Identifier), "identifiers");
    }
};

CLAIMLENS_TEST(RolesTest)
#include "roles_test.moc"
