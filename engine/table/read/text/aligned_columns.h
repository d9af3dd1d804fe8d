#pragma once

#include "engine/table/read/text/tokenizer.h"

namespace claimlens::reading {

/// Where columns begin, going by the gutters of spaces that run down every line. Empty if there are none.
std::vector<std::size_t> findColumnStarts(std::string_view text);

/// Adds the chunk's cells and rows to `block`.
void cutAlignedColumns(const TextChunk& chunk, const std::vector<std::size_t>& starts, RowBlock& block);

} // namespace claimlens::reading
