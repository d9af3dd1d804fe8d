#include "engine/table/read/cells/cell_reading.h"

#include "engine/table/read/cells/cell_text.h"

namespace claimlens::reading {
namespace {

/// Such as theft, POLICY123 or garage_12. No currency has four letters, and a gap follows a month or a
/// weekday that starts a date.
bool isPlainlyWord(std::string_view text) {
    std::size_t letters = 0;
    while (letters < text.size() && isAscii(text[letters]) && isLetter(text[letters]))
        ++letters;
    return letters == text.size() || text[letters] == '_' || (letters > 3 && isDigit(text[letters]));
}

} // namespace

CellReading readCell(std::string_view trimmed) {
    if (isPlainlyWord(trimmed))
        return {};
    if (std::optional<CellReading> date = readDate(trimmed))
        return std::move(*date);
    return readNumber(trimmed).value_or(CellReading());
}

} // namespace claimlens::reading
