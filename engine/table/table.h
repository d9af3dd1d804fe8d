#pragma once

#include "engine/table/column.h"

#include <memory>
#include <optional>

namespace claimlens {

struct Wording;

/// Columns of equal length and distinct names. Copies share their columns, so a Table is cheap to pass on.
class Table {
public:
    Table() = default;
    explicit Table(std::vector<Column> columns);
    explicit Table(std::vector<std::shared_ptr<const Column>> columns) : columns_(std::move(columns)) {}

    std::size_t rowCount() const { return columns_.empty() ? 0 : columns_.front()->size(); }
    std::size_t columnCount() const { return columns_.size(); }
    const Column& column(std::size_t index) const { return *columns_[index]; }
    const std::vector<std::shared_ptr<const Column>>& columns() const { return columns_; }
    QStringList names() const;

    /// The column of this name or, failing that, the only one that differs just in case, spaces or
    /// underscores.
    std::optional<std::size_t> find(const QString& name) const;
    /// As `find`, but throws a DataError that names the missing column.
    std::size_t indexOf(const QString& name) const;
    const Column& column(const QString& name) const { return column(indexOf(name)); }

    Table select(std::span<const RowIndex> rows) const;
    Table withColumn(std::size_t index, Column replacement) const;

private:
    std::vector<std::shared_ptr<const Column>> columns_;
};

struct NoSuchColumn {
    QString name;
    QStringList columns;
};
QString inWords(const NoSuchColumn& fault, const Wording& wording);

/// Equal for names that differ only in case, spaces, underscores or hyphens.
QString nameKey(const QString& name);

/// The index of `name` among `names`, matched as Table::find does.
std::optional<std::size_t> findName(const QStringList& names, const QString& name);
/// The same among a table's columns. Throws DataError, which lists them, if there is none.
std::size_t requireName(const QStringList& names, const QString& name);

} // namespace claimlens
