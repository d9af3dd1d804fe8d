#include "engine/export/sql/points_sql.h"

namespace claimlens {
namespace {

/// `values` has one for each band.
QString caseOfBands(const SqlDialect& sql, const FeatureBands& bands, const SqlFeature& feature,
                    const QStringList& values) {
    if (values.size() == 1)
        return values.front();
    QString text = "CASE";
    for (qsizetype band = 0; band + 1 < values.size(); ++band) {
        QStringList levels;
        for (qsizetype level = 0; level < feature.levels.size(); ++level)
            if (bands.ofLevel[level] == band)
                levels << sql.text(feature.levels[level]);
        const QString test = feature.levels.isEmpty() ? " <= " + sql.number(bands.cuts[band])
                                                      : " IN (" + levels.join(", ") + ')';
        text += " WHEN " + feature.value + test + " THEN " + values[band];
    }
    return text + " ELSE " + values.back() + " END";
}

} // namespace

QStringList pointsInSql(const SqlDialect& sql, const PointsTable& table,
                        const std::vector<SqlFeature>& features, std::size_t output) {
    QStringList parts{sql.number(table.start[output])};
    for (const PointsTerm& term : table.terms) {
        QStringList values;
        for (std::size_t line = 0; line < term.lineCount(); ++line)
            values << sql.number(table.pointsOf(term, line)[output]);
        for (std::size_t place = term.sides.size(); place-- > 0;) {
            const auto& side = term.sides[place];
            const auto bands = static_cast<qsizetype>(side.count());
            QStringList cases;
            for (qsizetype first = 0; first < values.size(); first += bands)
                cases << caseOfBands(sql, side, features[side.feature], values.mid(first, bands));
            values = cases;
        }
        parts << values.front();
    }
    return parts;
}

} // namespace claimlens
