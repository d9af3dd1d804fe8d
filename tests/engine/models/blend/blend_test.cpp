#include "engine/core/random.h"
#include "engine/explain/fitted_models.h"
#include "engine/models/blend/blend_learner.h"
#include "engine/models/learners.h"
#include "engine/project/project_file.h"
#include "engine/study/first_drawn.h"
#include "engine/study/training.h"
#include "tests/support/checks.h"
#include "tests/support/learner_checks.h"
#include "tests/support/studies.h"
#include "tests/support/test_registry.h"
#include "tests/support/training_sets.h"

using namespace claimlens;
using namespace claimlens::testing;

class BlendTest : public QObject {
    Q_OBJECT

    /// Three candidates of random probabilities, and outcomes drawn from `share` of the first and the rest of
    /// the second.
    struct Mixture {
        std::vector<HeldOutScores> candidates;
        Labels labels;

        Mixture(double share, std::size_t rows) : candidates(3, {allRows(rows)}) {
            Random random(1);
            for (std::size_t row = 0; row < rows; ++row) {
                for (HeldOutScores& candidate : candidates) {
                    const double probability = random.uniform();
                    candidate.scores.values.insert(candidate.scores.values.end(),
                                                   {1 - probability, probability});
                }
                const double truth =
                    std::lerp(candidates[1].scores.row(row)[1], candidates[0].scores.row(row)[1], share);
                labels.push_back(random.uniform() < truth ? 1 : 0);
            }
        }

        void keepEvery(std::size_t candidate, RowIndex nth) {
            HeldOutScores& own = candidates[candidate];
            const Rows kept = rowsWhere(labels.size(), [nth](RowIndex row) { return row % nth == 0; });
            own = {kept, scoresOfRows(own.rows, own.scores, kept)};
        }

        BlendWeights weigh(std::size_t mostMembers = 3) const {
            return weighCandidates(candidates, labels, mostMembers, {});
        }
    };

