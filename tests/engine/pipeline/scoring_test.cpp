#include "engine/core/text.h"
#include "engine/pipeline/score_file.h"
#include "engine/present/receipt_words.h"
#include "engine/study/study_pipeline.h"
#include "engine/table/table_writer.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/trained_studies.h"

using namespace claimlens;
using namespace claimlens::testing;

class ScoringTest : public QObject {
    Q_OBJECT

    struct Scored {
        ScoringReceipt receipt;
        QStringList lines;

        /// Counted from the end of a line, where the added columns are.
        QString cell(std::size_t claim, int fromEnd) const {
            return lines.at(static_cast<qsizetype>(claim) + 1).section(',', fromEnd, fromEnd);
        }
    };

    static Scored score(const Study& study, const QString& input, std::size_t model = 0,
                        ScoringRequest request = {}) {
        request.input = input;
        request.output = scratchPath("scored.csv");
        const ScoringReceipt receipt = scoreFile(pipelineOf(study, model), request);
        return {receipt, QString::fromUtf8(fileContents(request.output)).trimmed().split('\n')};
    }

    /// With the columns reversed, and without the last three: the outcome and those known only afterwards.
    static QString newClaims(const Study& study, const Rows& rows) {
        const auto& columns = study.data.table.columns();
        writeTable(scratchPath("new.csv"), Table(std::vector(columns.rbegin() + 3, columns.rend())), rows);
        return scratchPath("new.csv");
    }

    static void checkAgainstValidation(const Study& study, std::optional<Capacity> capacity) {
        const Comparison comparison(study.results, study.decision);
        for (std::size_t model = 0; model < study.results.models.size(); ++model) {
            const Scored scored =
                score(study, newClaims(study, study.results.rows()), model, {.capacity = capacity});
            const Labels decided = comparison.decisions(model);
            QVERIFY(scored.lines.front().endsWith(",claim_id,probability,decision"));
            QVERIFY(scored.receipt.tie == comparison.standings()[model].assessment.tie);
            for (std::size_t claim = 0; claim < decided.size(); ++claim) {
                QVERIFY(scored.cell(claim, -2).toDouble() ==
                        study.results.models[model]->assessed.scores().row(claim)[1]);
                QCOMPARE(scored.cell(claim, -1), decided[claim] == 1 ? "review" : "pass");
            }
        }
    }

    /// Amounts 0 to 99 and two regions, evenly, in each of the training and validation halves.
    static Study evenStudy() {
        QByteArray text = "amount,region,part,fraud\n";
        for (int row = 0; row < 400; ++row)
            text += QByteArray::number(row % 100) + (row % 2 == 0 ? ",North," : ",South,") +
                    (row < 200 ? "train," : "validation,") + (row % 3 == 0 ? "yes\n" : "no\n");
        return trainedStudy([&](Study& study) {
            study = Study::of(StudyData::read(writeScratchFile("even.csv", text)));
            study.settings.outcome = {"fraud", OutcomeDefinition::Kind::Values, {"yes"}};
            study.settings.roles["amount"] = Role::Predictor;
            study.settings.skippedModels = modelsOtherThan({"logistic"});
            study.settings.values.set(splitMethodSetting, "column").set(splitColumnSetting, "part");
        });
    }

private Q_SLOTS:
    void validationClaimsScoreAndAreDecidedAsInTheStudy() {
        Study study = trainedStudy([](Study& edited) { edited.settings.values.set(datePartsSetting, "on"); });
        checkAgainstValidation(study, {});
        study.decision.losses.missedClaim() = {0, 0.5, "claimed_amount"};
        study.decision.losses.falseAlarm() = {20, 0.05, "amount_paid"};
        checkAgainstValidation(study, {});
    }

    void aCapacityAppliesOnlyOnRequestAndBreaksTiesAsTheStudyDoes() {
        Study study = trainedStudy();
        study.decision.losses = LossMatrix::ofErrors(1, 1000);
        for (const double places : {0, 1, 7, 33, 500}) {
            study.decision.capacity = Capacity{places};
            checkAgainstValidation(study, study.decision.capacity);
        }
        study.decision.capacity = Capacity{5, true};
        const Scored free = score(study, newClaims(study, study.results.rows()));
        QVERIFY(free.receipt.decided[1] > 4);
        VERIFY_CONTAINS(receiptRule(free.receipt), "capacity of 5% does not apply");
        study.decision.losses.missedClaim() = {0, 0.5, "claimed_amount"};
        checkAgainstValidation(study, study.decision.capacity);
    }

