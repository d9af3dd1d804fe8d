#pragma once

#include "engine/table/read/columns/text_dictionary.h"

#include <span>

// Identifiers and codes must stay as they are written, though they may look like numbers, or like other
// spellings of each other.

namespace claimlens::reading {

/// Whether a column's first cells are codes that reading as numbers would change, as 4711.10 is not 4711.1.
bool startsWithNumberedCodes(const QString& name, const RowBlock& head, std::span<const RowBlock::Row> rows,
                             std::size_t column);

/// Whether a category's distinct spellings, in so many filled cells, are identifiers or codes and no words.
bool areIdentifiers(const TextDictionary& spellings, std::size_t filledCells);

} // namespace claimlens::reading
