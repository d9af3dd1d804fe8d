#include "engine/evaluate/auc.h"
#include "engine/present/plan_summary.h"
#include "engine/present/verdict.h"
#include "engine/project/project_file.h"
#include "engine/study/doubts.h"
#include "engine/study/row_groups.h"
#include "engine/study/training.h"
#include "tests/support/case_tables.h"
#include "tests/support/checks.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class DoubtsTest : public QObject {
    Q_OBJECT

    static StudyResults trained(const Table& table, const QStringList& assignments = {},
                                const QString& model = "logistic") {
        return trainStudy(planStudy(table, caseSettings(assignments, {model})));
    }

    template <class Doubt>
    static std::optional<Doubt> onlyDoubt(const StudyResults& results) {
        const Findings doubts = doubtsAbout(results);
        const Doubt* doubt = doubts.size() == 1 ? doubts.front().as<Doubt>() : nullptr;
        return doubt ? std::optional(*doubt) : std::nullopt;
    }

    static QString verdictOn(const StudyResults& results) { return verdictOf(Comparison(results, {})); }

    static Table withHalvedPayments(const Table& base, double shareOfPositives) {
        Random random(1);
        return withNumbers(base, "paid", [&](RowIndex row) {
            return base.column(0).numbers()[row] *
                   (isYes(base, row) && random.uniform() < shareOfPositives ? 0.5 : 1);
        });
    }

    /// The rows from `first` to `last` validate, and those below 1,000 train.
    static Table withOverlap(RowIndex first, RowIndex last) {
        Rows rows = allRows(1000);
        for (RowIndex row = first; row < last; ++row)
            rows.push_back(row);
        return withTexts(honestClaims(2000, 1).select(rows), "part",
                         [](RowIndex row) { return row < 1000 ? "train" : "validation"; });
    }

    const QStringList byPart_{"split.method=column", "split.column=part"};

private Q_SLOTS:
    void honestResultsAreNotDoubted() {
        Random random(1);
        const Table base = honestClaims(2000, 1);
        Table easy = base;
        for (int index = 0; index < 12; ++index)
            easy = withNumbers(easy, QString("x%1").arg(index),
                               [&](RowIndex row) { return random.normal() + (isYes(base, row) ? 0.8 : 0); });
        QVERIFY(trained(easy).models[0]->assessed.overallAuc() > 0.95);
        for (const Table& table : {base, easy, claimsOfPeople("member", 200, 5, 1)})
            QCOMPARE(textsOf(doubtsAbout(trained(table)), {}), QStringList());
        QVERIFY(doubtsAbout(trained(withOverlap(1000, 2000), byPart_)).empty());
    }

    void aLeakThatTakesTwoColumnsIsDoubtedByTheirNames() {
        for (const auto& [rows, share] : {std::pair{500, 1.0}, {3000, 1.0}, {3000, 0.95}}) {
            const StudyResults results = trained(withHalvedPayments(honestClaims(rows, 2), share));
            QStringList names = onlyDoubt<TooGoodToBeTrue>(results).value_or(TooGoodToBeTrue()).predictors;
            names.sort();
            QCOMPARE(names, QStringList({"amount", "paid"}));
            QVERIFY(verdictOn(results).startsWith("Doubt these figures"));
        }
    }

    void aLeakThatIsPutBackIsNamed() {
        const Table base = honestClaims(1500, 3);
        StudySettings settings = caseSettings();
        const Table table =
            withNumbers(base, "fee", [&](RowIndex row) { return isYes(base, row) && row % 2 == 0 ? 1 : 0; });
        QVERIFY(doubtsAbout(trainStudy(planStudy(table, settings))).empty());
        settings.roles["fee"] = Role::Predictor;
        VERIFY_CONTAINS(verdictOn(trainStudy(planStudy(table, settings))), "only if \"fee\" can be known");
    }

    void aSecondFileThatRepeatsTheFirstIsSaidToHaveBeenTrainedOn() {
        VERIFY_CONTAINS(verdictOn(trained(withOverlap(0, 1000), byPart_)),
                        "All 1,000 validation claims were trained on");

        const StudyResults results = trained(withOverlap(600, 1600), byPart_, "forest");
        const ValidationWasSeen doubt = onlyDoubt<ValidationWasSeen>(results).value_or(ValidationWasSeen());
        QCOMPARE(doubt.relatedCount, 400U);
        const std::vector<double> scores = results.models[0]->assessed.scores().ofClass(1);
        QCOMPARE(doubt.unrelatedAuc,
                 areaUnderRoc(std::span(scores).subspan(400), std::span(results.labels()).subspan(400)));
        VERIFY_CONTAINS(verdictOn(results), "400 of the 1,000 validation claims");
    }

    void aPlainSplitOfPeopleIsSaidToFlatter() {
        const StudyResults results =
            trained(claimsOfPeople("member", 150, 12, 1), {"split.method=stratified"});
        VERIFY_CONTAINS(verdictOn(results), "have the same \"member\" as a training row");
        QVERIFY(results.plan->training->allowsLeaveOneOut());
        QVERIFY(doubtsAbout(trained(claimsOfPeople("member", 150, 12, 1),
                                    {"split.method=group", "split.column=member"}))
                    .empty());
    }

    void aRepairShopGetsAFigureForNewShopsBesideThatForKnownOnes() {
        Random random(4);
        Table table =
            withNumbers(honestClaims(4000, 9, 0), "shop", [&](RowIndex) { return random.below(80); });
        const std::vector<double> shops(table.column("shop").numbers().begin(),
                                        table.column("shop").numbers().end());
        table = withTexts(table, "y", [&](RowIndex row) {
            return random.uniform() < (std::fmod(shops[row], 5) == 0 ? 0.55 : 0.05) ? "Yes" : "No";
        });
        const Table named =
            withTexts(table, "shop", [&](RowIndex row) { return QString("Shop %1").arg(shops[row]); });
        const StudyResults results = trained(named);
        const NeedsKnownValues doubt = onlyDoubt<NeedsKnownValues>(results).value_or(NeedsKnownValues());
        QCOMPARE(doubt.predictors, QStringList{"shop"});
        // Bad shops have 11/15 of the positives and 9/85 of the negatives, and nothing else matters.
        COMPARE_NEAR(doubt.knownAuc, (1 + 11.0 / 15 - 9.0 / 85) / 2, 0.07);
        COMPARE_NEAR(doubt.newAuc, 0.5, 0.09);
        QCOMPARE(doubt.knownAuc, results.models[0]->assessed.overallAuc().value_or(0));
        QVERIFY(onlyDoubt<NeedsKnownValues>(trained(table, {}, "forest")));
    }

    void groupsAndDoubtsAreSavedWithTheProject() {
        const Table people = claimsOfPeople("member", 100, 4, 1);
        for (const StudyResults& results : {trained(people), trained(people, {"split.method=stratified"}),
                                            trained(withHalvedPayments(honestClaims(600, 2), 1))}) {
            const Study study{
                .data = {results.plan->table, {}}, .settings = results.plan->settings, .results = results};
            const StudyResults reopened = decodeStudy(encodeStudy(study)).results;
            QCOMPARE(rowGroups(*reopened.plan), rowGroups(*results.plan));
            QCOMPARE(describeSplit(*reopened.plan), describeSplit(*results.plan));
            QCOMPARE(verdictOn(reopened), verdictOn(results));
        }
    }
};

CLAIMLENS_TEST(DoubtsTest)
#include "doubts_test.moc"
