#pragma once

#include "engine/table/read/text/tokenizer.h"

namespace claimlens::reading {

/// Removes Excel's "sep=;" line from the start of a file's first chunk, and returns the separator that it
/// names.
std::optional<char> takeSeparatorLine(TextChunk& first);

/// How the cells of a file that starts with `head` are set apart.
Dialect findDialect(const TextChunk& head, std::optional<char> separator);

} // namespace claimlens::reading
