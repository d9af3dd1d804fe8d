#include "engine/explain/claim_explanation.h"

#include "engine/core/text.h"
#include "engine/explain/fitted_models.h"
#include "engine/explain/nearest_claims.h"
#include "engine/explain/supposed_claims.h"
#include "engine/explain/tree_tables.h"
#include "engine/models/tree/tree_model.h"
#include "engine/present/decision_words.h"
#include "engine/present/verdict.h"
#include "engine/study/training.h"

#include <algorithm>

namespace claimlens {
namespace {

QString scoreText(double score) {
    return formatFixed(score, 3);
}

/// The class to explain, and the one that it is set against.
std::pair<ClassIndex, ClassIndex> leadingClasses(std::span<const double> probabilities) {
    if (probabilities.size() == 2)
        return {1, 0};
    Rows order = allRows(probabilities.size());
    std::ranges::stable_sort(order, {}, [&](RowIndex label) { return -probabilities[label]; });
    return {order[0], order[1]};
}

QString contributionSum(const Contributions& all, const Outcome& outcome, ClassIndex label) {
    const double moved = all.sumOfParts();
    const QString sum = QString("Baseline %1 %2 contributions %3 = %4")
                            .arg(scoreText(all.baseline), moved < 0 ? "−" : "+", scoreText(std::abs(moved)),
                                 scoreText(all.total()));
    if (!all.logOddsAgainst)
        return sum + ", the raw score.";
    if (outcome.isBinary())
        return sum + ", the raw score's log-odds.";
    return QString("%1, the raw log-odds of %2 against %3.")
        .arg(sum, quoted(outcome.classNames[label]), quoted(outcome.classNames[*all.logOddsAgainst]));
}

void explainNeighbours(ClaimExplanation& why, const StudyPlan& plan, const NeighboursModel& model,
                       const Table& predictors, const JobControl& job) {
    constexpr std::size_t mostListed = 100;
    const std::vector<Neighbour> nearest = nearestClaims(plan, model, predictors, job);
    why.evidence =
        neighbourFigures(plan, predictors, std::span(nearest).first(std::min(mostListed, nearest.size())));
    why.reason = QString("Of the %1 nearest training rows%2, %3 had the outcome %4.")
                     .arg(formatCount(nearest.size()), nearest.size() > model.k() ? ", ties included" : "",
                          formatCount(std::ranges::count(nearest, why.label, &Neighbour::label)),
                          quoted(plan.outcome.classNames[why.label]));
    if (nearest.size() > mostListed)
        why.reason += " The first " + formatCount(mostListed) + " are listed.";
}

void explainFittedScore(ClaimExplanation& why, const StudyPlan& plan, const ModelResult& model,
                        const Table& claim, ClassIndex rival, const JobControl& job) {
    const Table predictors = predictorTable(claim, plan.predictors);
    const Features features = plan.preparation.apply(predictors, job);
    const Scores raw = model.scorer.model->predict(features, job);
    const double corrected = model.scorer.withPriorCorrected(raw).row(0)[why.label];
    why.rawScore = raw.row(0)[why.label];
    why.steps = "Raw score " + scoreText(why.rawScore);
    if (corrected != why.rawScore)
        why.steps += ", " + scoreText(corrected) + " at the true class shares";
    why.steps += model.scorer.calibration.isIdentity() ? ", not calibrated."
                                                       : ", calibrated to " + scoreText(why.finalScore) + '.';

    why.contributions = contributionsOf(plan, model, predictors, why.label, rival);
    if (why.contributions) {
        why.reason = contributionSum(*why.contributions, plan.outcome, why.label);
    } else if (const auto* tree = modelAs<TreeModel>(model)) {
        why.evidence = pathFigures(tree->tree(), predictors, features, plan.outcome, why.label);
        why.reason = "The claim's path, with the training rows at each step.";
        if (tree->tree().smoothing > 0)
            why.reason += " The leaf's share is smoothed towards those above it.";
    } else if (const auto* neighbours = modelAs<NeighboursModel>(model)) {
        explainNeighbours(why, plan, *neighbours, predictors, job);
    }
}

void explainColumnScore(ClaimExplanation& why, const ModelResult& model, const Table& claim) {
    why.rawScore = claim.column(model.title).numbers().front();
    why.reason = "This score came with the file, so there is no model here to look into.";
    why.steps =
        "Score " + formatNumber(why.rawScore) +
        (model.scorer.calibration.isIdentity() ? "." : ", calibrated to " + scoreText(why.finalScore) + '.');
}

void priceActions(ClaimExplanation& why, std::span<const double> probabilities, const ClaimLosses& losses,
                  const Outcome& outcome) {
    const QStringList names = decisionNames(outcome, Wording());
    for (int action = 0; action < names.size(); ++action) {
        QStringList terms;
        QStringList lines;
        for (int actual = 0; actual < names.size(); ++actual) {
            const double loss = losses.at(actual, action, 0);
            const QString term = formatNumber(probabilities[actual]) + " × " + formatNumber(loss);
            lines << term + " if it is " + quoted(outcome.classNames[actual]);
            if (loss != 0)
                terms << term;
        }
        why.expectedCosts.push_back(losses.expected(probabilities, action, 0));
        const QString cost = formatFixed(why.expectedCosts.back(), 2);
        const QString working =
            "Expected cost = the sum of probability × cost\n= " + lines.join("\n+ ") + "\n= " + cost;
        FigureRow row{.cells = {{names[action], working}, {cost, working}}, .isBest = why.decided == action};
        if (outcome.isBinary())
            row.cells.push_back({terms.isEmpty() ? "0" : terms.join(" + "), working});
        why.actions.rows.push_back(std::move(row));
    }
}

QString decisionGrounds(const ClaimExplanation& why, const Comparison& comparison, const Standing& standing) {
    if (!standing.rule)
        return whyUndecided(standing, comparison.wording());
    const std::optional<double> threshold = standing.rule->threshold;
    QString grounds = "The action of least expected cost is taken.";
    if (threshold && std::isinf(*threshold))
        grounds = QString("The threshold flags %1.").arg(*threshold > 0 ? "nothing" : "everything");
    else if (threshold)
        grounds = QString("%1 the threshold of %2, which is %3.")
                      .arg(isFlagged(why.finalScore, *threshold) ? "It reaches" : "It is below",
                           formatThreshold(*threshold), describeOrigin(comparison));
    if (standing.rule->capacity)
        grounds += " At most " + counted(*standing.rule->capacity, "claim") + " can be reviewed.";
    return grounds;
}

/// The engine's own messages would name row 1 of a table that the user never sees.
void requireNumbers(const Comparison& comparison, const ModelResult& model, const Table& claim) {
    QStringList needed = model.isScoreColumn() ? QStringList{model.title} : QStringList();
    for (const Loss& loss : comparison.losses().steering.cells())
        if (loss.varies())
            needed << loss.column;
    for (const QString& name : needed)
        if (claim.column(name).isMissing(0))
            throw DataError(QString("The decision needs a number in %1.").arg(quoted(name)));
}

} // namespace

ClaimExplanation explainClaim(const Comparison& comparison, const ClaimQuestion& question,
                              const JobControl& job) {
    const StudyPlan& plan = comparison.plan();
    const Standing& standing = comparison.standings()[question.model];
    const ModelResult& model = *standing.model;
    const Table claim =
        editedClaim(plan, model.assessed.rows()[question.claim], question.edits, question.habits);
    requireNumbers(comparison, model, claim);
    const Scores scores = scoreRows(plan, model, claim, Rows{0}, job);
    const auto [label, rival] = leadingClasses(scores.row(0));

    ClaimExplanation why{.values = claimValues(comparison, model, claim),
                         .label = label,
                         .finalScore = scores.row(0)[label],
                         .actions = {"Expected cost of each action", {"Action", "Expected cost"}}};
    if (model.isScoreColumn())
        explainColumnScore(why, model, claim);
    else
        explainFittedScore(why, plan, model, claim, rival, job);

    const ClaimLosses losses(comparison.losses().steering, claim, Rows{0});
    const ClassIndex asItIs = comparison.decisions(question.model)[question.claim];
    if (standing.rule)
        why.decided = question.edits.empty()
                          ? asItIs
                          : decideSupposedClaims(comparison, question.model, scores, losses).front();
    if (comparison.isBinary())
        why.actions.header << "Working";
    if (model.givesProbabilities)
        priceActions(why, scores.row(0), losses, plan.outcome);
    why.grounds = decisionGrounds(why, comparison, standing);
    if (!question.edits.empty())
        why.grounds +=
            QString(" Unedited, it scores %1%2.")
                .arg(scoreText(model.assessed.scores().row(question.claim)[label]),
                     standing.rule ? ": " + decisionNames(plan.outcome, comparison.wording())[asItIs]
                                   : QString());
    return why;
}

} // namespace claimlens
