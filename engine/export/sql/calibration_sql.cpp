#include "engine/export/sql/calibration_sql.h"

namespace claimlens {
namespace {

QString logisticInSql(SqlQuery& query, const LogisticCurve& curve, const QString& score) {
    const SqlDialect& sql = query.dialect();
    const QString softness = sql.number(curve.softness);
    const QString one = sql.number(1);
    const QString stretched =
        curve.scale == ScoreScale::AnyNumber
            ? QString("ASINH((%1 - %2) / %3)").arg(score, sql.number(curve.centre), softness)
            : QString("LN((%1 + %2) / (%3 - %1 + %2))")
                  .arg(query.define("score", sql.greatest({sql.least({score, one}), sql.number(0)})),
                       softness, one);
    const QString logOdds = query.define("log odds", sql.number(curve.intercept) + " + " +
                                                         sql.number(curve.slope) + " * " + stretched);
    const QString compressed = query.define(
        "log odds", QString("CASE WHEN ABS(%1) > %2 THEN SIGN(%1) * (%2 + LN(%3 + ABS(%1) - %2)) ELSE %1 END")
                        .arg(logOdds, sql.number(LogisticCurve::compressedBeyond), one));
    return QString("%1 / (%1 + EXP(-%2))").arg(one, compressed);
}

QString isotonicInSql(const SqlDialect& sql, const IsotonicCurve& curve, const QString& score) {
    QString cases = "CASE";
    for (std::size_t knot = 0; knot < curve.scores.size(); ++knot) {
        const std::size_t before = knot == 0 ? 0 : knot - 1;
        const double rise = curve.probabilities[knot] - curve.probabilities[before];
        cases += "\n      WHEN " + score + " < " + sql.number(curve.scores[knot]) + " THEN " +
                 sql.number(curve.probabilities[before]);
        if (const double run = curve.scores[knot] - curve.scores[before]; rise > 0 && run > 0)
            cases += QString(" + (%1 - %2) / %3 * %4")
                         .arg(score, sql.number(curve.scores[before]), sql.number(run), sql.number(rise));
    }
    return cases + "\n      WHEN " + score + " IS NOT NULL THEN " + sql.number(curve.probabilities.back()) +
           " END";
}

} // namespace

QString boundedExp(const SqlDialect& sql, const QString& power) {
    constexpr double bound = 300;
    return "EXP(" + sql.greatest({sql.least({power, sql.number(bound)}), sql.number(-bound)}) + ')';
}

QStringList sharesInSql(SqlQuery& query, const QStringList& values) {
    const QString total = query.define("total", values.join(" + "));
    QStringList shares;
    for (const QString& value : values)
        shares << query.define("share", value + " / NULLIF(" + total + ", 0)");
    return shares;
}

QStringList calibrateInSql(SqlQuery& query, const Calibration& calibration, const QStringList& scores) {
    if (calibration.isIdentity())
        return scores;
    query.beginStage("calibrated");
    const auto mapped = [&](std::size_t curve, const QString& score) {
        const Calibration::Curve& fitted = calibration.curves()[curve];
        if (fitted.logistic)
            return query.define("probability", logisticInSql(query, *fitted.logistic, score));
        return fitted.isotonic
                   ? query.define("probability", isotonicInSql(query.dialect(), *fitted.isotonic, score))
                   : score;
    };
    if (scores.size() == 2) {
        const QString positive = mapped(0, scores[1]);
        return {query.define("complement", query.number(1) + " - " + positive), positive};
    }
    QStringList each;
    for (const QString& score : scores)
        each << mapped(each.size(), score);
    QStringList shares = sharesInSql(query, each);
    for (qsizetype index = 0; index < shares.size(); ++index)
        shares[index] = query.define("probability", "COALESCE(" + shares[index] + ", " + scores[index] + ')');
    return shares;
}

} // namespace claimlens