    void aClaimScoresTheSameAloneAsInABatch() {
        const Study study = trainedStudy();
        for (std::size_t model = 0; model < study.results.models.size(); ++model) {
            const Scored batch = score(study, newClaims(study, allRows(25)), model);
            for (const RowIndex row : allRows(25))
                QCOMPARE(score(study, newClaims(study, {row}), model).lines.at(1), batch.lines.at(row + 1));
        }
    }

    void moreClassesGiveAProbabilityForEach() {
        const Study study = trainedStudy([](Study& edited) {
            useThreeClasses(edited);
            edited.settings.roles["fraud_found"] = Role::Excluded;
        });
        const Scored scored = score(study, newClaims(study, study.results.rows()), 3);
        const QStringList& classes = study.results.plan->outcome.classNames;
        QVERIFY(scored.lines.front().endsWith(",probability,decision,probability_" +
                                              classes.join(",probability_")));
        for (std::size_t claim = 0; claim < study.results.rows().size(); ++claim) {
            const std::array each{scored.cell(claim, -3).toDouble(), scored.cell(claim, -2).toDouble(),
                                  scored.cell(claim, -1).toDouble()};
            COMPARE_NEAR(each[0] + each[1] + each[2], 1, 1e-12);
            QCOMPARE(scored.cell(claim, -5).toDouble(), std::ranges::max(each));
            QCOMPARE(scored.cell(claim, -4), classes[std::ranges::max_element(each) - each.begin()]);
        }
    }

    void theReceiptCountsAndMarksWhatTrainingNeverSaw() {
        const Scored scored =
            score(evenStudy(),
                  writeScratchFile("odd.csv", "=note,Region,amount,probability\n=1+1,north,007.50,a\n"
                                              "@x,East,100,b\n<b>,,,c\n-5,South,-1,d\n"),
                  0, {.marksUnseen = true});
        QCOMPARE(scored.lines[0],
                 "'=note,Region,amount,probability,claimlens_probability,decision,unseen_levels");
        QVERIFY(scored.lines[1].startsWith("'=1+1,north,007.50,a,") && scored.lines[1].endsWith(','));
        QVERIFY(scored.lines[2].startsWith("'@x,East,100,b,") && scored.lines[2].endsWith(",region"));
        QVERIFY(scored.lines[4].startsWith("-5,South,-1,d,"));
        VERIFY_CONTAINS(receiptSentences(scored.receipt).join(' '),
                        "1 claim has a category that is new since training, on line 3.");
        VERIFY_CONTAINS(receiptSentences(scored.receipt).join(' '),
                        "2 cells were missing and treated as in training, and 2 values are beyond");
    }

    void driftIsThePopulationStabilityIndex() {
        QByteArray text = "amount,region\n";
        for (int row = 0; row < 500; ++row)
            text += QByteArray::number(row % 100) + (row < 400 ? ",North\n" : ",South\n");
        const auto checks = score(evenStudy(), writeScratchFile("drifted.csv", text)).receipt.predictors;
        COMPARE_NEAR(checks[0].stability.value_or(-1), 0, 1e-12);
        COMPARE_NEAR(checks[1].stability.value_or(-1), 0.3 * std::log(0.8 / 0.5) - 0.3 * std::log(0.2 / 0.5),
                     1e-12);
        QVERIFY(!checks[0].hasDrifted && checks[1].hasDrifted);
    }

    void driftAwayFromANearlyConstantNumberIsSeen() {
        for (const double rare : {0.0, 2.0}) {
            std::vector<double> values(200, 1);
            std::fill_n(values.begin(), 10, rare);
            PredictorWatch watch({},
                                 PredictorBaseline::of(Column::ofNumbers("insured", values), allRows(200)));
            std::fill_n(values.begin(), 160, rare);
            watch.add(Column::ofNumbers("insured", values), {});
            COMPARE_NEAR(watch.check().stability.value_or(-1),
                         0.75 * std::log(0.8 / 0.05) - 0.75 * std::log(0.2 / 0.95), 1e-12);
            QVERIFY(watch.check().hasDrifted);
        }
    }

