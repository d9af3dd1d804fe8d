#include "engine/explain/claim_explanation.h"

#include "engine/explain/derived_values.h"
#include "engine/explain/fitted_models.h"
#include "engine/explain/nearest_claims.h"
#include "engine/explain/supposed_claims.h"
#include "engine/models/forms/points_table.h"
#include "engine/models/forms/pruned_tree.h"
#include "engine/study/judged_rows.h"
#include "engine/study/training.h"

#include <algorithm>

namespace claimlens {
namespace {

ClassContrast leadingClasses(std::span<const double> probabilities) {
    if (probabilities.size() == 2)
        return {1, 0};
    Rows order = allRows(probabilities.size());
    std::ranges::stable_sort(order, {}, [&](RowIndex label) { return -probabilities[label]; });
    return {static_cast<ClassIndex>(order[0]), static_cast<ClassIndex>(order[1])};
}

LinesMet linesMetBy(const Features& claim, const PointsTable& table) {
    LinesMet met;
    for (const PointsTerm& term : table.terms)
        met.lines.push_back(term.linesOf(claim, 0, 1).front());
    return met;
}

RederivedClaim claimAsAsked(const StudyPlan& plan, RowIndex row, const ClaimQuestion& question) {
    QStringList edited;
    for (const auto& [column, text] : question.edits)
        edited << column;
    Table claim = editedClaim(plan, row, question.edits, question.habits);
    return edited.isEmpty() ? RederivedClaim{std::move(claim)} : rederived(plan, claim, edited);
}

void explainFittedScore(ClaimExplanation& why, const StudyPlan& plan, const ModelResult& model,
                        ClassContrast classes, const JobControl& job) {
    const Features features = plan.preparation.apply(why.predictors, job);
    const Scores raw = model.scorer.model->predict(features, job);
    why.rawScore = raw.row(0)[why.label];
    why.correctedScore = model.scorer.withPriorCorrected(raw).row(0)[why.label];
    if (const auto* pruned = formOf<PrunedTree>(model))
        why.evidence = TreePath{pruned->tree().pathOf(features, 0)};
    else if (const auto* nearest = formOf<NearestRows>(model))
        why.evidence = VotingNeighbours{nearestClaims(plan, *nearest, why.predictors, job), nearest->k()};
    else if (const auto* points = formOf<PointsTable>(model))
        why.evidence = linesMetBy(features, *points);
    else
        why.evidence = contributionsOf(plan, *model.scorer.model, why.predictors, classes, job);
}

std::vector<ActionCost> priceActions(std::span<const double> probabilities, const ClaimLosses& losses) {
    std::vector<ActionCost> actions(probabilities.size());
    for (std::size_t action = 0; action < actions.size(); ++action) {
        for (std::size_t actual = 0; actual < probabilities.size(); ++actual)
            actions[action].ifActual.push_back(losses.at(actual, action, 0));
        actions[action].expected = losses.expected(probabilities, action, 0);
    }
    return actions;
}

/// The engine's own messages would name row 1 of a table that the user never sees.
void requireNumbers(const Comparison& comparison, const ModelResult& model, const Table& claim) {
    QStringList needed = model.isScoreColumn() ? QStringList{model.title} : QStringList();
    for (const Loss& loss : comparison.losses().steering.cells())
        if (loss.varies())
            needed << loss.column;
    for (const QString& name : needed)
        if (claim.column(name).isMissing(0))
            throw DataError(DecisionNeedsNumber{name});
}

} // namespace

ClaimExplanation explainClaim(const Comparison& comparison, const ClaimQuestion& question,
                              const JobControl& job) {
    const StudyPlan& plan = comparison.plan();
    const Standing& standing = comparison.standings()[question.model];
    const ModelResult& model = *standing.model;
    const auto [claim, followed, held] = claimAsAsked(plan, model.assessed.rows()[question.claim], question);
    requireNumbers(comparison, model, claim);
    const Scores ofFinalModel = scoreRows(plan, model, claim, Rows{0}, job);
    const bool isOutOfFold = judgedOn(plan) == JudgedOn::OtherFolds && question.edits.empty();
    Scores scores = ofFinalModel;
    if (isOutOfFold)
        std::ranges::copy(model.assessed.scores().row(question.claim), scores.values.begin());
    const ClassContrast classes = leadingClasses(scores.row(0));

    ClaimExplanation why{.model = question.model,
                         .values = claimValues(comparison, model, claim),
                         .label = classes.label,
                         .finalScore = scores.row(0)[classes.label],
                         .probabilities = scores.values};
    for (const ClaimValue& value : why.values) {
        if (followed.contains(value.column))
            why.followed << value.column;
        if (held.contains(value.column))
            why.held << value.column;
    }
    if (isOutOfFold)
        why.finalModelScore = ofFinalModel.row(0)[classes.label];
    if (standing.rule)
        why.threshold =
            question.edits.empty() ? standing.thresholdOf(question.claim) : standing.rule->threshold;
    if (model.isScoreColumn()) {
        why.rawScore = claim.column(model.title).numbers().front();
        why.correctedScore = why.rawScore;
    } else {
        why.predictors = predictorTable(claim, plan.predictors);
        explainFittedScore(why, plan, model, classes, job);
    }

    const ClaimLosses losses(comparison.losses().steering, claim, Rows{0});
    const ClassIndex asItIs = comparison.decisions(question.model)[question.claim];
    if (standing.rule)
        why.decided = question.edits.empty()
                          ? asItIs
                          : decideSupposedClaims(comparison, question.model, scores, losses).front();
    if (model.givesProbabilities)
        why.actions = priceActions(scores.row(0), losses);
    if (!question.edits.empty())
        why.unedited = {model.assessed.scores().row(question.claim)[why.label], asItIs};
    return why;
}

} // namespace claimlens
