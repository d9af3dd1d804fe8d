#include "engine/project/saved_parts.h"

#include <algorithm>

namespace claimlens::saved {
namespace {

template <class Value>
std::vector<Value> copyOf(std::span<const Value> values) {
    return {values.begin(), values.end()};
}

void checkSource(const SourceFile& source) {
    for (const auto& mark : {source.options.decimalMark, source.report.decimalMark})
        requireUpTo(mark.value_or(DecimalMark::Point), DecimalMark::Comma);
    for (const auto& order : {source.options.dateOrder, source.report.dateOrder})
        requireUpTo(order.value_or(DateOrder::DayFirst), DateOrder::MonthFirst);
    for (const auto& [name, column] : source.options.columns)
        requireUpTo(column.type.value_or(ColumnType::Number), ColumnType::Date);
}

/// The last column says which file a row is from, and the first file's rows come first.
void checkSecondFile(const SecondFile& second, const Table& table) {
    checkSource(second.source);
    requireUpTo(second.use, SecondFileUse::Test);
    const Column& parts = *table.columns().back();
    ArchiveReader::require(table.columnCount() > 1 && parts.isCategory() &&
                           std::ranges::is_sorted(parts.codes()) && parts.codes().front() == 0);
}

} // namespace

void saveColumn(ArchiveWriter& archive, const Column& column) {
    archive(column.name(), column.type());
    if (column.isCategory())
        archive(column.levels(), copyOf(column.codes()));
    else
        archive(copyOf(column.numbers()));
}

Column loadColumn(ArchiveReader& archive) {
    const auto name = archive.take<QString>();
    const auto type = archive.take<ColumnType>();
    requireUpTo(type, ColumnType::Date);
    if (type == ColumnType::Category) {
        const auto levels = archive.take<QStringList>();
        auto codes = archive.take<std::vector<LevelCode>>();
        ArchiveReader::require(std::ranges::all_of(
            codes, [&](LevelCode code) { return code >= missingCode && code < levels.size(); }));
        return Column::ofCodes(name, std::move(codes), levels);
    }
    constexpr double furthestDay = 1e9;
    const double limit = type == ColumnType::Date ? furthestDay : std::numeric_limits<double>::max();
    auto values = archive.take<std::vector<double>>();
    ArchiveReader::require(
        std::ranges::none_of(values, [&](double value) { return std::abs(value) > limit; }));
    return (type == ColumnType::Date ? Column::ofDates : Column::ofNumbers)(name, std::move(values));
}

void saveData(ArchiveWriter& archive, const StudyData& data, const JobControl& job) {
    const std::size_t count = data.table.columnCount();
    archive(data.source, data.second, static_cast<std::uint32_t>(count));
    for (std::size_t index = 0; index < count; ++index) {
        job.advanceTo(static_cast<double>(index) / static_cast<double>(count));
        saveColumn(archive, data.table.column(index));
    }
}

StudyData loadData(ArchiveReader& archive, const JobControl& job) {
    StudyData data;
    archive(data.source, data.second);
    const auto count = archive.take<std::uint32_t>();
    std::vector<Column> columns;
    while (columns.size() < count) {
        job.advanceTo(static_cast<double>(columns.size()) / count);
        columns.push_back(loadColumn(archive));
        ArchiveReader::require(columns.back().size() == columns.front().size());
    }
    data.table = Table(std::move(columns));
    ArchiveReader::require(data.table.rowCount() > 0 && data.table.names().removeDuplicates() == 0);
    checkSource(data.source);
    if (data.second)
        checkSecondFile(*data.second, data.table);
    return data;
}

} // namespace claimlens::saved
