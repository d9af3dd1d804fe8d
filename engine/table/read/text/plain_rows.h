#pragma once

#include "engine/table/read/source/row_block.h"

namespace claimlens::reading {

/// The quick way to the rows and cells that `tokenize` would find, for the text of most files: each line is a
/// row that ends in LF or CR LF, and quotes only enclose whole cells. For any other text, or near a limit, it
/// returns false and leaves no rows. The block must come with none, and its text is not set. The separator is
/// not a space.
bool splitPlainRows(std::string_view text, char separator, LineNumber firstLine, RowBlock& block);

} // namespace claimlens::reading
