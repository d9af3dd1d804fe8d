#pragma once

#include "engine/table/read/source/row_source.h"
#include "engine/table/read/text/tokenizer.h"

namespace claimlens::reading {

/// Rewrites a table in another notation as plain separated text, a line for a line, so that one tokenizer
/// serves all and line numbers stay the file's own. The notations are ARFF, tables drawn in boxes, and cells
/// in single quotes.
class NotationRewriter {
public:
    virtual ~NotationRewriter() = default;

    /// Takes a file's chunks in order.
    virtual void rewrite(TextChunk& chunk) = 0;
    /// All but `Separated` are rewritten with commas.
    virtual Notation notation() const = 0;
    virtual Declarations declarations() const { return {}; }
};

/// For a file that starts with this text. Null if it needs no rewriting.
std::unique_ptr<NotationRewriter> rewriterFor(std::string_view start);

} // namespace claimlens::reading
