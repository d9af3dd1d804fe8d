#include "engine/table/read/batch_reader.h"
#include "engine/table/read/read_table.h"
#include "engine/table/read/source/row_source.h"
#include "tests/engine/table/read/workbook_files.h"

#include <QTemporaryFile>

#include <cstdlib>

// An input is a text file, unless it starts with W. Then the rest is a workbook's rows, shared texts and
// styles, set apart by ~, and it is zipped here, since no fuzzer gets past a checksum.

using namespace claimlens;

namespace {

void expect(bool holds) {
    if (!holds)
        std::abort();
}

QByteArray fileFrom(const QByteArray& input) {
    if (!input.startsWith('W'))
        return input;
    const QByteArrayList parts = input.mid(1).split('~');
    return testing::workbookBytes(
        {{{"Sheet", parts.value(0)}}, parts.value(1), parts.value(2), parts.value(3)});
}

void readInEveryWay(const QString& path, std::size_t blockBytes) {
    ImportOptions options;
    options.dateOrder = DateOrder::DayFirst;
    const Table table = readTable(path, options).table;
    std::vector<RequiredColumn> required;
    for (const auto& column : table.columns()) {
        expect(column->size() == table.rowCount());
        required.push_back({column->name(), column->type(), column->levels()});
    }
    std::size_t rows = 0;
    BatchReader(path, options, required).read([&](const RowBatch& batch) { rows += batch.lines.size(); });
    // A total at the foot is data to the batches if its label is also a level.
    expect(rows >= table.rowCount());

    // Where the blocks are cut must not matter.
    const Table cut = readTable(*reading::openRows(path, options, {}, blockBytes), options, {}).table;
    expect(cut.names() == table.names() && cut.rowCount() == table.rowCount());
    for (std::size_t column = 0; column < table.columnCount(); ++column)
        for (std::size_t row = 0; row < table.rowCount(); ++row)
            expect(cut.column(column).text(row) == table.column(column).text(row));
    convertColumn(table.column(0), static_cast<ColumnType>(blockBytes % 3));
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static QTemporaryFile file;
    expect(file.open() && file.resize(0) && file.seek(0));
    file.write(fileFrom(QByteArray(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size))));
    file.flush();
    try {
        readInEveryWay(file.fileName(), 16 + size % 97);
    } catch (const DataError&) {
        // A refusal is the right answer to most inputs.
    }
    return 0;
}
