#include "engine/core/random.h"
#include "engine/present/decision_tables.h"
#include "engine/present/test_set_tables.h"
#include "engine/present/verdict.h"
#include "engine/study/judgement.h"
#include "engine/study/model_difference.h"
#include "engine/study/training.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_registry.h"

using namespace claimlens;
using namespace claimlens::testing;

class JudgementTest : public QObject {
    Q_OBJECT

    /// 100 positives, then 400 negatives.
    static Column outcomes(std::size_t positives = 100) {
        std::vector<double> y(positives, 1);
        y.resize(500, 0);
        return Column::ofNumbers("y", y);
    }

    /// Flags no negative, and the first so many positives.
    static Column catching(const QString& name, std::size_t caught) {
        std::vector<double> scores(caught, 0.9);
        scores.resize(500, 0.01);
        return Column::ofNumbers(name, scores);
    }

    static Comparison comparisonOf(std::vector<Column> scores, std::size_t modelsTried = 0,
                                   const DecisionSettings& settings = {}) {
        QStringList names;
        for (const Column& column : scores)
            names << column.name();
        scores.push_back(outcomes());
        StudyResults results = resultsOfScores(scores, names);
        results.modelsTried = modelsTried;
        return {results, settings};
    }

    static QString fullVerdict(const Comparison& comparison) {
        return verdictOf(comparison, bootstrapSavings(comparison, nullptr));
    }

private Q_SLOTS:
    void theNearestRivalComesFirst() {
        VERIFY_CONTAINS(
            fullVerdict(comparisonOf({catching("far", 77), catching("near", 79), catching("best", 80)})),
            "Its lead over near and far is too close to call");
        VERIFY_CONTAINS(
            fullVerdict(comparisonOf({catching("far", 20), catching("near", 40), catching("best", 80)})),
            "is clear: the nearest, near, costs 48,000 more");
    }

    void theMoreModelsWereTriedTheWiderALeadMustBe() {
        // Nine more claims caught are 3 standard errors: enough between two models, and not among forty.
        const std::vector scores{catching("a", 80), catching("b", 71)};
        VERIFY_CONTAINS(fullVerdict(comparisonOf(scores)), "is clear");
        VERIFY_CONTAINS(fullVerdict(comparisonOf(scores, 40)), "too close to call");
        VERIFY_CONTAINS(fullVerdict(comparisonOf({catching("a", 9)}, 40, {LossMatrix::ofErrors(1, 1)})),
                        "best of 40 models could");

        const ModelDifference ofTwo = differenceBetween(comparisonOf(scores), 1, 0);
        QCOMPARE(ofTwo.saving, std::optional(-9 * 1200.0));
        COMPARE_NEAR(ofTwo.auc.value_or(PairedAucTest()).difference, -0.045, 1e-12);
        QVERIFY(ofTwo.isSavingClear && ofTwo.isAucClear);
        VERIFY_CONTAINS(inWords(ofTwo, {}), "b costs 10,800 more than a");
        VERIFY_CONTAINS(inWords(differenceBetween(comparisonOf(scores, 40), 0, 1), {}),
                        "could be chance among the 40 models");
    }

    void amongEqualModelsALeadIsSeldomClear() {
        Random random(1);
        int clear = 0;
        for (int trial = 0; trial < 60; ++trial) {
            std::vector<Column> columns;
            for (const char* name : {"a", "b", "c", "d"}) {
                std::vector<double> scores(500);
                for (std::size_t claim = 0; claim < scores.size(); ++claim)
                    scores[claim] = random.uniform() < (claim < 100 ? 0.8 : 0.1) ? 0.9 : 0.01;
                columns.push_back(Column::ofNumbers(name, scores));
            }
            const Comparison comparison = comparisonOf(columns);
            clear += judge(comparison, bootstrapSavings(comparison, nullptr)).kind == Verdict::Kind::ClearLead
                         ? 1
                         : 0;
        }
        QVERIFY(clear <= 3);
    }

    void aDoubtComesFirstAndNoLeadIsThenClear() {
        QVERIFY(judge(comparisonOf({catching("a", 95), catching("b", 20)})).doubts.empty());
        const Comparison comparison = comparisonOf({catching("a", 100), catching("b", 20)});
        VERIFY_CONTAINS(fullVerdict(comparison), "1.000 for \"a\" may be too good to be true");
        const Findings doubts = judge(comparison).doubts;
        QVERIFY(!doubts.empty());
        QVERIFY(fullVerdict(comparison).startsWith(doubts.front().text({})));
        QVERIFY(!fullVerdict(comparison).contains("is clear"));
    }

