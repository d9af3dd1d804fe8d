#include "engine/project/saved_parts.h"

#include <algorithm>

#include <QRegularExpression>

namespace claimlens::saved {
namespace {

/// The last column says which file a row is from, and the first file's rows come first.
/// Version 0.1.0 kept a column's unit only in the words of a note.
void recoverUnits(ImportReport& report) {
    static const QRegularExpression unitNote(
        R"re(, (?:the unit "(.+)" was left off the numbers|percentages were read as fractions, .*)\.$)re");
    for (const ImportNote& note : report.findings)
        if (const QRegularExpressionMatch match = unitNote.match(note.readyWords); match.hasMatch())
            report.conventions[note.column].unit = match.hasCaptured(1) ? match.captured(1) : "%";
}

void checkSecondFile(const Table& table) {
    const Column& parts = *table.columns().back();
    ArchiveReader::require(table.columnCount() > 1 && parts.isCategory() &&
                           std::ranges::is_sorted(parts.codes()) && parts.codes().front() == 0);
}

} // namespace

void saveColumn(ArchiveWriter& archive, const Column& column) {
    archive("name", column.name());
    archive("type", column.type());
    if (column.isCategory()) {
        archive("levels", column.levels());
        archive("codes", column.codes());
    } else {
        archive("numbers", column.numbers());
    }
}

Column loadColumn(const ArchiveReader& archive) {
    const auto name = archive.take<QString>("name");
    const auto type = archive.take<ColumnType>("type");
    if (type == ColumnType::Category) {
        const auto levels = archive.take<QStringList>("levels");
        auto codes = archive.take<std::vector<LevelCode>>("codes");
        ArchiveReader::require(std::ranges::all_of(
            codes, [&](LevelCode code) { return code >= missingCode && code < levels.size(); }));
        return Column::ofCodes(name, std::move(codes), levels);
    }
    constexpr double furthestDay = 1e9;
    const double limit = type == ColumnType::Date ? furthestDay : std::numeric_limits<double>::max();
    auto values = archive.take<std::vector<double>>("numbers");
    ArchiveReader::require(
        std::ranges::none_of(values, [&](double value) { return std::abs(value) > limit; }));
    return (type == ColumnType::Date ? Column::ofDates : Column::ofNumbers)(name, std::move(values));
}

void saveData(ArchiveWriter& archive, const StudyData& data, const JobControl& job) {
    const std::size_t count = data.table.columnCount();
    archive("source", data.source);
    archive("second", data.second);
    archive.records("columns", count, [&](std::size_t index) {
        job.advanceTo(static_cast<double>(index) / static_cast<double>(count));
        saveColumn(archive, data.table.column(index));
    });
}

StudyData loadData(const ArchiveReader& archive, const JobControl& job) {
    StudyData data;
    archive("source", data.source);
    recoverUnits(data.source.report);
    archive("second", data.second);
    const std::vector<ArchiveReader> records = archive.records("columns");
    std::vector<Column> columns;
    for (const ArchiveReader& record : records) {
        job.advanceTo(static_cast<double>(columns.size()) / static_cast<double>(records.size()));
        columns.push_back(loadColumn(record));
        ArchiveReader::require(columns.back().size() == columns.front().size());
    }
    data.table = Table(std::move(columns));
    ArchiveReader::require(data.table.rowCount() > 0 && data.table.names().removeDuplicates() == 0);
    if (data.second)
        checkSecondFile(data.table);
    return data;
}

} // namespace claimlens::saved
