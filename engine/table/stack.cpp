#include "engine/table/stack.h"

#include "engine/core/parallel.h"

#include <QHash>

namespace claimlens {
namespace {

Column stackColumn(std::span<const Table> tables, std::size_t index) {
    std::vector<double> numbers;
    std::vector<LevelCode> codes;
    QStringList levels;
    QHash<QString, LevelCode> codeOfLevel;
    for (const Table& table : tables) {
        const Column& column = table.column(index);
        numbers.insert(numbers.end(), column.numbers().begin(), column.numbers().end());
        std::vector<LevelCode> recoded;
        for (const QString& level : column.levels()) {
            const LevelCode code = codeOfLevel.value(level, static_cast<LevelCode>(levels.size()));
            if (code == levels.size()) {
                codeOfLevel.insert(level, code);
                levels << level;
            }
            recoded.push_back(code);
        }
        for (const LevelCode code : column.codes())
            codes.push_back(code == missingCode ? missingCode : recoded[code]);
    }
    const Column& top = tables.front().column(index);
    if (top.isCategory())
        return Column::ofCodes(top.name(), std::move(codes), std::move(levels));
    return (top.type() == ColumnType::Date ? Column::ofDates : Column::ofNumbers)(top.name(),
                                                                                  std::move(numbers));
}

} // namespace

Table stackTables(std::span<const Table> tables) {
    auto columns = tables.front().columns();
    parallelFor(columns.size(), [&](std::size_t index) {
        columns[index] = std::make_shared<const Column>(stackColumn(tables, index));
    });
    return Table(std::move(columns));
}

} // namespace claimlens
