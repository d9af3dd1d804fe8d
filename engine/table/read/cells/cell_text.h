#pragma once

#include "engine/table/read/source/row_block.h"

#include <QString>
#include <QStringList>

#include <string_view>

namespace claimlens::reading {

inline bool isDigit(char byte) {
    return byte >= '0' && byte <= '9';
}

inline bool isAscii(char byte) {
    return (byte & 0x80) == 0;
}

inline char asciiLower(char byte) {
    return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte + ('a' - 'A')) : byte;
}

/// Takes any character beyond ASCII for a letter.
inline bool isLetter(char byte) {
    return !isAscii(byte) || (asciiLower(byte) >= 'a' && asciiLower(byte) <= 'z');
}

bool equalsIgnoringCase(std::string_view text, std::string_view lowerCase);

/// The slow part of trimCell.
std::string_view trimPaddedCell(std::string_view cell);

/// A cell without the spaces and invisible characters round it, or what guards it from a spreadsheet:
/// the ="..." round a code, or the apostrophe before what would be a formula.
inline std::string_view trimCell(std::string_view cell) {
    const auto isVisibleAscii = [](char byte) { return isAscii(byte) && byte > ' '; };
    const bool isBare = cell.empty() || (isVisibleAscii(cell.front()) && isVisibleAscii(cell.back()) &&
                                         cell.front() != '=' && cell.front() != '\'');
    return isBare ? cell : trimPaddedCell(cell);
}

/// A cell as the user sees it.
inline std::string_view withoutTag(std::string_view cell) {
    return cell.substr(cell.starts_with(exactNumberTag) ? 1 : 0);
}
QString cellText(std::string_view cell);

/// NA, NULL, ?, #N/A and the like.
bool isUsualMarker(std::string_view trimmed);
/// In lower case, and without a spreadsheet's errors.
QStringList usualMarkers();

} // namespace claimlens::reading