    void aHandfulOfEitherClassCannotBeJudged() {
        const auto verdictWith = [](std::size_t positives) {
            return fullVerdict(
                {resultsOfScores({outcomes(positives), catching("score", positives)}, {"score"}), {}});
        };
        VERIFY_CONTAINS(verdictWith(3),
                        "Too few positives to judge any model: the 500 validation claims have 3");
        VERIFY_CONTAINS(verdictWith(3), "Add more claims");
        VERIFY_CONTAINS(verdictWith(497), "Too few negatives");
        VERIFY_CONTAINS(verdictWith(10), "12,000 less than reviewing nothing");
    }

    void aReversedScoreIsPointedOutEvenAfterCalibration() {
        for (const double scale : {1, 1000}) {
            Random random(3);
            std::vector<double> right, reversed, noise;
            QStringList parts;
            for (int claim = 0; claim < 500; ++claim) {
                right.push_back(scale * (random.uniform() + (claim < 100 ? 0.3 : 0)) / 1.3);
                reversed.push_back(scale - right.back());
                noise.push_back(scale * random.uniform());
                parts << (claim % 2 == 0 ? "train" : "validation");
            }
            const Comparison comparison(
                resultsOfScores({outcomes(), Column::ofTexts("part", parts),
                                 Column::ofNumbers("right", right), Column::ofNumbers("credit", reversed),
                                 Column::ofNumbers("noise", noise)},
                                {"right", "credit", "noise"}),
                {});
            QCOMPARE(judge(comparison).reversed.size(), 1U);
            VERIFY_CONTAINS(verdictOf(comparison), "\"credit\" looks reversed");
        }
    }

    void aGroupSplitCountsEachGroupOnce() {
        Random random(2);
        std::vector<double> y, score;
        QStringList policies;
        for (int policy = 0; policy < 600; ++policy) {
            y.insert(y.end(), 5, policy % 3 == 0 ? 1 : 0);
            score.insert(score.end(), 5, (random.uniform() + y.back() / 2) / 3);
            policies << QStringList(5, QString("P%1").arg(policy));
        }
        StudySettings settings = sampleSettings({"split.method=group", "split.column=policy"}, {"none"});
        settings.outcome = {.column = "y", .positives = {"1"}};
        settings.roles = {{"score", Role::Score}};
        StudyResults results =
            trainStudy(planStudy(Table({Column::ofNumbers("y", y), Column::ofNumbers("score", score),
                                        Column::ofTexts("policy", policies)}),
                                 settings));
        const Comparison grouped(results, {});
        auto plain = std::make_shared<ModelResult>(*results.models[0]);
        plain->assessed = {results.rows(), results.labels(), plain->assessed.scores()};
        results.models = {plain};
        const auto widthsOf = [](const Comparison& comparison) {
            const Standing& standing = comparison.standings()[0];
            std::vector<double> widths;
            for (const auto& interval : {standing.model->assessed.overallAucInterval(),
                                         bootstrapSavings(comparison, nullptr)[0].overReference,
                                         intervalOf(Metric::Precision, standing.assessment.confusion.counts(),
                                                    comparison.designEffects(0))})
                widths.push_back(interval ? interval->high - interval->low : 0);
            return widths;
        };
        for (std::size_t figure = 0; figure < 3; ++figure)
            COMPARE_NEAR(widthsOf(grouped)[figure] / widthsOf({results, {}})[figure], std::sqrt(5), 0.4);
    }

    void aStudyOfEmailsSpeaksOfNoClaimOrReview() {
        const DecisionSettings settings{.capacity = Capacity{50},
                                        .wording = {"e-mail", "e-mails", "block", "deliver", "£"}};
        const Comparison comparison = comparisonOf({catching("a", 80), catching("b", 20)}, 0, settings);
        QString words = fullVerdict(comparison) + describeCapacity(comparison);
        VERIFY_CONTAINS(words,
                        "500 validation e-mails: £60,000, which is £60,000 less than flagging nothing");
        for (const FigureTable& table :
             {standingsTable(comparison), ratesTable(comparison), baselinesTable(comparison, nullptr, {}),
              breakdownTable("a", breakDown(comparison, 0, {comparison.plan().table.column(0).name()}),
                             settings.wording)}) {
            words += plainText(table);
            for (const FigureRow& row : table.rows)
                for (const Figure& cell : row.cells)
                    words += cell.working;
        }
        VERIFY_CONTAINS(words, "Block nothing");
        QVERIFY2(!words.contains("claim", Qt::CaseInsensitive) &&
                     !words.contains("review", Qt::CaseInsensitive),
                 qPrintable(words));
    }
};

CLAIMLENS_TEST(JudgementTest)
#include "judgement_test.moc"
