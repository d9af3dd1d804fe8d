#include "engine/pipeline/fitted_pipeline.h"

#include <algorithm>

namespace claimlens {
namespace {

QStringList columnsBehind(const PredictorSource& source) {
    if (source.kind == PredictorSource::Kind::DaysBetween)
        return {source.column, source.secondColumn};
    return {source.column};
}

/// Puts 0 in the gaps of a column so that the other claims can be worked out, and returns the rows of the
/// gaps.
Rows setGapsAside(Table& claims, const QString& name) {
    const std::size_t index = claims.indexOf(name);
    const Column& column = claims.column(index);
    Rows gaps = rowsWhere(column.size(), [&](RowIndex row) { return column.isMissing(row); });
    if (gaps.empty())
        return gaps;
    std::vector<double> values(column.numbers().begin(), column.numbers().end());
    for (const RowIndex row : gaps)
        values[row] = 0;
    claims = claims.withColumn(index, Column::ofNumbers(name, std::move(values)));
    return gaps;
}

} // namespace

QStringList DecisionPolicy::costColumns(Rationing rationing) const {
    QStringList names;
    for (const Loss& loss : steering.cells())
        if (loss.varies() && rule(rationing).weighsEachClaim)
            names << loss.column;
    names.removeDuplicates();
    return names;
}

QStringList FittedPipeline::columnsRead(Rationing rationing) const {
    QStringList names = policy.costColumns(rationing);
    if (!scoreColumn.isEmpty())
        names << scoreColumn;
    for (const PredictorSource& source : predictors)
        names += columnsBehind(source);
    names.removeDuplicates();
    return names;
}

ExpectedFile FittedPipeline::inputFor(Rationing rationing, const QStringList& alsoRead) const {
    using Need = ExpectedColumn::Need;
    std::map<QString, Need> needs;
    for (const QString& name : columnsRead(rationing))
        needs[name] = Need::Nothing;
    for (std::size_t index = 0; index < predictors.size(); ++index) {
        const PreparedPredictor& fitted = preparation.predictors()[index];
        if (fitted.feature >= 0 || fitted.indicatorFeature >= 0)
            for (const QString& name : columnsBehind(predictors[index]))
                needs[name] = Need::Likeness;
    }
    for (const QString& name : policy.costColumns(rationing))
        needs[name] = Need::EveryValue;
    if (!scoreColumn.isEmpty())
        needs[scoreColumn] = trustsScoreColumn() ? Need::Probabilities : Need::EveryValue;
    for (const QString& name : steps.made)
        needs.erase(name);
    for (const QString& name : steps.read)
        needs[name] = std::max(needs[name], steps.readAsKeys.contains(name) ? Need::Nothing : Need::Likeness);
    for (const QString& name : alsoRead)
        needs.try_emplace(name, Need::Nothing);

    ExpectedFile needed = input;
    std::erase_if(needed.columns, [&](const ExpectedColumn& column) { return !needs.contains(column.name); });
    for (ExpectedColumn& column : needed.columns)
        column.need = needs.at(column.name);
    return needed;
}

JudgedClaims FittedPipeline::judge(const Table& claims, Rationing rationing, const JobControl& job) const {
    JudgedClaims judged;
    Table filled = claims;
    Rows unscored;
    if (scoreColumn.isEmpty()) {
        judged.scores = scorer.probabilities(preparation.apply(predictorTable(claims, predictors), job), job);
    } else {
        unscored = setGapsAside(filled, scoreColumn);
        judged.scores = scorer.ofColumn(filled.column(scoreColumn).numbers());
    }
    Rows undecided = unscored;
    for (const QString& name : policy.costColumns(rationing))
        std::ranges::copy(setGapsAside(filled, name), std::back_inserter(undecided));

    const DecisionRule& rule = policy.rule(rationing);
    const Rows rows = allRows(claims.rowCount());
    const ClaimLosses losses(rule.weighsEachClaim || !isBinary() ? policy.steering : LossMatrix(), filled,
                             rows);
    judged.decided = decide(judged.scores, losses, rule).decided;
    for (const RowIndex row : rows) {
        const std::span<const double> scores = judged.scores.row(row);
        judged.worth.push_back(rule.weighsEachClaim ? expectedSaving(scores, losses, row) : scores[1]);
    }
    for (const RowIndex row : undecided)
        judged.decided[row] = JudgedClaims::undecided;
    for (const RowIndex row : unscored)
        std::ranges::fill(judged.scores.row(row), missingNumber);
    return judged;
}

} // namespace claimlens
