#include "engine/table/read/cells/cell_text.h"

#include <algorithm>

namespace claimlens::reading {

bool equalsIgnoringCase(std::string_view text, std::string_view lowerCase) {
    return std::ranges::equal(text, lowerCase, {}, asciiLower);
}

std::string_view trimPaddedCell(std::string_view cell) {
    static constexpr std::string_view wideSpaces[] = {"\u00A0", "\u2009", "\u200B",
                                                      "\u202F", "\u3000", "\uFEFF"};
    const auto isSpace = [](char byte) { return static_cast<unsigned char>(byte) <= ' '; };
    for (std::size_t before = 0; before != cell.size();) {
        while (!cell.empty() && isSpace(cell.front()))
            cell.remove_prefix(1);
        while (!cell.empty() && isSpace(cell.back()))
            cell.remove_suffix(1);
        before = cell.size();
        if (cell.empty() || (isAscii(cell.front()) && isAscii(cell.back())))
            break;
        for (const std::string_view space : wideSpaces) {
            if (cell.starts_with(space))
                cell.remove_prefix(space.size());
            if (cell.ends_with(space))
                cell.remove_suffix(space.size());
        }
    }
    if (cell.size() > 2 && cell[0] == '=' && cell[1] == '"' && cell.find('"', 2) == cell.size() - 1)
        return cell.substr(2, cell.size() - 3);
    if (cell.size() > 1 && cell[0] == '\'' && std::string_view("=+-@").find(cell[1]) != cell.npos)
        return cell.substr(1);
    return cell;
}

QString cellText(std::string_view cell) {
    return QString::fromUtf8(QByteArrayView(withoutTag(cell)));
}

namespace {

constexpr std::string_view usualMarkerTexts[] = {"na",     "n/a", "n.a.", "<na>", "nan",  "null",
                                                 "(null)", "\\n", "?",    ".",    "-",    "--",
                                                 "–",      "—",   "#n/a", "#nv",  "#n/b", "#n/d"};

} // namespace

QStringList usualMarkers() {
    QStringList texts;
    for (const std::string_view marker : usualMarkerTexts)
        texts << QString::fromUtf8(marker);
    return texts;
}

bool isUsualMarker(std::string_view trimmed) {
    // A spreadsheet's other errors, in any language: #DIV/0!, #WERT!, #NOM?.
    if (trimmed.starts_with('#') && (trimmed.ends_with('!') || trimmed.ends_with('?')))
        return trimmed.size() <= 16 && trimmed.find(' ') == trimmed.npos;
    // No marker starts with a digit, or with a letter other than N.
    if (const char first = trimmed.empty() ? ' ' : asciiLower(trimmed.front());
        isDigit(first) || (first >= 'a' && first <= 'z' && first != 'n'))
        return false;
    return trimmed.size() <= 6 && std::ranges::any_of(usualMarkerTexts, [&](std::string_view marker) {
               return equalsIgnoringCase(trimmed, marker);
           });
}

} // namespace claimlens::reading
