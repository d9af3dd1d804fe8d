#include "engine/export/sql/column_sql.h"

#include "engine/core/text.h"
#include "engine/pipeline/matching/level_matcher.h"
#include "engine/prepare/yes_no.h"
#include "engine/table/read/cells/cell_text.h"

#include <QDate>

#include <algorithm>

namespace claimlens {
namespace {

QString readValue(SqlQuery& query, const ExpectedColumn& column, const QStringList& missingCodes) {
    const SqlDialect& sql = query.dialect();
    QString value = query.defineFromCell(column.name, [&](const QString& cell) {
        if (column.isFlag())
            return "CASE WHEN LOWER(" + sql.cellAsText(cell) + ") IN (" + sql.texts(spellingsOf(true)) +
                   ") THEN " + sql.number(1) + " WHEN LOWER(" + sql.cellAsText(cell) + ") IN (" +
                   sql.texts(spellingsOf(false)) + ") THEN " + sql.number(0) + " ELSE " +
                   sql.cellAsNumber(cell) + " END";
        return column.type == ColumnType::Date ? sql.cellAsDays(cell) : sql.cellAsNumber(cell);
    });
    QStringList codes;
    for (const QString& code : missingCodes) {
        bool isNumber = false;
        const double number = code.toDouble(&isNumber);
        if (column.type == ColumnType::Date && QDate::fromString(code, Qt::ISODate).isValid())
            codes << sql.cellAsDays(sql.text(code));
        else if (column.type == ColumnType::Number && isNumber && std::isfinite(number))
            codes << sql.number(number);
    }
    return codes.isEmpty() ? value
                           : query.define(column.name, "CASE WHEN " + value + " NOT IN (" + codes.join(", ") +
                                                           ") THEN " + value + " END");
}

/// The ways in which a warehouse may write a level besides its own: yes and no in other words, and a code as
/// a number.
QStringList otherSpellingsOf(const QStringList& levels) {
    QStringList spellings = spellingsOf(true) + spellingsOf(false);
    for (const QString& level : levels) {
        bool isNumber = false;
        if (const double number = level.toDouble(&isNumber); isNumber && std::isfinite(number))
            spellings << formatExact(number) << formatExact(number) + ".0";
    }
    spellings.removeDuplicates();
    return spellings;
}

QString readText(SqlQuery& query, const ExpectedColumn& column, const ColumnConventions& conventions,
                 const std::optional<QStringList>& chosenMarkers) {
    const SqlDialect& sql = query.dialect();
    const QString text =
        query.defineFromCell(column.name, [&](const QString& cell) { return sql.cellAsText(cell); });
    const LevelMatcher matcher(column.levels, conventions);
    QStringList markers = chosenMarkers.value_or(reading::usualMarkers());
    for (QString& marker : markers)
        marker = marker.toLower();
    markers.removeIf([&](const QString& marker) { return matcher.find(marker).has_value(); });

    std::map<LevelCode, QStringList> spellings;
    for (const QString& spelling : otherSpellingsOf(column.levels))
        if (const auto level = matcher.find(spelling); level && levelKey(column.levels[*level]) != spelling)
            spellings[*level] << spelling;
    QString cases =
        markers.isEmpty() ? QString() : " WHEN LOWER(" + text + ") IN (" + sql.texts(markers) + ") THEN NULL";
    for (const auto& [level, others] : spellings)
        cases +=
            " WHEN LOWER(" + text + ") IN (" + sql.texts(others) + ") THEN " + sql.text(column.levels[level]);
    return cases.isEmpty() ? text : query.define(column.name, "CASE" + cases + " ELSE " + text + " END");
}

SqlFeature prepareLevels(SqlQuery& query, const PreparedPredictor& fitted, const Feature& feature,
                         const QString& text) {
    const SqlDialect& sql = query.dialect();
    QStringList levels;
    // A column can have a level of its own that is called as the pooled one is.
    for (const QString& level : feature.levels)
        levels << (levels.contains(level) ? level + " #" + QString::number(levels.size()) : level);
    std::vector<QStringList> keys(levels.size());
    QStringList spellings = feature.levels;
    for (const auto& [key, level] : fitted.levelOf) {
        keys[level] << key;
        spellings << key;
    }
    const QString key = fitted.keepsSpellings ? text : keyOfText(query, fitted.name, text, spellings);
    QString cases = "CASE WHEN " + key + " IS NULL THEN " + sql.text(levels[fitted.missingLevel]);
    for (qsizetype level = 0; level < levels.size(); ++level)
        if (level != fitted.unseenLevel && !keys[level].isEmpty())
            cases += "\n      WHEN " + key + " IN (" + sql.texts(keys[level]) + ") THEN " +
                     sql.text(levels[level]);
    return {
        query.define(fitted.name, cases + "\n      ELSE " + sql.text(levels[fitted.unseenLevel]) + " END"),
        levels};
}

} // namespace

const SqlColumn& sqlColumnOf(const SqlColumns& columns, const QString& name) {
    const auto found = columns.find(name);
    if (found != columns.end())
        return found->second;
    QStringList names;
    for (const auto& [each, column] : columns)
        names << each;
    throw DataError(NoSuchColumn{name, names});
}

SqlColumns readColumns(SqlQuery& query, const ExpectedFile& expected) {
    SqlColumns columns;
    for (const ExpectedColumn& column : expected.columns) {
        const auto options = expected.options.columns.find(column.name);
        const auto markers =
            options == expected.options.columns.end() ? std::nullopt : options->second.missingMarkers;
        const ColumnConventions conventions = expected.conventionsOf(column.name);
        const bool isText = column.type == ColumnType::Category;
        columns[column.name] = {
            isText ? readText(query, column, conventions, markers)
                   : readValue(query, column, conventions.missingCodes + markers.value_or(QStringList())),
            column.type};
    }
    return columns;
}

QString keyOfText(SqlQuery& query, const QString& hint, const QString& text, const QStringList& levels,
                  KeySpaces spaces) {
    // SQLite's LOWER knows only A to Z, so each other letter of the levels is folded by name.
    std::map<QString, QString> folded;
    for (const QString& level : levels)
        for (const char32_t letter : (level + level.toUpper() + level.toLower()).toUcs4())
            if (const QString one = QString::fromUcs4(&letter, 1); letter > u'~' && levelKey(one) != one)
                folded[one] = one.trimmed().isEmpty() ? " " : levelKey(one);
    const bool hasSpaces =
        spaces == KeySpaces::Merged &&
        std::ranges::any_of(levels, [](const QString& level) { return level.contains(' '); });

    constexpr std::size_t deepestNesting = 8;
    QString key = text;
    std::size_t depth = 0;
    for (const auto& [letter, plain] : folded) {
        key = "REPLACE(" + key + ", " + query.dialect().texts({letter, plain}) + ')';
        if (++depth % deepestNesting == 0)
            key = query.define(hint, key);
    }
    return query.define(hint + " key",
                        "LOWER(" + (hasSpaces ? "REPLACE(REPLACE(" + key + ", '  ', ' '), '  ', ' ')" : key) +
                            ')');
}

std::vector<SqlFeature> prepareFeatures(SqlQuery& query, const Preparation& preparation,
                                        const QStringList& predictors) {
    const SqlDialect& sql = query.dialect();
    std::vector<SqlFeature> features(preparation.schema().size());
    for (qsizetype index = 0; index < predictors.size(); ++index) {
        const PreparedPredictor& fitted = preparation.predictors()[index];
        const QString& value = predictors[index];
        if (fitted.feature >= 0 && fitted.isCategory)
            features[fitted.feature] =
                prepareLevels(query, fitted, preparation.schema()[fitted.feature], value);
        else if (fitted.feature >= 0)
            features[fitted.feature] = {
                query.define(fitted.name, "COALESCE(" + value + ", " + sql.number(fitted.fill) + ')')};
        if (fitted.indicatorFeature >= 0) {
            const QStringList levels = fitted.missingLevel == 0 ? QStringList{"missing", "present"}
                                                                : QStringList{"present", "missing"};
            features[fitted.indicatorFeature] = {
                query.define(fitted.name + " gap",
                             "CASE WHEN " + value + " IS NULL THEN 'missing' ELSE 'present' END"),
                levels};
        }
    }
    return features;
}

} // namespace claimlens
