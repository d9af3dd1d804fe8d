#include "app/study/sealed_files.h"

#include "app/study/open_study.h"
#include "engine/explore/column_profile.h"

#include <QFileInfo>

namespace claimlens {

Rows rowsReadFrom(const QString& path, const StudyData& data) {
    const QFileInfo file(path);
    const auto isOf = [&](const SourceFile& source) {
        return file.exists() && file == QFileInfo(source.path);
    };
    if (!data.second)
        return allRows(isOf(data.source) ? data.table.rowCount() : 0);
    const std::array isRead{isOf(data.source), isOf(data.second->source)};
    const std::span<const LevelCode> parts = data.table.columns().back()->codes();
    return rowsWhere(parts.size(), [&](RowIndex row) { return isRead[parts[row] == 0 ? 0 : 1]; });
}

std::function<SealedCells(const Table&)> sealOf(const QString& path, const OpenStudy& study) {
    const SealedCells inStudy = sealedCellsOf(study.sealedPlans());
    std::vector<bool> rows;
    if (!inStudy.rows.empty())
        for (const RowIndex row : rowsReadFrom(path, study.data()))
            rows.push_back(inStudy.rows[row]);
    if (std::ranges::count(rows, true) == 0)
        return {};
    return [rows, columns = inStudy.columns, names = study.data().table.names()](const Table& read) {
        // Read in another way, the rows may have moved, and the columns may have lost their names.
        SealedCells sealed{rows.size() == read.rowCount() ? rows : std::vector<bool>(read.rowCount(), true)};
        for (std::size_t place = 0; place < read.columnCount(); ++place) {
            const std::size_t column = findName(names, read.column(place).name()).value_or(place);
            sealed.columns.push_back(column < columns.size() && columns[column]);
        }
        return sealed;
    };
}

} // namespace claimlens
