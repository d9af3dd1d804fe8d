#include "engine/present/explanation_words.h"

#include "engine/core/text.h"
#include "engine/explain/fitted_models.h"
#include "engine/models/forms/pruned_tree.h"
#include "engine/present/decision_words.h"
#include "engine/present/points_tables.h"
#include "engine/present/tree_tables.h"
#include "engine/present/tree_text.h"
#include "engine/present/verdict.h"
#include "engine/study/claim_list.h"
#include "engine/study/judged_rows.h"
#include "engine/table/unused_name.h"

#include <algorithm>

namespace claimlens {
namespace {

QString explainedScore(double score) {
    return formatFixed(score, 3);
}

QString scoreSteps(const ClaimExplanation& why, const ModelResult& model) {
    const bool isCalibrated = !model.scorer.calibration.isIdentity();
    const bool isCorrected = why.correctedScore != why.rawScore;
    const QString calibrated =
        isCalibrated ? " Calibration makes it " + explainedScore(why.finalScore) + '.' : "";
    if (model.isScoreColumn())
        return "The file's score is " + formatNumber(why.rawScore) + '.' + calibrated;
    if (!isCalibrated && !isCorrected)
        return "The score is not calibrated.";
    QString steps = "The raw score is " + explainedScore(why.rawScore);
    if (isCorrected)
        steps += ", or " + explainedScore(why.correctedScore) + " after correcting for resampling";
    return steps + '.' + calibrated;
}

QString contributionSum(const Contributions& all, const Outcome& outcome, ClassIndex label) {
    QString measure = all.logOddsAgainst ? "log-odds" : "raw score";
    if (all.logOddsAgainst && !outcome.isBinary())
        measure += " of " + quoted(outcome.classNames[label]) + " against " +
                   quoted(outcome.classNames[*all.logOddsAgainst]);
    return QString("The bars move the %1 from the average, %2, to %3.")
        .arg(measure, explainedScore(all.baseline), explainedScore(all.total()));
}

/// The claim itself, then each neighbour with its distance, outcome and predictors.
FigureTable neighbourFigures(const Comparison& comparison, const Table& predictors,
                             std::span<const Neighbour> neighbours) {
    constexpr std::size_t mostPredictors = 40;
    const StudyPlan& plan = comparison.plan();
    const std::size_t shown = std::min(mostPredictors, predictors.columnCount());
    FigureTable figures{"Nearest neighbours", QStringList{"Row", "Distance", "Outcome"} +
                                                  predictors.names().first(static_cast<qsizetype>(shown))};
    const auto addRow = [&](FigureRow row, const Table& values) {
        for (std::size_t column = 0; column < shown; ++column)
            row.cells.push_back({valueOrMissing(roundedValue(values.column(column), 0))});
        figures.rows.push_back(std::move(row));
    };
    addRow({.cells = {{comparison.wording().say("This {claim}")}, {}, {}}, .isBest = true}, predictors);
    for (const Neighbour& neighbour : neighbours)
        addRow({{{formatCount(plan.shaping.originOf(neighbour.row) + 1)},
                 {formatFixed(neighbour.distance, 3)},
                 {plan.outcome.classNames[neighbour.label]}}},
               predictorTable(editedClaim(plan, neighbour.row), plan.predictors));
    return figures;
}

void wordNeighbours(ExplanationText& text, const VotingNeighbours& votes, const ClaimExplanation& why,
                    const Comparison& comparison) {
    constexpr std::size_t mostListed = 100;
    const std::span<const Neighbour> nearest = votes.neighbours;
    text.evidence =
        neighbourFigures(comparison, why.predictors, nearest.first(std::min(mostListed, nearest.size())));
    text.reason = QString("Of the %1 nearest training rows%2, %3 had the outcome %4.")
                      .arg(formatCount(nearest.size()), nearest.size() > votes.k ? ", ties included" : "",
                           formatCount(std::ranges::count(nearest, why.label, &Neighbour::label)),
                           quoted(comparison.plan().outcome.classNames[why.label]));
    if (nearest.size() > mostListed)
        text.reason += " The first " + formatCount(mostListed) + " are listed.";
}

/// A row for each node that the claim passes.
FigureTable pathFigures(const DecisionTree& tree, const TreePath& path, const ClaimExplanation& why,
                        const Comparison& comparison) {
    constexpr qsizetype levelsInCell = 3;
    constexpr qsizetype levelsInWorking = 60;
    const Schema& schema = comparison.plan().preparation.schema();
    FigureTable figures{"Path through the tree",
                        {"Step", comparison.wording().say("This {claim}"), "Rows",
                         "Share that are " + quoted(comparison.plan().outcome.classNames[why.label])}};
    const TreeNode* parent = nullptr;
    for (const std::uint32_t index : path.nodes) {
        const TreeNode& node = tree.nodes[index];
        Figure step{"All training rows"};
        Figure value;
        if (parent) {
            const bool isLeft = index == parent->left;
            step = {branchCondition(*parent, isLeft, schema, levelsInCell).text(),
                    branchCondition(*parent, isLeft, schema, levelsInWorking).text()};
            value = {
                valueOrMissing(roundedValue(why.predictors.column(schema[parent->feature].predictor), 0))};
        }
        const QString rows = formatCount(node.rowCount());
        const Figure share{formatPercent(shareOfRows(node, why.label)),
                           "Share = " + formatCount(node.counts[why.label]) + " / " + rows};
        figures.rows.push_back({.cells = {step, value, {rows}, share}, .isBest = node.isLeaf()});
        parent = &node;
    }
    return figures;
}

void wordEvidence(ExplanationText& text, const ClaimExplanation& why, const Comparison& comparison) {
    if (const auto* contributions = std::get_if<Contributions>(&why.evidence)) {
        text.reason = contributionSum(*contributions, comparison.plan().outcome, why.label);
    } else if (const auto* votes = std::get_if<VotingNeighbours>(&why.evidence)) {
        wordNeighbours(text, *votes, why, comparison);
    } else if (const auto* met = std::get_if<LinesMet>(&why.evidence)) {
        const PointsTable& table = *pointsOf(*comparison.standings()[why.model].model);
        text.evidence = pointsEarned(table, met->lines, why.label, comparison.plan(), comparison.wording());
        text.reason = describeTotal(table, met->lines, why.label, comparison.plan().outcome);
    } else if (const auto* path = std::get_if<TreePath>(&why.evidence)) {
        const DecisionTree& tree = formOf<PrunedTree>(*comparison.standings()[why.model].model)->tree();
        text.evidence = pathFigures(tree, *path, why, comparison);
        text.reason = comparison.wording().say("The {claim}'s path, with the training rows at each step.");
        if (tree.smoothing > 0)
            text.reason += " The raw score is the last share, pulled towards those above it.";
    } else {
        text.reason = "This score came with the file, so there is no model here to look into.";
    }
}

FigureTable classFigures(const ClaimExplanation& why, const Outcome& outcome) {
    FigureTable figures{"Probability of each class", {"Class", "Probability"}};
    for (int label = 0; label < std::ssize(why.actions); ++label)
        figures.rows.push_back(
            {.cells = {{outcome.classNames[label]}, {explainedScore(why.probabilities[label])}},
             .isBest = why.decided == label});
    return figures;
}

FigureTable actionFigures(const ClaimExplanation& why, const Outcome& outcome, const Wording& wording) {
    if (wording.countsErrors)
        return classFigures(why, outcome);
    FigureTable figures{"Expected cost of each action", {"Action", "Expected cost"}};
    if (outcome.isBinary())
        figures.header << "Working";
    const QStringList names = decisionNames(outcome, wording);
    for (int action = 0; action < std::ssize(why.actions); ++action) {
        QStringList terms;
        QStringList lines;
        for (int actual = 0; actual < names.size(); ++actual) {
            const double loss = why.actions[action].ifActual[actual];
            const QString amount = wording.money(loss, loss == std::floor(loss) ? 0 : 2);
            const QString term = formatNumber(why.probabilities[actual]) + " × " + amount;
            lines << term + " if it is " + quoted(outcome.classNames[actual]);
            if (loss != 0)
                terms << term;
        }
        const QString cost = wording.money(why.actions[action].expected, 2);
        const QString working =
            "Expected cost = the sum of probability × cost\n= " + lines.join("\n+ ") + "\n= " + cost;
        FigureRow row{.cells = {{names[action], working}, {cost, working}}, .isBest = why.decided == action};
        if (outcome.isBinary())
            row.cells.push_back({terms.isEmpty() ? "0" : terms.join(" + "), working});
        figures.rows.push_back(std::move(row));
    }
    return figures;
}

QString decisionGrounds(const ClaimExplanation& why, const Comparison& comparison, const Standing& standing) {
    const Wording& wording = comparison.wording();
    if (!standing.rule)
        return whyUndecided(standing, wording);
    const std::optional<double> threshold = why.threshold;
    QString grounds =
        wording.say("The {action of least expected cost is taken|likeliest class is predicted}.");
    if (threshold && std::isinf(*threshold))
        grounds = QString("The threshold flags %1.").arg(*threshold > 0 ? "nothing" : "everything");
    else if (threshold)
        grounds = QString("%1 the threshold of %2 (%3).")
                      .arg(isFlagged(why.finalScore, *threshold) ? "That reaches" : "That is below",
                           formatThreshold(*threshold), describeOrigin(comparison));
    if (standing.rule->capacity)
        grounds += wording.say(" At most %1 can be {reviewed}.", wording.counted(*standing.rule->capacity));
    return grounds;
}

} // namespace

ExplanationText explanationText(const ClaimExplanation& why, const Comparison& comparison) {
    const Standing& standing = comparison.standings()[why.model];
    const Outcome& outcome = comparison.plan().outcome;
    ExplanationText text{.steps = scoreSteps(why, *standing.model),
                         .actions = actionFigures(why, outcome, comparison.wording()),
                         .grounds = decisionGrounds(why, comparison, standing)};
    if (why.finalModelScore)
        text.steps = comparison.wording().say("This comes from cross-validation. The explanation is of the "
                                              "final model, which trained on this {claim} and gives %1.",
                                              explainedScore(*why.finalModelScore));
    else if (judgedOn(comparison.plan()) == JudgedOn::OtherFolds)
        text.steps = "Edits are scored by the final model, not by cross-validation. " + text.steps;
    text.decision = why.decided ? decisionHeading(decisionNames(outcome, comparison.wording())[*why.decided],
                                                  outcome.isBinary(), comparison.wording())
                                : "No decision";
    text.score = why.actions.empty() ? "Score " + formatNumber(why.finalScore)
                                     : QString("Probability of %1: %2")
                                           .arg(outcome.isBinary() ? outcome.description
                                                                   : quoted(outcome.classNames[why.label]),
                                                explainedScore(why.finalScore));
    wordEvidence(text, why, comparison);
    if (why.unedited) {
        const QString decision = decisionNames(outcome, comparison.wording())[why.unedited->decided];
        text.grounds += " Without the edits, the score is " + explainedScore(why.unedited->score) +
                        (standing.rule ? " and the decision " + quoted(decision) : QString()) + '.';
    }
    return text;
}

QString decisionHeading(const QString& decision, bool isBinary, const Wording& wording) {
    if (wording.countsErrors)
        return "Predicted: " + decision;
    return isBinary ? capitalised(decision) : "Treat as " + decision;
}

QString cautionOnValues(const ClaimExplanation& why) {
    constexpr qsizetype mostNamed = 2;
    QStringList unseen;
    for (const ClaimValue& value : why.values)
        if (value.takenAs)
            unseen << QString("%1 %2, taken as %3")
                          .arg(value.column, quoted(value.text), quoted(*value.takenAs));
    QStringList sentences;
    if (!unseen.isEmpty())
        sentences << "Unseen in training: " + listed(unseen, mostNamed) + '.';
    if (!why.held.isEmpty())
        sentences << "This row alone is not enough to recalculate " + listed(why.held, mostNamed) + '.';
    return sentences.join(' ');
}

Table contributionsTable(const Contributions& contributions) {
    QStringList predictors{"(baseline)"};
    QStringList values{QString()};
    std::vector<double> amounts{contributions.baseline};
    for (const Contribution& part : contributions.parts) {
        predictors << part.predictor;
        values << valueOrMissing(part.value);
        amounts.push_back(part.amount);
    }
    return Table(
        {Column::ofTexts("Predictor", predictors), Column::ofTexts("Value", values),
         Column::ofNumbers(contributions.logOddsAgainst ? "Log-odds" : "Raw score", std::move(amounts))});
}

QString valueOrMissing(const QString& value) {
    return value.isEmpty() ? "missing" : value;
}

QStringList heldValueLines(const DecisionSurface& surface) {
    QStringList lines;
    for (const HeldValue& held : surface.held)
        lines << held.predictor + ": " + (held.value.isEmpty() ? "(missing)" : held.value);
    return lines;
}

Table surfaceTable(const DecisionSurface& surface, const Labels& decided, const Outcome& outcome,
                   const Wording& wording) {
    std::vector<Column> columns = cellColumns(surface);
    const QStringList taken{surface.x.name, surface.y.name};
    for (int label = outcome.isBinary() ? 1 : 0; label < outcome.classNames.size(); ++label) {
        const QString name =
            outcome.isBinary() ? "probability" : "probability of " + outcome.classNames[label];
        columns.push_back(Column::ofNumbers(unusedName(name, taken), surface.probabilities.ofClass(label)));
    }
    columns.push_back(Column::ofCodes(unusedName("decision", taken), {decided.begin(), decided.end()},
                                      decisionNames(outcome, wording)));
    return Table(std::move(columns));
}

QString inWords(const DecisionNeedsNumber& fact, const Wording& wording) {
    return wording.say("The decision needs a number in %1.", quoted(fact.column));
}

QString inWords(const UnsuitableEdit& fact, const Wording& wording) {
    return wording.say("%1 takes %2, and %3 is not one.", quoted(fact.column),
                       fact.type == ColumnType::Date ? "a date such as 2024-03-31" : "a number",
                       quoted(fact.text));
}

} // namespace claimlens