    static Study studyOf(const QStringList& models, const QString& split = "cycle") {
        Study study = Study::sample();
        study.data.table = study.data.table.select(allRows(600));
        study.settings.skippedModels = modelsOtherThan(models);
        study.settings.values.set(splitMethodSetting, split)
            .set(studySpecNamed("forest.trees"), "20")
            .set(studySpecNamed("boost.trees"), "20");
        study.results = trainStudy(planStudy(study.data.table, study.settings));
        return study;
    }

private Q_SLOTS:
    void theWeightsAreThoseThatMadeTheOutcomes() {
        const Mixture mixture(0.7, 30'000);
        const BlendWeights weights = mixture.weigh();
        QVERIFY(weights.shares == std::vector<BlendShare>({{0, 70}, {1, 30}}));
        COMPARE_NEAR(weights.heldOut.scores.row(9)[1],
                     0.7 * mixture.candidates[0].scores.row(9)[1] +
                         0.3 * mixture.candidates[1].scores.row(9)[1],
                     1e-15);
        QVERIFY(mixture.weigh(1).shares == std::vector<BlendShare>({{0, 100}}));
    }

    void itIsTheBestModelWhenMixingDoesNotHelp() {
        const Mixture mixture(0, 5000);
        const BlendWeights weights = mixture.weigh();
        QVERIFY(weights.shares == std::vector<BlendShare>({{1, 100}}));
        QVERIFY(weights.heldOut == mixture.candidates[1]);
    }

    void membersAreWeighedOnTheSameRows() {
        Mixture mixture(0.6, 8000);
        mixture.keepEvery(1, 2);
        QCOMPARE(mixture.weigh().shares.size(), 2U);
        QCOMPARE(mixture.weigh().heldOut.rows, mixture.candidates[1].rows);
        mixture.keepEvery(1, 10);
        QVERIFY(std::ranges::count(mixture.weigh().shares, 1U, &BlendShare::candidate) == 0);
        QCOMPARE(mixture.weigh().heldOut.rows.size(), 8000U);
    }

    void itSharesItsMembersInTrainingAndInAProject() {
        const Study study = studyOf({"forest", "logistic", "scorecard", "blend"});
        const QByteArray bytes = encodeStudy(study);
        const Study opened = decodeStudy(bytes);
        for (const StudyResults& results : {study.results, opened.results}) {
            const ModelResult& blend = *results.models.back();
            for (const BlendMember& member : formOf<Blend>(blend)->members())
                QCOMPARE(member.scorer.model, results.scorers().at(member.learner->name).model);
            QVERIFY(scoreRows(*results.plan, blend, results.plan->table, results.rows()) ==
                    blend.assessed.scores());
        }
    }

    void aloneItTrainsTheSameMembersForItself() {
        const Study alone = studyOf({"blend"});
        const Study beside = studyOf({"forest", "logistic", "boost", "scorecard", "blend"});
        const Study opened = decodeStudy(encodeStudy(alone));
        const StudyResults& results = opened.results;
        QVERIFY(scoreRows(*results.plan, *results.models.front(), results.plan->table, results.rows()) ==
                beside.results.models.back()->assessed.scores());
        QVERIFY(notesOf(*results.models.front()).contains("trained its own"));
    }

    void aRequiredTrendKeepsOutTheModelsThatCouldBreakIt() {
        Study study = studyOf({"logistic", "scorecard", "blend"});
        // So short a scorecard is the worse model.
        study.settings.values.set(studySpecNamed("scorecard.lines"), "2");
        study.results = trainStudy(planStudy(study.data.table, study.settings));
        study.settings.values.set(studySpecNamed("boost.falling"), "prior_claims");
        const StudyResults results = trainStudy(planStudy(study.data.table, study.settings));
        QVERIFY(results.models.back()->assessed.scores() == results.models[1]->assessed.scores());
        QVERIFY(study.results.models.back()->assessed.scores() != study.results.models[1]->assessed.scores());
    }

    void eachOuterFoldHasWeightsFromItsOwnTrainingRows() {
        const Study study = studyOf({"tree", "logistic", "blend"}, "cv");
        const StudyPlan& plan = *study.results.plan;
        const ModelResult& blend = *study.results.models.back();
        const JudgedFold& fold = blend.folds.at(3);
        const Rows judged = gather(blend.assessed.rows(), fold.claims);
        Rows fitted;
        std::ranges::set_difference(plan.split.training, judged, std::back_inserter(fitted));

        const auto training = makeTrainingSet(plan, fitted);
        const FitRequest request{*training, plan.settings.values};
        BlendCandidates candidates;
        for (const char* name : {"tree", "logistic"}) {
            const FittedScorer member = fitScorer(learnerNamed(name), request);
            candidates.add(learnerNamed(name), member.scorer, member.fit);
        }
        const Features features =
            training->preparation().apply(predictorTable(plan.table, plan.predictors), judged);
        QVERIFY(blendOf(candidates, request).scorer.probabilities(features) ==
                scoresOfRows(blend.assessed.rows(), blend.assessed.scores(), judged));
    }

    void ofSevenModelsTheCheapestIsAlwaysAmongTheFourDrawn() {
        const Study study = studyOf({"tree", "forest", "knn", "logistic", "boost", "scorecard", "blend"});
        for (const double threshold : {0.05, 0.15, 0.3, 0.6}) {
            DecisionSettings decision;
            decision.origin = ThresholdOrigin::Hand;
            decision.handThreshold = threshold;
            const Comparison comparison(study.results, decision);
            const QStringList drawn = modelsDrawnAtFirst(comparison);
            QCOMPARE(drawn.size(), 4);
            QCOMPARE(drawn.first(3), QStringList({"tree", "forest", "knn"}));
            QVERIFY(drawn.contains(study.results.models[comparison.cheapest().value_or(0)]->name));
        }
    }
};

CLAIMLENS_TEST(BlendTest)
#include "blend_test.moc"