    void aMissingColumnOrCostIsRefusedByNameAndTheOldOutputStays() {
        Study study = evenStudy();
        writeScratchFile("scored.csv", "earlier scores");
        VERIFY_CONTAINS(errorFrom([&] { score(study, writeScratchFile("less.csv", "amount,x\n1,2\n")); }),
                        "\"region\"");
        study.decision.losses.missedClaim() = {0, 10, "amount"};
        VERIFY_CONTAINS(
            errorFrom([&] { score(study, writeScratchFile("gap.csv", "amount,region\n1,North\n,South\n")); }),
            "Column \"amount\": 1 of 2 claims has no number, first on line 3");
        QCOMPARE(fileContents(scratchPath("scored.csv")), "earlier scores");
    }

    void anAcceptedGapInACostLeavesItsClaimUndecided() {
        Study study = evenStudy();
        study.decision.losses.missedClaim() = {0, 100, "amount"};
        const QString gap = writeScratchFile("gap.csv", "amount,region\n1,North\n,South\n99,North\n");
        for (const std::optional<Capacity> capacity :
             {std::optional<Capacity>(), std::optional(Capacity{1})}) {
            const Scored scored =
                score(study, gap, 0, {.capacity = capacity, .onChanges = OnChanges::Accept});
            QCOMPARE(QStringList({scored.cell(0, -1), scored.cell(1, -1), scored.cell(2, -1)}),
                     QStringList({"pass", "undecided", "review"}));
            VERIFY_CONTAINS(receiptHeadline(scored.receipt),
                            "3 claims: 1 to pass, 1 to review and 1 undecided");
        }
    }

    void aPipelineOutlivesItsStudyAndSpeaksItsWords() {
        std::weak_ptr<const Column> column;
        const FittedPipeline pipeline = [&] {
            Study study = evenStudy();
            study.decision.wording = {"e-mail", "e-mails", "block", "deliver"};
            column = study.data.table.columns().front();
            return pipelineOf(study, 0);
        }();
        QVERIFY(column.expired());
        const ScoringReceipt receipt =
            scoreFile(pipeline, {.input = writeScratchFile("one.csv", "amount,region\n5,East\n"),
                                 .output = scratchPath("scored.csv"),
                                 .capacity = Capacity{0}});
        QVERIFY(fileContents(scratchPath("scored.csv")).endsWith(",deliver\n"));
        const QString words = receiptHeadline(receipt) + receiptSentences(receipt).join(' ');
        QVERIFY2(words.contains("1 e-mail") && !words.contains("claim") && !words.contains("review"),
                 qPrintable(words));
    }

    void aWorkbookKeepsCodesAsTextAndAmountsAsNumbers() {
        const QString output = scratchPath("scored.xlsx");
        scoreFile(
            pipelineOf(evenStudy(), 0),
            {.input = writeScratchFile("codes.csv", "id;amount;region\n007;1,5;North\n0080;20,25;South\n"),
             .output = output});
        const Table sheet = readTable(output).table;
        const Table read = sheet.select(sheet.column("line").numbers()[0] == 2 ? Rows{0, 1} : Rows{1, 0});
        QCOMPARE(QStringList(
                     {read.column("id").text(0), read.column("id").text(1), read.column("amount").text(0)}),
                 QStringList({"007", "0080", "1.5"}));
        QCOMPARE(read.column("probability").type(), ColumnType::Number);
    }

    void aClaimTooShortToShowItsDecimalMarkTakesTheStudys() {
        Study study = evenStudy();
        study.data.source.report.decimalMark = DecimalMark::Comma;
        const QString plain =
            score(study, writeScratchFile("plain.csv", "amount,region\n1.25,North\n")).cell(0, -2);
        QCOMPARE(score(study, writeScratchFile("comma.csv", "amount;region\n1,250;North\n")).cell(0, -2),
                 plain);
    }
};

CLAIMLENS_TEST(ScoringTest)
#include "scoring_test.moc"
