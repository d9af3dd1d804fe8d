#include "engine/study/study_data.h"

#include "engine/pipeline/matching/matched_reader.h"
#include "engine/table/stack.h"

#include <QFileInfo>

namespace claimlens {
namespace {

/// A column that is empty in the first file, as exports often end with, need not be in the second.
void dropAbsentEmptyColumns(ExpectedFile& expected, const QString& path, const ImportOptions& options,
                            const JobControl& job) {
    const auto isEmpty = [](const ExpectedColumn& column) { return column.gapCount == column.rowCount; };
    if (std::ranges::none_of(expected.columns, isEmpty))
        return;
    const QStringList names = BatchReader(path, options, {}, job.withoutProgress()).names();
    std::erase_if(expected.columns, [&](const ExpectedColumn& column) {
        return isEmpty(column) && !findName(names, column.name);
    });
}

struct SecondFileRows {
    std::vector<Table> parts;
    FileMatch match;
};

SecondFileRows readLike(const Table& first, const SourceFile& source, const QString& path,
                        const ImportOptions& options, const JobControl& job) {
    constexpr double openedAt = 0.4;
    ExpectedFile expected =
        ExpectedFile::of(first, source.options, source.report, first.names(), allRows(first.rowCount()), job);
    SecondFileRows rows;
    dropAbsentEmptyColumns(expected, path, options, job);
    MatchedReader reader(path, std::move(expected), options, job.part(0, openedAt));
    const auto keep = [&](const RowBatch& /*batch*/, const Table& part) { rows.parts.push_back(part); };
    rows.match = reader.read(keep, job.part(openedAt, 1));
    return rows;
}

/// Roles are not yet known, and new policies or blank later columns are honest. So only a change that would
/// put two kinds of value into one column is refused.
void refuseMixedColumns(ColumnChanges changes) {
    std::erase_if(changes, [](const ColumnChange& change) {
        return !change.is<OtherUnit>() && !change.is<UnreadableCells>();
    });
    if (!changes.empty())
        throw DataError(RefusedChanges{std::move(changes)});
}

} // namespace

StudyData StudyData::read(const QString& path, const ImportOptions& options, const JobControl& job) {
    ImportResult result = readTable(path, options, job);
    return {std::move(result.table), {QFileInfo(path).absoluteFilePath(), options, std::move(result.report)}};
}

StudyData StudyData::withSecondFile(const QString& path, SecondFileUse use, const JobControl& job,
                                    OnChanges onChanges) const {
    const Table first = withoutSecondFile().table;
    SecondFileRows rows;
    try {
        rows = readLike(first, source, path, source.options, job);
    } catch (const DataError& error) {
        throw DataError(SecondFileUnreadable{error.cause()});
    }
    if (onChanges == OnChanges::Refuse)
        refuseMixedColumns(rows.match.changes);
    const SourceFile other{QFileInfo(path).absoluteFilePath(), source.options,
                           rows.match.reportWithChanges()};
    return {claimlens::withSecondFile(first, rows.parts, use), source, SecondFile{other, use, onChanges}};
}

StudyData StudyData::withoutSecondFile() const {
    if (!second)
        return *this;
    auto columns = table.columns();
    const auto rows = std::ranges::count(columns.back()->codes(), 0);
    columns.pop_back();
    return {Table(std::move(columns)).select(allRows(rows)), source};
}

StepFile StudyData::readToAppend(const QString& path, const ImportOptions& options, const JobControl& job,
                                 OnChanges onChanges) const {
    SecondFileRows rows;
    try {
        rows = readLike(withoutSecondFile().table, source, path, options, job);
    } catch (const DataError& error) {
        throw DataError(AppendedFileUnreadable{QFileInfo(path).fileName(), error.cause()});
    }
    if (onChanges == OnChanges::Refuse)
        refuseMixedColumns(rows.match.changes);
    return StepFile::of(path, options, {stackTables(rows.parts), rows.match.reportWithChanges()});
}

DecimalHabits StudyData::decimalHabits() const {
    DecimalHabits habits = DecimalHabits::ofLocale();
    // A workbook holds numbers, not the marks that its author saw.
    if (const auto mark = source.options.decimalMark ? source.options.decimalMark : source.report.decimalMark;
        mark && source.report.sheets.isEmpty())
        (*mark == DecimalMark::Comma ? habits.comma : habits.point) = true;
    return habits;
}

QString StudyData::currency(const QString& column) const {
    QStringList all;
    for (const auto& [columnName, conventions] : source.report.conventions) {
        if (conventions.currencies.size() == 1 && nameKey(columnName) == nameKey(column))
            return conventions.currencies.front();
        all += conventions.currencies;
    }
    all.removeDuplicates();
    return all.size() == 1 ? all.front() : QString();
}

QString StudyData::name() const {
    return source.path.isEmpty() ? "Synthetic sample " + source.sample : QFileInfo(source.path).fileName();
}

} // namespace claimlens
