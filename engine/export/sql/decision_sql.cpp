#include "engine/export/sql/decision_sql.h"

#include "engine/pipeline/scored_layout.h"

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
               sqlColumnOf(columns, loss.column).value + ')';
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

SqlJudgement casesOfTwoClasses(SqlQuery& query, const FittedPipeline& pipeline, const LossInSql& loss,
                               const QString& probability) {
    return {" WHEN TRUE THEN " + probability,
            " WHEN " + isFlaggedInSql(query, pipeline.policy.usualRule, loss, probability) + " THEN " +
                loss.sql.text(pipeline.decisionNames[1]) + " ELSE " +
                loss.sql.text(pipeline.decisionNames[0])};
}

SqlJudgement casesOfManyClasses(SqlQuery& query, const FittedPipeline& pipeline, const LossInSql& loss,
                                const QStringList& probabilities) {
    QStringList expected;
    for (qsizetype decided = 0; decided < probabilities.size(); ++decided) {
        QStringList terms;
        for (qsizetype actual = 0; actual < probabilities.size(); ++actual)
            terms << probabilities[actual] + " * " + loss.at(actual, decided);
        expected << query.define("expected loss", terms.join(" + "));
    }
    const QString least = query.define("least loss", loss.sql.least(expected));
    SqlJudgement cases;
    for (qsizetype decided = 0; decided < probabilities.size(); ++decided) {
        const QString when = " WHEN " + expected[decided] + " = " + least + " THEN ";
        cases.probability += when + probabilities[decided];
        cases.decision += when + loss.sql.text(pipeline.decisionNames[decided]);
    }
    return cases;
}

} // namespace

SqlJudgement decideInSql(SqlQuery& query, const FittedPipeline& pipeline, const QStringList& probabilities,
                         const ShapedInSql& shaped) {
    query.beginStage("decided");
    const LossInSql loss{query.dialect(), pipeline.policy.steering, shaped.columns};
    QStringList unscoredIf = shaped.leftOutIf + shaped.undecidedIf;
    QStringList undecidedIf = shaped.undecidedIf;
    if (!pipeline.scoreColumn.isEmpty()) {
        undecidedIf << sqlColumnOf(shaped.columns, pipeline.scoreColumn).value + " IS NULL";
        unscoredIf << undecidedIf.last();
    }
    for (const QString& name : pipeline.policy.costColumns(Rationing::Off))
        undecidedIf << sqlColumnOf(shaped.columns, name).value + " IS NULL";

    const SqlJudgement cases = pipeline.isBinary()
                                   ? casesOfTwoClasses(query, pipeline, loss, probabilities[1])
                                   : casesOfManyClasses(query, pipeline, loss, probabilities);
    const auto when = [](const QStringList& conditions, const QString& result) {
        return conditions.isEmpty() ? QString() : " WHEN " + conditions.join(" OR ") + " THEN " + result;
    };
    return {query.define("probability",
                         "CASE" + when(pipeline.isBinary() ? unscoredIf : unscoredIf + undecidedIf, "NULL") +
                             cases.probability + " END"),
            query.define("decision", "CASE" + when(shaped.leftOutIf, loss.sql.text(notScoredDecision)) +
                                         when(undecidedIf, loss.sql.text(undecidedDecision)) +
                                         cases.decision + " END")};
}

} // namespace claimlens
