#include "tests/engine/table/read/reading_checks.h"

#include "engine/table/read/source/row_source.h"
#include "tests/support/test_files.h"

namespace claimlens::testing {

ImportResult readBytes(const QByteArray& bytes, const ImportOptions& options) {
    return readTable(writeScratchFile("table", bytes), options);
}

ImportResult readInBlocksOf(std::size_t blockBytes, const QByteArray& bytes, const ImportOptions& options) {
    return readTable(*reading::openRows(writeScratchFile("table", bytes), options, {}, blockBytes), options,
                     {});
}

QString spelledOut(const Table& table) {
    QStringList columns;
    for (const auto& column : table.columns()) {
        QStringList cells;
        for (std::size_t row = 0; row < column->size(); ++row)
            cells << column->text(row);
        columns << column->name() + ':' + typeName(column->type()) + '=' + cells.join('|');
    }
    return columns.join(' ');
}

QString messagesOf(const ImportResult& result, ImportNote::Kind kind) {
    QStringList messages;
    for (const ImportNote& finding : result.report.findings)
        if (finding.kind == kind)
            messages << inWords(finding, {});
    return messages.join('\n');
}

} // namespace claimlens::testing
