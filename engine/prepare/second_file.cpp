#include "engine/prepare/second_file.h"

#include "engine/core/errors.h"
#include "engine/core/text.h"
#include "engine/table/read/read_table.h"

#include <QHash>

namespace claimlens {
namespace {

Column joined(const Column& first, const Column& second) {
    if (!first.isCategory()) {
        std::vector<double> values(first.numbers().begin(), first.numbers().end());
        values.insert(values.end(), second.numbers().begin(), second.numbers().end());
        return (first.type() == ColumnType::Date ? Column::ofDates : Column::ofNumbers)(first.name(),
                                                                                        std::move(values));
    }
    QStringList levels = first.levels();
    QHash<QString, LevelCode> codeOf;
    for (LevelCode code = 0; code < levels.size(); ++code)
        codeOf.insert(levelKey(levels[code]), code);
    std::vector<LevelCode> recoded{missingCode};
    for (const QString& level : second.levels()) {
        recoded.push_back(codeOf.value(levelKey(level), static_cast<LevelCode>(levels.size())));
        if (recoded.back() == levels.size())
            levels << level;
    }
    std::vector<LevelCode> codes(first.codes().begin(), first.codes().end());
    for (const LevelCode code : second.codes())
        codes.push_back(recoded[code - missingCode]);
    return Column::ofCodes(first.name(), std::move(codes), levels);
}

/// A column that is empty in the first file, as exports often end with, need not be in the second.
Column counterpartOf(const Column& column, const Table& second) {
    if (const std::optional<std::size_t> index = second.find(column.name()))
        return convertColumn(second.column(*index), column.type());
    for (std::size_t row = 0; row < column.size(); ++row)
        if (!column.isMissing(row))
            throw DataError(QString("The second file has no column named %1.").arg(quoted(column.name())));
    return column.select(Rows(second.rowCount(), 0));
}

} // namespace

Table withSecondFile(const Table& first, const Table& second, SecondFileUse use) {
    std::vector<Column> columns;
    for (const auto& column : first.columns())
        columns.push_back(joined(*column, counterpartOf(*column, second)));
    QString name = "file_part";
    while (first.find(name))
        name += '2';
    std::vector<LevelCode> parts(first.rowCount(), 0);
    parts.resize(first.rowCount() + second.rowCount(), 1);
    columns.push_back(Column::ofCodes(name, std::move(parts),
                                      {"train", use == SecondFileUse::Test ? "test" : "validation"}));
    return Table(std::move(columns));
}

} // namespace claimlens
