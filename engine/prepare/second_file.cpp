#include "engine/prepare/second_file.h"

#include "engine/table/stack.h"

namespace claimlens {
namespace {

constexpr auto partColumnName = "file_part";
constexpr auto firstPartName = "train";

} // namespace

Table withSecondFile(const Table& first, std::span<const Table> second, SecondFileUse use) {
    const QStringList secondNames = second.front().names();
    std::vector<Table> tables{first};
    for (const Table& part : second) {
        auto columns = first.columns();
        for (auto& column : columns) {
            const qsizetype place = secondNames.indexOf(column->name());
            column = place >= 0 ? part.columns()[place]
                                : std::make_shared<const Column>(column->select(Rows(part.rowCount(), 0)));
        }
        tables.emplace_back(std::move(columns));
    }
    auto columns = stackTables(tables).columns();
    QString name = partColumnName;
    while (first.find(name))
        name += '2';
    std::vector<LevelCode> parts(first.rowCount(), 0);
    parts.resize(columns.front()->size(), 1);
    columns.push_back(std::make_shared<const Column>(Column::ofCodes(
        name, std::move(parts), {firstPartName, use == SecondFileUse::Test ? "test" : "validation"})));
    return Table(std::move(columns));
}

bool isPartColumn(const Column& column) {
    return column.name().startsWith(partColumnName) && column.levels().value(0) == firstPartName;
}

} // namespace claimlens
