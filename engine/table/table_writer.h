#pragma once

#include "engine/core/job_control.h"
#include "engine/table/table.h"

#include <functional>

namespace claimlens {

/// Takes a table cell by cell and row by row, in memory that does not grow with it.
class TableWriter {
public:
    virtual ~TableWriter() = default;

    /// Stays text, whatever it looks like.
    virtual void addCell(QByteArrayView utf8) = 0;
    /// A workbook takes the value, and a text file the way that it is `written`.
    virtual void addNumber(double value, QByteArrayView written) = 0;
    /// Likewise. `days` is as in Column::ofDates.
    virtual void addDate(double days, QByteArrayView written) = 0;
    virtual void endRow() = 0;

    void addText(const QString& text) { addCell(text.toUtf8()); }
    void addExact(double value);
    void addValue(const Column& column, std::size_t row);
    void writeRow(const QStringList& cells);
};

struct TableLayout {
    QStringList names;
    /// Where it is known, a table too long for a sheet is refused before anything is written.
    std::optional<std::size_t> rowCount{};
    /// Of a text file.
    char separator = ',';
};

bool namesWorkbook(const QString& path);

/// Writes the names, then whatever `writeRows` adds: as a workbook if `path` ends in .xlsx, and otherwise as
/// CSV. The file is replaced as by writeFileAtomically.
void writeTable(const QString& path, const TableLayout& layout,
                const std::function<void(TableWriter&)>& writeRows);

/// These rows, in this order.
void writeTable(const QString& path, const Table& table, std::span<const RowIndex> rows,
                const JobControl& job = {});

} // namespace claimlens
