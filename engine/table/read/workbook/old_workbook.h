#pragma once

#include "engine/table/read/workbook/old_texts.h"
#include "engine/table/read/workbook/sheet_builder.h"
#include "engine/table/read/workbook/workbook.h"

namespace claimlens::reading {

/// An .xls workbook of Excel 95 to 2003, read from its records ([MS-XLS]). FreeXL would pass over formulas,
/// truth values and number formats, and reads outside its buffers when a file is damaged.
class OldWorkbook {
public:
    explicit OldWorkbook(const QByteArray& file);

    const std::vector<SheetEntry>& sheets() const { return workbook_.sheets; }
    Sheet read(std::size_t sheet, const JobControl& job) const;

private:
    void readSharedRecords();
    const std::string& sharedTextOf(QByteArrayView record) const;
    std::string spell(QByteArrayView record, qsizetype styleOffset, double number,
                      bool isFormula = false) const;

    QByteArray records_;
    Workbook workbook_;
    /// Where each sheet begins among the records.
    std::vector<qsizetype> offsets_;
    OldTextCoding coding_;
};

} // namespace claimlens::reading
