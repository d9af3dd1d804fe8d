#include "engine/export/sql/sql_dialect.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"

#include <algorithm>
#include <cmath>

namespace claimlens {

QString SqlDialect::pick(const std::array<const char*, 4>& byEngine) const {
    return byEngine.at(static_cast<std::size_t>(engine_));
}

QString SqlDialect::name(const QString& name) const {
    // Spark puts its settings in place of ${...} before it parses, even between quotes.
    if (name.isEmpty() || name.contains(QChar::Null) || (engine_ == Engine::Spark && name.contains("${")))
        throw DataError(NotExportable{NotExportable::Kind::Name, name});
    const QString mark = engine_ == Engine::Spark ? "`" : "\"";
    return mark + QString(name).replace(mark, mark + mark) + mark;
}

QString SqlDialect::text(const QString& text) const {
    if (text.contains(QChar::Null))
        throw DataError(NotExportable{NotExportable::Kind::Name, text});
    QString escaped = text;
    if (engine_ == Engine::Spark)
        return '\'' + escaped.replace('\\', R"(\\)").replace('\'', R"(\')").replace("${", R"($\u007B)") +
               '\'';
    // PostgreSQL can be set to read a backslash as an escape, and with E it always does.
    const bool escapes = engine_ == Engine::Postgres && text.contains('\\');
    if (escapes)
        escaped.replace('\\', R"(\\)");
    return (escapes ? "E'" : "'") + escaped.replace('\'', "''") + '\'';
}

QString SqlDialect::texts(const QStringList& texts) const {
    QStringList each;
    for (const QString& one : texts)
        each << text(one);
    return each.join(", ");
}

QString SqlDialect::number(double value) const {
    const double finite =
        std::clamp(value, std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max());
    QString digits = formatExact(finite);
    // Without these, an engine takes it for an integer or a decimal.
    if (engine_ == Engine::Postgres)
        digits += "::float8";
    else if (!digits.contains('e') && (engine_ != Engine::Sqlite || !digits.contains('.')))
        digits += engine_ == Engine::Sqlite ? ".0" : "e0";
    return std::signbit(value) ? '(' + digits + ')' : digits;
}

QString SqlDialect::cellAsNumber(const QString& cell) const {
    return pick({"CASE WHEN typeof(%1) <> 'text' OR (%1 GLOB '*[0-9]*' AND %1 NOT GLOB '*[^0-9. eE+-]*') "
                 "THEN CAST(%1 AS REAL) END",
                 "NULLIF(CAST(NULLIF(TRIM(CAST(%1 AS TEXT)), '') AS float8), 'NaN')",
                 "NULLIF(TRY_CAST(%1 AS DOUBLE), CAST('NaN' AS DOUBLE))",
                 "NULLIF(TRY_CAST(%1 AS DOUBLE), CAST('NaN' AS DOUBLE))"})
        .arg(cell);
}

QString SqlDialect::cellAsText(const QString& cell) const {
    return QString("NULLIF(TRIM(CAST(%1 AS %2)), '')")
        .arg(cell, engine_ == Engine::Spark ? "STRING" : "TEXT");
}

QString SqlDialect::cellAsDays(const QString& cell) const {
    constexpr double secondsPerDay = 86'400;
    const QString seconds =
        pick({"unixepoch(%1)", "EXTRACT(EPOCH FROM CAST(NULLIF(CAST(%1 AS TEXT), '') AS TIMESTAMP))",
              "epoch(TRY_CAST(%1 AS TIMESTAMP))",
              "timestampdiff(SECOND, TIMESTAMP_NTZ'1970-01-01 00:00:00', TRY_CAST(%1 AS TIMESTAMP_NTZ))"})
            .arg(cell);
    return asDouble(seconds) + " / " + number(secondsPerDay);
}

QString SqlDialect::asDouble(const QString& value) const {
    return QString("CAST(%1 AS %2)").arg(value, pick({"REAL", "float8", "DOUBLE", "DOUBLE"}));
}

QString SqlDialect::asInteger(const QString& value) const {
    return QString("CAST(FLOOR(%1) AS INTEGER)").arg(value);
}

QString SqlDialect::noText() const {
    return engine_ == Engine::Spark ? "CAST(NULL AS STRING)" : "CAST(NULL AS TEXT)";
}

QString SqlDialect::wholeRowOfT() const {
    return pick({"t.rowid", "COALESCE(t.*)", "struct_pack(*COLUMNS(*))", "struct(t.*)"});
}

QString SqlDialect::least(const QStringList& values) const {
    return values.size() == 1 ? values.front()
                              : (engine_ == Engine::Sqlite ? "MIN(" : "LEAST(") + values.join(", ") + ')';
}

QString SqlDialect::greatest(const QStringList& values) const {
    return values.size() == 1 ? values.front()
                              : (engine_ == Engine::Sqlite ? "MAX(" : "GREATEST(") + values.join(", ") + ')';
}

QString SqlDialect::floor(const QString& value) const {
    // Spark's gives an integer.
    return engine_ == Engine::Spark ? asDouble("FLOOR(" + value + ')') : "FLOOR(" + value + ')';
}

QString SqlDialect::partOfDays(DatePart part, const QString& days) const {
    const auto index = static_cast<std::size_t>(part);
    if (engine_ == Engine::Sqlite)
        return asDouble(QString("strftime('%1', %2 * 86400, 'unixepoch')")
                            .arg(std::array{"%Y", "%m", "%d"}.at(index), asInteger(days)));
    const QString date =
        pick({"", "DATE '1970-01-01' + %1", "DATE '1970-01-01' + %1", "date_from_unix_date(%1)"})
            .arg(asInteger(days));
    return asDouble(QString("EXTRACT(%1 FROM %2)").arg(std::array{"YEAR", "MONTH", "DAY"}.at(index), date));
}

QString SqlDialect::daysSince(Qt::DayOfWeek weekday, const QString& days) const {
    // Day 0 was a Thursday.
    const QString shifted = '(' + floor(days) + " + " + number(Qt::Thursday - weekday) + ')';
    return '(' + shifted + " - 7 * " + floor(shifted + " / 7") + ')';
}

QString SqlDialect::position(const QString& text, const QString& sought) const {
    return QString("%1(%2, %3)").arg(engine_ == Engine::Postgres ? "STRPOS" : "INSTR", text, sought);
}

} // namespace claimlens
