#include "engine/export/sql/decision_sql.h"

namespace claimlens {
namespace {

struct LossInSql {
    const SqlDialect& sql;
    const LossMatrix& losses;
    const SqlColumns& columns;

    QString at(std::size_t actual, std::size_t decided) const {
        const Loss& loss = losses.at(actual, decided);
        if (!loss.varies())
            return sql.number(loss.fixed);
        return '(' + sql.number(loss.fixed) + " + " + sql.number(loss.share) + " * " +
               columns.at(loss.column).value + ')';
    }
};

/// Regrets::favoursReview, case for case, so that a row on the threshold is decided alike.
QString isFlaggedInSql(SqlQuery& query, const DecisionRule& rule, const LossInSql& loss,
                       const QString& probability) {
    const double threshold = rule.threshold.value_or(flagEverything);
    QString reaches = std::isinf(threshold) ? (threshold > 0 ? "FALSE" : "TRUE")
                                            : probability + " >= " + query.number(threshold);
    if (!rule.weighsEachClaim)
        return reaches;
    const QString falseAlarm = query.define("false alarm", loss.at(0, 1) + " - " + loss.at(0, 0));
    const QString miss = query.define("miss", loss.at(1, 0) + " - " + loss.at(1, 1));
    return QString("%4 AND CASE\n      WHEN %2 < 0 AND %3 < 0 THEN %1 * %3 - (1 - %1) * %2 >= 0\n      WHEN "
                   "%3 <= 0 AND %2 >= 0 THEN FALSE\n      WHEN %2 <= 0 THEN %1 >= 0\n      ELSE %1 >= %2 / "
                   "(%2 + %3) END")
        .arg(probability, falseAlarm, miss, reaches);
}

} // namespace

SqlJudgement decideInSql(SqlQuery& query, const FittedPipeline& pipeline, const QStringList& probabilities,
                         const SqlColumns& columns) {
    const SqlDialect& sql = query.dialect();
    query.beginStage("decided");
    const LossInSql loss{sql, pipeline.policy.steering, columns};
    QStringList gaps;
    if (!pipeline.scoreColumn.isEmpty())
        gaps << columns.at(pipeline.scoreColumn).value + " IS NULL";
    for (const QString& name : pipeline.policy.costColumns(Rationing::Off))
        gaps << columns.at(name).value + " IS NULL";
    const QString start = gaps.isEmpty() ? "CASE" : "CASE WHEN " + gaps.join(" OR ") + " THEN ";
    QString decision = gaps.isEmpty() ? start : start + "'undecided'";

    if (pipeline.isBinary()) {
        decision += " WHEN " + isFlaggedInSql(query, pipeline.policy.usualRule, loss, probabilities[1]) +
                    " THEN " + sql.text(pipeline.decisionNames[1]) + " ELSE " +
                    sql.text(pipeline.decisionNames[0]) + " END";
        const QString probability =
            pipeline.scoreColumn.isEmpty()
                ? probabilities[1]
                : query.define("probability",
                               "CASE WHEN NOT " + gaps.front() + " THEN " + probabilities[1] + " END");
        return {probability, query.define("decision", decision)};
    }
    QStringList expected;
    for (qsizetype decided = 0; decided < probabilities.size(); ++decided) {
        QStringList terms;
        for (qsizetype actual = 0; actual < probabilities.size(); ++actual)
            terms << probabilities[actual] + " * " + loss.at(actual, decided);
        expected << query.define("expected loss", terms.join(" + "));
    }
    const QString least = query.define("least loss", sql.least(expected));
    QString probability = gaps.isEmpty() ? start : start + "NULL";
    for (qsizetype decided = 0; decided < probabilities.size(); ++decided) {
        const QString when = " WHEN " + expected[decided] + " = " + least + " THEN ";
        probability += when + probabilities[decided];
        decision += when + sql.text(pipeline.decisionNames[decided]);
    }
    return {query.define("probability", probability + " END"), query.define("decision", decision + " END")};
}

} // namespace claimlens
