#include "engine/pipeline/claim_judge.h"

#include "engine/core/text.h"
#include "engine/present/verdict.h"
#include "engine/study/training.h"

namespace claimlens {

ClaimJudge::ClaimJudge(const Comparison& comparison, std::size_t model)
    : plan_(comparison.results().plan), model_(comparison.standings()[model].model) {
    const Standing& standing = comparison.standings()[model];
    if (!standing.rule)
        throw DataError(QString("%1 has no threshold to decide by. %2")
                            .arg(model_->title, whyUndecided(standing, comparison.wording())));
    rule_ = *standing.rule;
    rule_.capacity.reset();
    // Under a plain threshold the costs play no part, so their columns need not be there.
    steering_ = rule_.weighsEachClaim ? comparison.losses().steering : comparison.losses().typical;
}

QStringList ClaimJudge::gaplessColumns() const {
    QStringList names;
    if (model_->isScoreColumn())
        names << model_->title;
    for (const Loss& loss : steering_.cells())
        if (loss.varies())
            names << plan_->table.column(loss.column).name();
    return names;
}

std::vector<RequiredColumn> ClaimJudge::requiredColumns() const {
    QStringList names = gaplessColumns();
    if (!model_->isScoreColumn()) {
        for (const PredictorSource& source : plan_->predictors) {
            names << source.column;
            if (source.kind == PredictorSource::Kind::DaysBetween)
                names << source.secondColumn;
        }
    }
    names.removeDuplicates();
    std::vector<RequiredColumn> required;
    for (const QString& name : names) {
        const Column& column = plan_->table.column(name);
        required.push_back({column.name(), column.type(), column.levels()});
    }
    return required;
}

JudgedClaims ClaimJudge::judge(const RowBatch& batch, const JobControl& job) const {
    const Rows rows = allRows(batch.lines.size());
    for (const QString& name : gaplessColumns()) {
        const Column& column = batch.table.column(name);
        for (const RowIndex row : rows)
            if (column.isMissing(row))
                throw DataError(
                    QString("Line %1 has no number for %2, and the claim cannot be decided without one.")
                        .arg(QString::number(batch.lines[row]), quoted(name)));
    }
    JudgedClaims claims{scoreRows(*plan_, *model_, batch.table, rows, job), {}, {}};
    const ClaimLosses steering(steering_, batch.table, rows);
    claims.decided = decide(claims.scores, steering, rule_).decided;
    for (const RowIndex row : rows)
        claims.worth.push_back(rule_.weighsEachClaim ? expectedSaving(claims.scores.row(row), steering, row)
                                                     : claims.scores.row(row)[1]);
    return claims;
}

} // namespace claimlens
