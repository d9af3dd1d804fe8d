#include "engine/explain/claim_values.h"
#include "engine/explain/telling_words.h"
#include "engine/models/learners.h"
#include "engine/present/leak_notes.h"
#include "engine/project/project_file.h"
#include "engine/study/doubts.h"
#include "engine/study/study_pipeline.h"
#include "engine/study/training.h"
#include "tests/support/noted_claims.h"
#include "tests/support/test_files.h"
#include "tests/support/test_registry.h"

#include <QTest>

using namespace claimlens;
using namespace claimlens::testing;

class TextStudyTest : public QObject {
    Q_OBJECT

    static Role roleOfStory(const StudyPlan& plan) { return plan.uses[plan.table.indexOf("story")].role; }
    static double aucOf(const StudyResults& results) {
        return results.models[0]->assessed.overallAuc().value_or(0);
    }

private Q_SLOTS:
    void honestWordsAreLearnedAndNamed() {
        const StudyPlanPointer plan =
            planStudy(onlyColumns(notedClaims(8000), {"story", "y"}), caseSettings());
        QCOMPARE(roleOfStory(*plan), Role::Text);
        QVERIFY(describeLeaks(*plan).isEmpty());
        QVERIFY(std::abs(aucOf(trainStudy(plan)) - 0.7) < 0.05);
        const std::vector<TellingWord> words = tellingWords(*plan, 1);
        QCOMPARE(words.at(0).words, QString("cash"));
        QCOMPARE(words.at(1).words, QString("paint"));
    }

    void textCanBeSwitched() {
        const Table table = notedClaims(300);
        StudySettings settings = caseSettings({"prepare.text=off"});
        QCOMPARE(roleOfStory(*planStudy(table, settings)), Role::Identifier);
        settings.roles["story"] = Role::Text;
        QVERIFY(readsText(*planStudy(table, settings)));
        settings.roles["age"] = Role::Text;
        QVERIFY(draftStudy(table, settings)->problem.contains("cannot be read as free text"));
    }

    void wordsThatGiveTheOutcomeAwayLeaveNoTrace() {
        const Table table = notedClaims(1200, 0.6);
        const StudyPlanPointer plan = planStudy(table, caseSettings());
        QCOMPARE(plan->predictors.back().ignoredPhrases, QStringList{"referred to the fraud unit"});
        QVERIFY(describeLeaks(*plan).join(' ').contains("referred to the fraud unit"));
        const StudyPlanPointer honest = planStudy(notedClaims(1200), caseSettings());
        QCOMPARE(plan->preparation.predictors().back().words->terms,
                 honest->preparation.predictors().back().words->terms);
        const double honestAuc = aucOf(trainStudy(honest));
        QVERIFY(std::abs(aucOf(trainStudy(plan)) - honestAuc) < 1e-6);

        const StudyResults overruled =
            trainStudy(planStudy(table, caseSettings({"prepare.trusted=telling words in story"})));
        QVERIFY(aucOf(overruled) > honestAuc + 0.08);
        QVERIFY(!doubtsAbout(overruled).empty());
    }

    void aTextThatDescribesTheClassLosesOnlyStockPhrases() {
        const Table base = honestClaims(1500, 1);
        Random random(1);
        const Table table = withTexts(base, "story", [&](RowIndex row) {
            const bool isPositive = isYes(base, row);
            QString note = fillerNote(random);
            note += random.uniform() < (isPositive ? 0.95 : 0.05) ? ", paint" : ", storm";
            note += isPositive && random.uniform() < 0.5 ? ", vandalism" : "";
            return note + (isPositive && random.uniform() < 0.5 ? ". Referred to the fraud unit" : "");
        });
        const StudyPlanPointer plan = planStudy(table, caseSettings());
        QCOMPARE(plan->predictors.back().ignoredPhrases, QStringList{"referred to the fraud unit"});
        QVERIFY(plan->preparation.predictors().back().words->find("vandalism"));
    }

    void notesThatOnlyOneClassHasAreKnownAfterwards() {
        const Table base = honestClaims(1200, 1);
        Random random(1);
        const Table table = withTexts(
            base, "story", [&](RowIndex row) { return isYes(base, row) ? fillerNote(random) : QString(); });
        QCOMPARE(roleOfStory(*planStudy(table, caseSettings())), Role::Afterwards);
    }

