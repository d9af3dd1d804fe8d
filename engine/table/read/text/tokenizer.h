#pragma once

#include "engine/table/read/faults.h"
#include "engine/table/read/source/row_block.h"

// The tokenizer is our own because libcsv reads one byte at a time, too slowly for millions of rows, and has
// no mode that fits real files: lax swallows everything after an unclosed quote, and strict refuses 5" pipe.

namespace claimlens::reading {

/// Whole lines of UTF-8.
struct TextChunk {
    std::string text;
    LineNumber firstLine = 1;
    bool isLast = true;
};

struct Dialect {
    char separator = ',';
    /// For aligned columns whose cells may be blank or hold spaces: the character at which each column after
    /// the first begins.
    std::vector<std::size_t> columnStarts = {};
};

struct Tokens {
    /// The rows up to any fault.
    RowBlock block;
    /// The last row, if the chunk ends inside its quotes and more is to come.
    TextChunk unfinished;
    /// Where the syntax breaks.
    std::optional<LineFault> fault;
};

/// Without their line ends.
std::vector<std::string_view> splitLines(std::string_view text);

/// Splits text into cells as RFC 4180 does, with any line ending. A quote is special only at the start of a
/// cell.
/// The memory of `spare` is used again.
Tokens tokenize(TextChunk chunk, const Dialect& dialect, RowBlock spare = {});

} // namespace claimlens::reading
