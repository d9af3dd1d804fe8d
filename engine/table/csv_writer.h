#pragma once

#include "engine/core/job_control.h"
#include "engine/table/table.h"

#include <QIODevice>

namespace claimlens {

/// Writes UTF-8 CSV. A cell that a spreadsheet would run as a formula gets a leading apostrophe, which keeps
/// it text; a signed number does not.
class CsvWriter {
public:
    explicit CsvWriter(QIODevice& device, char separator = ',') : device_(device), separator_(separator) {}

    void addCell(QByteArrayView utf8);
    void addText(const QString& text) { addCell(text.toUtf8()); }
    void endRow();
    void writeRow(const QStringList& cells);

private:
    QIODevice& device_;
    char separator_;
    std::string row_;
    bool rowHasCells_ = false;
};

/// The header, then these rows in this order, replacing the file atomically.
void writeCsv(const QString& path, const Table& table, std::span<const RowIndex> rows,
              const JobControl& job = {});

} // namespace claimlens
