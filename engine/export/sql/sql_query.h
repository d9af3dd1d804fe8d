#pragma once

#include "engine/export/sql/sql_dialect.h"

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

namespace claimlens {

/// Builds one query as a chain of named parts, each of which adds values to every row of the part before. A
/// value is worked out once, where an engine left to itself would copy its formula into each use.
class SqlQuery {
public:
    /// `table` may be SCHEMA.TABLE.
    SqlQuery(SqlDialect dialect, const QString& table);

    const SqlDialect& dialect() const { return dialect_; }
    QString number(double value) const { return dialect_.number(value); }

    /// What is defined from here on comes after all that has been, in parts of this name.
    void beginStage(const QString& name);
    /// Returns a name for the value, made from `hint`. A value that nothing comes to use is left out.
    QString define(const QString& hint, const QString& expression);
    /// The expression itself if it is a name already.
    QString named(const QString& hint, const QString& expression);
    /// A value of the table's own column. `read` is given the cell.
    QString defineFromCell(const QString& column, const std::function<QString(const QString&)>& read);
    /// Joins `other`, a query whose values are the only ones that it returns, where `condition` holds.
    void leftJoin(const SqlQuery& other, const QString& condition);
    /// A query of another table, for leftJoin. Its names differ from this one's.
    SqlQuery beside(const QString& table) const;

    /// Returns the table's columns and these two.
    QString finished(const QString& probability, const QString& decision) const;

private:
    struct Value {
        QString name;
        QString expression;
        std::size_t part = 0;
    };
    struct Join {
        std::shared_ptr<const SqlQuery> other;
        QString condition;
    };
    using Needs = std::set<QString>;

    QString add(const QString& hint, const QString& expression, std::size_t part);
    /// The parts that give `wanted`, with the last one's name at the end.
    QStringList partsFor(Needs wanted, bool carriesRow) const;
    QString partName(std::size_t part) const;

    SqlDialect dialect_;
    QString table_;
    QChar prefix_ = 'v';
    std::vector<Value> values_;
    /// The part that makes each value.
    std::map<QString, std::size_t> partOf_;
    QStringList stages_{"read"};
    std::size_t stageStart_ = 0;
    std::map<std::size_t, Join> joins_;
};

} // namespace claimlens
