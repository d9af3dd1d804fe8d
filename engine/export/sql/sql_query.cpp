#include "engine/export/sql/sql_query.h"

#include "engine/core/errors.h"

#include <QRegularExpression>

#include <algorithm>

namespace claimlens {
namespace {

/// Stands for the part before, until that is known. No name or text can hold it.
constexpr QChar sourceMark = QChar::Null;

/// It may find more, within a quoted text, and that only keeps a value a little longer.
QStringList valueNamesIn(const QString& expression) {
    static const QRegularExpression valueName(R"(\b[a-v]\d+_[a-z0-9_]*)");
    QStringList names;
    for (const QRegularExpressionMatch& match : valueName.globalMatch(expression))
        names << match.captured();
    return names;
}

} // namespace

SqlQuery::SqlQuery(SqlDialect dialect, const QString& table) : dialect_(dialect) {
    QStringList parts;
    for (const QString& part : table.split('.'))
        parts << dialect.name(part);
    table_ = parts.join('.');
}

SqlQuery SqlQuery::beside(const QString& table) const {
    constexpr std::size_t mostJoins = 'v' - 'a';
    if (joins_.size() == mostJoins)
        throw DataError(NotExportable{NotExportable::Kind::SummarisedJoin, table});
    SqlQuery other(dialect_, table);
    other.prefix_ = QChar(static_cast<char16_t>('a' + joins_.size()));
    return other;
}

void SqlQuery::beginStage(const QString& name) {
    stageStart_ = stages_.size();
    stages_ << name;
}

QString SqlQuery::add(const QString& hint, const QString& expression, std::size_t part) {
    static const QRegularExpression unplain("[^a-z0-9]+");
    constexpr qsizetype longestHint = 32;
    const QString name = prefix_ + QString::number(values_.size() + 1) + '_' +
                         hint.toLower().replace(unplain, "_").left(longestHint);
    while (std::cmp_less_equal(stages_.size(), part))
        stages_ << stages_.last();
    values_.push_back({name, expression, part});
    partOf_[name] = part;
    return name;
}

QString SqlQuery::define(const QString& hint, const QString& expression) {
    std::size_t part = std::max<std::size_t>(stageStart_, 1);
    for (const QString& name : valueNamesIn(expression))
        if (const auto found = partOf_.find(name); found != partOf_.end())
            part = std::max(part, found->second + 1);
    return add(hint, expression, part);
}

QString SqlQuery::named(const QString& hint, const QString& expression) {
    return partOf_.contains(expression) ? expression : define(hint, expression);
}

QString SqlQuery::defineFromCell(const QString& column, const std::function<QString(const QString&)>& read) {
    return add(column, read("t." + dialect_.name(column)), 0);
}

void SqlQuery::leftJoin(const SqlQuery& other, const QString& condition) {
    beginStage("joined");
    joins_[stageStart_] = {std::make_shared<const SqlQuery>(other), condition};
    for (const Value& value : other.values_)
        partOf_[value.name] = stageStart_;
    beginStage("steps");
}

QString SqlQuery::partName(std::size_t part) const {
    return QString("%1%2_%3").arg(prefix_ == 'v' ? "part" : "join_" + QString(prefix_), QString::number(part),
                                  stages_[static_cast<qsizetype>(part)]);
}

QStringList SqlQuery::partsFor(Needs wanted, bool carriesRow) const {
    using Engine = SqlDialect::Engine;
    const Engine engine = dialect_.engine();
    const auto need = [&](const QString& expression) {
        for (const QString& name : valueNamesIn(expression))
            if (partOf_.contains(name))
                wanted.insert(name);
    };
    // From the last part back, so that each carries only what later ones need.
    QStringList parts;
    QString last;
    qsizetype readsFrom = 0;
    for (std::size_t part = stages_.size(); part-- > 0;) {
        QStringList columns;
        if (carriesRow)
            columns << (part > 0 ? "own_row" : dialect_.wholeRowOfT() + " AS own_row");
        std::vector<const Value*> made;
        for (const Value& value : values_)
            if (value.part == part && wanted.erase(value.name) > 0)
                made.push_back(&value);
        const auto join = joins_.find(part);
        if (made.empty() && part > 0 && join == joins_.end())
            continue;
        if (!wanted.empty())
            columns << QStringList(wanted.begin(), wanted.end()).join(", ");
        for (const Value* value : made) {
            columns << value->expression + " AS " + value->name;
            if (part > 0)
                need(value->expression);
        }

        QStringList before;
        QString from = part == 0 ? table_ + " AS t" : QString(sourceMark);
        if (join != joins_.end()) {
            need(join->second.condition);
            Needs theirs;
            for (const Value& value : join->second.other->values_)
                if (wanted.erase(value.name) > 0)
                    theirs.insert(value.name);
            before = join->second.other->partsFor(theirs, false);
            from += " LEFT JOIN " + before.takeLast() + " ON " + join->second.condition;
        }
        if (last.isEmpty())
            last = partName(part);
        else
            parts[readsFrom].replace(sourceMark, partName(part));
        readsFrom = before.size();
        const QString keyword =
            engine == Engine::Sqlite || engine == Engine::Postgres ? " AS MATERIALIZED (" : " AS (";
        parts = before +
                QStringList(partName(part) + keyword + "\n  SELECT\n    " + columns.join(",\n    ") +
                            "\n  FROM " + from + "\n)") +
                parts;
    }
    return parts << last;
}

QString SqlQuery::finished(const QString& probability, const QString& decision) const {
    using Engine = SqlDialect::Engine;
    QStringList parts = partsFor({probability, decision}, true);
    const QString last = parts.takeLast();
    // SQLite cannot carry a whole row as one value, so it finds the row again.
    const bool rejoins = dialect_.engine() == Engine::Sqlite;
    const QString ownColumns = rejoins                                 ? "t.*"
                               : dialect_.engine() == Engine::Postgres ? "(own_row).*"
                                                                       : "own_row.*";
    return "WITH " + parts.join(",\n") + "\nSELECT " + ownColumns + ", d." + probability +
           " AS probability, d." + decision + " AS decision\nFROM " + last + " AS d" +
           (rejoins ? " JOIN " + table_ + " AS t ON t.rowid = d.own_row" : QString()) + '\n';
}

} // namespace claimlens
