#include "engine/table/table_writer.h"

#include "engine/core/output_file.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/table/csv_writer.h"
#include "engine/table/date_text.h"
#include "engine/table/workbook_writer.h"

#include <QBuffer>

#include <algorithm>

namespace claimlens {

void TableWriter::addExact(double value) {
    addNumber(value, exactText(value));
}

void TableWriter::addValue(const Column& column, std::size_t row) {
    if (column.isMissing(row))
        addCell({});
    else if (column.isCategory())
        addText(column.levels()[column.codes()[row]]);
    else if (column.type() == ColumnType::Date)
        addDate(column.numbers()[row], dateText(column.numbers()[row]));
    else
        addExact(column.numbers()[row]);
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
    // The rows are taken in runs of about this many cells.
    constexpr std::size_t cellsInRun = 1 << 14;
    const std::size_t runLength = cellsInRun / std::max<std::size_t>(table.columnCount(), 1) + 1;
    const auto writeRun = [&](TableWriter& writer, std::size_t first) {
        for (const RowIndex row : rows.subspan(first, std::min(runLength, rows.size() - first))) {
            for (const auto& column : table.columns())
                writer.addValue(*column, row);
            writer.endRow();
        }
    };
    const auto report = [&](std::size_t done) {
        job.advanceTo(static_cast<double>(done) / static_cast<double>(rows.size()));
    };
    if (namesWorkbook(path)) {
        writeWorkbook(path, {table.names(), rows.size()}, [&](TableWriter& writer) {
            for (std::size_t done = 0; done < rows.size(); done += runLength) {
                report(done);
                writeRun(writer, done);
            }
        });
        return;
    }
    writeFileAtomically(path, [&](QIODevice& file) {
        CsvWriter(file).writeRow(table.names());
        constexpr std::size_t runsAtOnce = 32;
        std::vector<QByteArray> texts(runsAtOnce);
        for (std::size_t done = 0; done < rows.size(); done += runsAtOnce * runLength) {
            report(done);
            const std::size_t count = std::min(runsAtOnce * runLength, rows.size() - done);
            parallelBlocks(count, runLength, [&](std::size_t first, std::size_t /*end*/) {
                QBuffer buffer(&texts[first / runLength]);
                buffer.open(QIODevice::WriteOnly | QIODevice::Append);
                CsvWriter writer(buffer);
                writeRun(writer, done + first);
            });
            for (QByteArray& text : texts) {
                writeOrThrow(file, text);
                text.resize(0);
            }
        }
    });
}

} // namespace claimlens
