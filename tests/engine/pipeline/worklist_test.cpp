#include "engine/export/model_file.h"
#include "engine/pipeline/reasons/usual_values.h"
#include "engine/pipeline/score_file.h"
#include "engine/pipeline/worklist/shortlist.h"
#include "engine/study/study_pipeline.h"
#include "tests/engine/table/read/workbook_files.h"
#include "tests/support/checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"
#include "tests/support/trained_studies.h"

using namespace claimlens;
using namespace claimlens::testing;

class WorklistTest : public QObject {
    Q_OBJECT

    Study study_;

    /// Synthetic. Delays run from 0 to 9 evenly, and most of those above 7 are fraud. One in four is South.
    static QByteArray claimsText(int count) {
        QByteArray text = "delay,region,amount,claim_id,part,fraud\n";
        for (int row = 0; row < count; ++row) {
            const bool isFraud = (row % 10 > 7) != (row % 23 == 0);
            text += QString("%1,%2,%3,00%4,%5,%6\n")
                        .arg(row % 10)
                        .arg(row / 10 % 4 == 0 ? "South" : "North")
                        .arg(1000 + row * 37 % 101 * 10)
                        .arg(row)
                        .arg(row < 400 ? "training" : "validation")
                        .arg(isFraud ? 1 : 0)
                        .toUtf8();
        }
        return text;
    }

    static Table scored(const FittedPipeline& pipeline, const QString& name, ScoringRequest request = {}) {
        request.input = writeScratchFile("worklist-new.csv", claimsText(30));
        request.output = scratchPath(name);
        scoreFile(pipeline, request);
        return readTable(request.output).table;
    }

    FittedPipeline regression() const { return pipelineOf(study_, study_.results.indexOf("logistic")); }

private Q_SLOTS:
    void initTestCase() {
        study_ = trainedStudy([](Study& study) {
            study = Study::of(StudyData::read(writeScratchFile("worklist-study.csv", claimsText(600))));
            study.settings.outcome = {"fraud", OutcomeDefinition::Kind::Values, {"1"}};
            study.settings.roles["amount"] = Role::Predictor;
            study.settings.values.set(studySpecNamed("forest.trees"), "10");
            study.settings.values.set(splitMethodSetting, "column").set(splitColumnSetting, "part");
        });
        study_.decision.losses.falseAlarm() = {600};
        study_.decision.losses.missedClaim() = {0, 1, "amount"};
    }

    void aWorkbookIsRankedByExpectedSaving() {
        const Table sheet = scored(regression(), "worklist.xlsx");
        QCOMPARE(sheet.names().first(8), QStringList({"claim_id", "amount", "probability", "expected_saving",
                                                      "decision", "reason_1", "reason_2", "reason_3"}));
        QCOMPARE(sheet.rowCount(), 30U);
        QVERIFY(std::ranges::is_sorted(sheet.column("expected_saving").numbers(), std::greater()));
        const Table plain = scored(regression(), "worklist.csv");
        for (std::size_t row = 0; row < sheet.rowCount(); ++row) {
            const QString id = sheet.column("claim_id").text(row);
            QVERIFY(id.startsWith("00"));
            const double p = plain.column("probability").numbers()[id.toUInt()];
            const double saving = p * sheet.column("amount").numbers()[row] - (1 - p) * 600;
            QCOMPARE(sheet.column("probability").numbers()[row], std::round(p * 1000) / 1000);
            QVERIFY(std::abs(sheet.column("expected_saving").numbers()[row] - saving) < 0.006);
        }
    }

