#pragma once

#include "engine/table/table_writer.h"

#include <QIODevice>

#include <array>

namespace claimlens {

/// Writes UTF-8 CSV. A cell that a spreadsheet would run as a formula gets a leading apostrophe, which keeps
/// it text; a signed number, however it is written, and a code such as ="007" do not.
class CsvWriter : public TableWriter {
public:
    explicit CsvWriter(QIODevice& device, char separator = ',');

    void addCell(QByteArrayView utf8) override;
    void addNumber(double /*value*/, QByteArrayView written) override { addCell(written); }
    void addDate(double /*days*/, QByteArrayView written) override { addCell(written); }
    void endRow() override;

private:
    QIODevice& device_;
    char separator_;
    /// For each byte, whether a cell that has it needs quotes.
    std::array<bool, 256> isQuoted_{};
    std::string row_;
    bool rowHasCells_ = false;
};

} // namespace claimlens
