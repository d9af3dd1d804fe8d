#include "app/study/sealed_files.h"

#include "app/study/open_study.h"
#include "engine/explore/column_profile.h"

#include <QFileInfo>

namespace claimlens {

Rows rowsReadFrom(const QString& path, const StudyData& data, const Steps& steps) {
    const QFileInfo file(path);
    const auto isIt = [&](const QString& other) { return file.exists() && file == QFileInfo(other); };
    const std::array isRead{isIt(data.source.path), data.second && isIt(data.second->source.path)};
    const std::span<const LevelCode> parts = data.table.columns().back()->codes();
    Rows rows = rowsWhere(data.table.rowCount(),
                          [&](RowIndex row) { return isRead[data.second && parts[row] != 0 ? 1 : 0]; });
    auto next = static_cast<RowIndex>(data.table.rowCount());
    for (const Step& step : steps) {
        if (!step.isOn || !step.as<AppendStep>())
            continue;
        const auto count = static_cast<RowIndex>(step.file()->table().rowCount());
        if (isIt(step.file()->path))
            for (RowIndex row = 0; row < count; ++row)
                rows.push_back(next + row);
        next += count;
    }
    return rows;
}

std::function<SealedCells(const Table&)> sealOf(const QString& path, const OpenStudy& study) {
    const SealedCells inStudy = sealedCellsOf(study.sealedPlans(), study.data().table, {});
    const Rows test = testRowsAsRead(study.sealedPlans());
    std::vector<bool> rows;
    if (!test.empty())
        for (const RowIndex row : rowsReadFrom(path, study.data(), study.settings().steps))
            rows.push_back(std::ranges::binary_search(test, row));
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
