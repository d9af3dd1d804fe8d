#pragma once

#include "engine/table/read/workbook/sheet_builder.h"
#include "engine/table/read/workbook/workbook.h"

namespace claimlens::reading {

/// An .xls workbook of Excel 95 to 2003. FreeXL reads its texts, in whatever code page. It passes over
/// formulas and truth values and gives no number formats, so those are read from the records here ([MS-XLS]).
class OldWorkbook {
public:
    explicit OldWorkbook(const QByteArray& file);

    const std::vector<SheetEntry>& sheets() const { return workbook_.sheets; }
    Sheet read(std::size_t sheet, const JobControl& job) const;

private:
    struct Place {
        qsizetype offset = 0;
        /// Among all sheets, charts too, as FreeXL counts them.
        unsigned short number = 0;
    };

    void readSharedRecords();
    /// FreeXL trusts a text's stated length, and would read past its buffer.
    void requireWholeTexts() const;
    QString formatCodeIn(QByteArrayView record) const;
    QString sheetNameIn(QByteArrayView record) const;
    void readTexts(const QByteArray& file);
    QString textAt(QByteArrayView record, qsizetype offset, qsizetype length) const;
    std::string spell(QByteArrayView record, qsizetype styleOffset, double number,
                      bool isFormula = false) const;

    QByteArray records_;
    Workbook workbook_;
    std::vector<Place> places_;
    bool hasUnicode_ = false;
    std::shared_ptr<const void> texts_;
};

} // namespace claimlens::reading
