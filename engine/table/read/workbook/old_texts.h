#pragma once

#include <QString>

#include <span>
#include <string>
#include <vector>

// The texts of an .xls workbook. Each function throws DataError if a text runs past its records.

namespace claimlens::reading {

/// Excel 97 writes Unicode, and Excel 95 the bytes of a code page.
struct OldTextCoding {
    bool isUnicode = false;
    quint16 codePage = 1252;

    /// The text whose length stands at `offset`, in one byte or two.
    QString shortTextAt(QByteArrayView record, qsizetype offset) const;
    QString textAt(QByteArrayView record, qsizetype offset) const;
};

/// From the record of shared texts and the Continue records after it.
std::vector<std::string> readOldSharedTexts(std::span<const QByteArrayView> records);

} // namespace claimlens::reading
