#pragma once

#include "engine/table/read/workbook/package.h"

#include <string>
#include <vector>

namespace claimlens::reading {

/// What a cell's number format says of its meaning.
struct CellStyle {
    enum class Shows : std::uint8_t { Number, Date, TimeOfDay };
    Shows shows = Shows::Number;
    /// 5 for the format 00000, which keeps a code's leading zeros.
    int paddedDigits = 0;
};

struct SheetEntry {
    QString name;
    QString part;
    bool isHidden = false;
};

/// The parts that all sheets share.
struct Workbook {
    std::vector<SheetEntry> sheets;
    std::vector<std::string> sharedTexts;
    std::vector<CellStyle> styles;
    bool countsFrom1904 = false;
};

Workbook readWorkbook(const Package& package, const JobControl& job);

/// The text of the <si> or <is> element that the reader is at.
QString readRichText(QXmlStreamReader& xml);

} // namespace claimlens::reading
