#include "engine/table/table.h"

#include "engine/core/errors.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"

namespace claimlens {
QString nameKey(const QString& name) {
    return levelKey(name).remove(' ').remove('_').remove('-');
}

std::optional<std::size_t> findName(const QStringList& names, const QString& name) {
    if (const qsizetype exact = names.indexOf(name); exact >= 0)
        return exact;
    const QString key = nameKey(name);
    std::optional<std::size_t> found;
    for (qsizetype index = 0; index < names.size(); ++index) {
        if (nameKey(names[index]) != key)
            continue;
        if (found)
            return std::nullopt;
        found = index;
    }
    return found;
}

std::size_t requireName(const QStringList& names, const QString& name) {
    if (const auto index = findName(names, name))
        return *index;
    throw DataError(NoSuchColumn{name, names});
}

Table::Table(std::vector<Column> columns) {
    for (Column& each : columns)
        columns_.push_back(std::make_shared<const Column>(std::move(each)));
}

QStringList Table::names() const {
    QStringList all;
    for (const auto& each : columns_)
        all << each->name();
    return all;
}

std::optional<std::size_t> Table::find(const QString& name) const {
    return findName(names(), name);
}

std::size_t Table::indexOf(const QString& name) const {
    return requireName(names(), name);
}

Table Table::select(std::span<const RowIndex> rows) const {
    auto selected = columns_;
    parallelFor(selected.size(), [&](std::size_t index) {
        selected[index] = std::make_shared<const Column>(column(index).select(rows));
    });
    return Table(std::move(selected));
}

Table Table::withColumn(std::size_t index, Column replacement) const {
    auto changed = columns_;
    changed[index] = std::make_shared<const Column>(std::move(replacement));
    return Table(std::move(changed));
}

} // namespace claimlens