    void numbersAndDatesThatNoModelReadsAreValuesAndCodesStayText() {
        const QByteArray text = "delay;region;amount;claim_id;reserve;filed;branch;either\n"
                                "1;North;1000;7701;1.234,5;31.01.2024;0815;01/02/2024\n"
                                "2;South;1100;7702;17,25;01.02.2024;4711;03/04/2024\n";
        scoreFile(regression(),
                  {.input = writeScratchFile("worklist-more.csv", text), .output = scratchPath("more.xlsx")});
        const QString xml = sheetXmlOf(scratchPath("more.xlsx"));
        // 31 January 2024 is a spreadsheet's day 45,322.
        for (const QString cell : {"<v>1234.5</v>", "<v>17.25</v>", "<v>45322</v>", "<t>4711</t>",
                                   "<t>7701</t>", "<t>01/02/2024</t>"})
            VERIFY_CONTAINS(xml, cell);
    }

    void everyModelGivesThePlantedCauseFirst() {
        for (std::size_t model = 0; model < study_.results.models.size(); ++model) {
            const Table flagged =
                scored(pipelineOf(study_, model), "worklist.csv", {.reasonCount = 2, .flaggedOnly = true});
            QCOMPARE(flagged.names().last(4),
                     QStringList({"probability", "decision", "reason_1", "reason_2"}));
            QVERIFY(flagged.rowCount() > 0 && flagged.rowCount() < 30);
            for (std::size_t row = 0; row < flagged.rowCount(); ++row) {
                QCOMPARE(flagged.column("decision").text(row), "review");
                if (flagged.column("delay").numbers()[row] == 9)
                    QCOMPARE(flagged.column("reason_1").text(row), "delay is 9; most are 8 or less");
            }
        }
    }

    void aValueStandsBesideWhatIsUsual() {
        const FittedPipeline pipeline = regression();
        const auto sentence = [&](std::size_t predictor, const Column& column) {
            return inWords(UsualValues(pipeline, predictor).beside(column, 0), Wording());
        };
        QCOMPARE(sentence(0, Column::ofNumbers("delay", {0})), "delay is 0; most are 2 or more");
        QCOMPARE(sentence(0, Column::ofNumbers("delay", {6})), "delay is 6; 5 is typical");
        QCOMPARE(sentence(0, Column::ofNumbers("delay", {missingNumber})),
                 "delay is missing; it is usually given");
        QCOMPARE(sentence(1, Column::ofTexts("region", {"South"})),
                 "region is \"South\", as in 25% of claims; the commonest is \"North\"");
        QCOMPARE(sentence(1, Column::ofTexts("region", {"Moon"})),
                 "region is \"Moon\", which is uncommon; the commonest is \"North\"");
    }

    void aModelFileGivesTheSameWorkbook() {
        saveModelFile(scratchPath("worklist.claimmodel"), regression());
        const Table fromStudy = scored(regression(), "worklist.xlsx");
        const Table fromFile = scored(loadModelFile(scratchPath("worklist.claimmodel")), "worklist.xlsx");
        QCOMPARE(fromFile.names(), fromStudy.names());
        for (const QString& name : fromStudy.names())
            for (std::size_t row = 0; row < fromStudy.rowCount(); ++row)
                QCOMPARE(fromFile.column(name).text(row), fromStudy.column(name).text(row));
    }

    void aLongFileExplainsItsFlaggedClaimsAndShortlistsItsFirst() {
        const ScoringReceipt receipt =
            scoreFile(regression(), {.input = writeScratchFile("worklist-long.csv", claimsText(10'001)),
                                     .output = scratchPath("worklist-long.xlsx"),
                                     .keepsShortlist = true});
        const Table sheet = readTable(scratchPath("worklist-long.xlsx")).table;
        const Table& list = receipt.shortlist->list;
        QCOMPARE(list.rowCount(), 10'000U);
        for (std::size_t row = 0; row < list.rowCount(); row += 99) {
            QCOMPARE(list.column(0).text(row), sheet.column(0).text(row));
            QCOMPARE(sheet.column("reason_1").isMissing(row), sheet.column("decision").text(row) == "pass");
        }
    }
};

CLAIMLENS_TEST(WorklistTest)
#include "worklist_test.moc"