    void aShuffledOutcomeIsNotLearned() {
        Random random(5);
        Table table =
            withTexts(honestClaims(3000, 4, 0), "story", [&](RowIndex) { return fillerNote(random); });
        table =
            withTexts(table, "noise", [&](RowIndex) { return "n" + QString::number(random.below(5000)); });
        StudySettings settings = caseSettings({"split.folds=3", "forest.trees=20"});
        settings.skippedModels.clear();
        settings.roles["noise"] = Role::Predictor;
        const StudyResults results = trainStudy(planStudy(table, settings));
        QVERIFY(readsText(*results.plan));
        QCOMPARE(results.models.size(), learners().size());
        for (const ModelResultPointer& model : results.models) {
            for (const ScoredClaims* scored : {&model->assessed, &model->heldOut}) {
                const auto positives = static_cast<double>(std::ranges::count(scored->labels(), 1));
                const double negatives = static_cast<double>(scored->size()) - positives;
                const double standardError = std::sqrt((1 / positives + 1 / negatives) / 12);
                QVERIFY2(std::abs(scored->overallAuc().value_or(0) - 0.5) < 3.5 * standardError,
                         qPrintable(model->name));
            }
        }
    }

    void eachOfManyClassesHasAScore() {
        const QStringList perils{"fire", "flood", "theft"};
        Random random(1);
        Table table = withTexts(honestClaims(900, 1, 0), "y", [&](RowIndex row) { return perils[row % 3]; });
        table = withTexts(table, "story", [&](RowIndex row) {
            return fillerNote(random) + " by " + perils[random.uniform() < 0.6 ? row % 3 : random.below(3)];
        });
        StudySettings settings = caseSettings();
        settings.outcome = {.column = "y", .kind = OutcomeDefinition::Kind::Classes};
        const StudyPlanPointer plan = planStudy(table, settings);
        QCOMPARE(plan->preparation.schema().back().name,
                 "story (words for " + plan->outcome.classNames.last() + ')');
        const std::vector<TellingWord> words = tellingWords(*plan, 1);
        QCOMPARE(words.size(), 3U);
        for (const TellingWord& word : words)
            QCOMPARE(word.words, plan->outcome.classNames[word.label]);
    }

    void marksAddUpToTheScore() {
        const StudyPlanPointer plan = planStudy(notedClaims(600, 0.6), caseSettings());
        const QString text = "Cash, <b>cash</b> is gone referred to the fraud unit at the roofs of Zebedee";
        const Table claim = predictorTable(editedClaim(*plan, 0, {{"story", text}}), plan->predictors);
        double sum = plan->preparation.predictors().back().words->fit.biases[0];
        QStringList marked;
        const std::vector<MarkedText> texts = markedTexts(*plan, claim, 1);
        for (const WordMark& mark : texts.at(0).marks) {
            sum += mark.effect;
            marked << text.mid(mark.start, mark.length);
        }
        QCOMPARE(marked, (QStringList{"Cash", "cash", "is", "gone", "at", "the", "roofs"}));
        QVERIFY(std::abs(sum - plan->preparation.apply(claim).columns.back().numbers[0]) < 1e-12);
    }

    void aProjectKeepsItsWordsAndAPipelineNoText() {
        Study study{.data = {.table = notedClaims(600, 0.6)}, .settings = caseSettings()};
        study.results = trainStudy(planStudy(study.data.table, study.settings));
        const StudyPlan& plan = *study.results.plan;
        saveProject(scratchPath("words.claimlens"), study);
        const Study opened = loadProject(scratchPath("words.claimlens"));
        QVERIFY(opened.results.plan->preparation == plan.preparation);
        QVERIFY(opened.results.plan->predictors == plan.predictors);
        QVERIFY(opened.results.plan->training->whole().features.columns ==
                plan.training->whole().features.columns);
        QCOMPARE(describeLeaks(*opened.results.plan), describeLeaks(plan));

        const FittedPipeline pipeline = pipelineOf(opened, 0);
        QVERIFY(pipeline.input.columns.back().levels.isEmpty());
        QVERIFY(pipeline.baselines.back().commonest.empty());
        QCOMPARE(pipeline.judge(plan.table.select(plan.split.validation), Rationing::Off).scores.values,
                 study.results.models[0]->assessed.scores().values);
    }
};

CLAIMLENS_TEST(TextStudyTest)
#include "text_study_test.moc"
