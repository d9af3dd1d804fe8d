#pragma once

#include "engine/table/read/columns/column_plan.h"
#include "engine/table/read/columns/text_dictionary.h"

#include <span>

// Identifiers and codes must stay as they are written, though they may look like numbers, or like other
// spellings of each other.

namespace claimlens::reading {

/// What a column's name and first cells say of it.
CodeSigns codeSignsOf(const QString& name, const RowBlock& head, std::span<const RowBlock::Row> rows,
                      std::size_t column);

/// Whether a category's distinct spellings, in so many filled cells, are identifiers or codes and no words.
bool areIdentifiers(const TextDictionary& spellings, std::size_t filledCells);

} // namespace claimlens::reading
