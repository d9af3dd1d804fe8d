#include "engine/study/study_data.h"

#include <QFileInfo>

namespace claimlens {
namespace {

/// `second` was read on its own evidence. These options make its categories read as the first file's did,
/// where a code such as 1.10 is no number and NA may be a level.
ImportOptions optionsToMatch(const Table& first, const StudyData& second) {
    ImportOptions options = second.source.options;
    for (const auto& column : first.columns()) {
        const std::optional<std::size_t> index = second.table.find(column->name());
        if (!index || !column->isCategory())
            continue;
        const Column& other = second.table.column(*index);
        // The user's own options may spell the column's name in another way.
        const auto chosen = [&]() -> ColumnOptions& {
            for (auto& [name, asked] : options.columns)
                if (second.table.find(name) == index)
                    return asked;
            return options.columns[other.name()];
        };
        if (!other.isCategory())
            chosen().type = ColumnType::Category;

        const auto markers = second.source.report.markers.find(other.name());
        if (markers == second.source.report.markers.end())
            continue;
        QStringList missing;
        bool disagrees = false;
        for (const MarkerCount& marker : markers->second) {
            const bool isLevel = column->levels().contains(marker.text, Qt::CaseInsensitive);
            disagrees |= marker.readAsMissing == isLevel;
            if (!isLevel)
                missing << marker.text;
        }
        if (disagrees && !chosen().missingMarkers)
            chosen().missingMarkers = missing;
    }
    return options;
}

} // namespace

StudyData StudyData::read(const QString& path, const ImportOptions& options, const JobControl& job) {
    ImportResult result = readTable(path, options, job);
    return {std::move(result.table), {QFileInfo(path).absoluteFilePath(), options, std::move(result.report)}};
}

StudyData StudyData::withSecondFile(const QString& path, SecondFileUse use, const JobControl& job) const {
    const Table first = withoutSecondFile().table;
    StudyData other = read(path, source.options, job);
    if (const ImportOptions matched = optionsToMatch(first, other); matched != source.options)
        other = read(path, matched, job);
    return {claimlens::withSecondFile(first, other.table, use), source, SecondFile{other.source, use}};
}

StudyData StudyData::withoutSecondFile() const {
    if (!second)
        return *this;
    auto columns = table.columns();
    const auto rows = std::ranges::count(columns.back()->codes(), 0);
    columns.pop_back();
    return {Table(std::move(columns)).select(allRows(rows)), source};
}

DecimalHabits StudyData::decimalHabits() const {
    DecimalHabits habits = DecimalHabits::ofLocale();
    // A workbook holds numbers, not the marks that its author saw.
    if (const auto mark = source.options.decimalMark ? source.options.decimalMark : source.report.decimalMark;
        mark && source.report.sheets.isEmpty())
        (*mark == DecimalMark::Comma ? habits.comma : habits.point) = true;
    return habits;
}

QString StudyData::name() const {
    return source.path.isEmpty() ? "Synthetic sample claims" : QFileInfo(source.path).fileName();
}

} // namespace claimlens
