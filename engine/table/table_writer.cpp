#include "engine/table/table_writer.h"

#include "engine/core/output_file.h"
#include "engine/core/text.h"
#include "engine/table/csv_writer.h"
#include "engine/table/workbook_writer.h"

namespace claimlens {

void TableWriter::addExact(double value) {
    addNumber(value, formatExact(value).toUtf8());
}

void TableWriter::addValue(const Column& column, std::size_t row) {
    const QByteArray written = column.text(row).toUtf8();
    if (column.isCategory() || column.isMissing(row))
        addCell(written);
    else if (column.type() == ColumnType::Date)
        addDate(column.numbers()[row], written);
    else
        addNumber(column.numbers()[row], written);
}

void TableWriter::writeRow(const QStringList& cells) {
    for (const QString& cell : cells)
        addText(cell);
    endRow();
}

bool namesWorkbook(const QString& path) {
    return path.endsWith(".xlsx", Qt::CaseInsensitive);
}

void writeTable(const QString& path, const TableLayout& layout,
                const std::function<void(TableWriter&)>& writeRows) {
    if (namesWorkbook(path)) {
        writeWorkbook(path, layout, writeRows);
        return;
    }
    writeFileAtomically(path, [&](QIODevice& file) {
        CsvWriter writer(file, layout.separator);
        writer.writeRow(layout.names);
        writeRows(writer);
    });
}

void writeTable(const QString& path, const Table& table, std::span<const RowIndex> rows,
                const JobControl& job) {
    constexpr std::size_t rowsBetweenReports = 256;
    writeTable(path, {table.names(), rows.size()}, [&](TableWriter& writer) {
        for (std::size_t done = 0; done < rows.size(); ++done) {
            if (done % rowsBetweenReports == 0)
                job.advanceTo(static_cast<double>(done) / static_cast<double>(rows.size()));
            for (const auto& column : table.columns())
                writer.addValue(*column, rows[done]);
            writer.endRow();
        }
    });
}

} // namespace claimlens
