#include "engine/table/read/text/tokenizer.h"

#include "engine/table/read/source/limits.h"
#include "engine/table/read/text/aligned_columns.h"
#include "engine/table/read/text/byte_scan.h"
#include "engine/table/read/text/plain_rows.h"

#include <bit>

namespace claimlens::reading {
namespace {

/// Steps through the positions of the set bits.
class SyntaxCursor {
public:
    explicit SyntaxCursor(const std::uint64_t* words) : words_(words), word_(*words) {}

    std::uint32_t next() {
        while (word_ == 0) {
            word_ = *++words_;
            base_ += 64;
        }
        const std::uint32_t at = base_ + std::countr_zero(word_);
        word_ &= word_ - 1;
        return at;
    }

private:
    const std::uint64_t* words_;
    std::uint64_t word_;
    std::uint32_t base_ = 0;
};

bool isLineEnd(char byte) {
    return byte == '\n' || byte == '\r';
}

bool endsCell(const char* afterQuote, char separator) {
    while (*afterQuote == ' ' && separator != ' ')
        ++afterQuote;
    return *afterQuote == separator || isLineEnd(*afterQuote);
}

struct QuotedCell {
    enum class End { Closed, NotQuoted, Open, Broken };
    End end = End::Open;
    std::uint32_t closingQuote = 0;
    std::uint32_t lineEnds = 0;
    /// What stands before each quote inside it, if there are any: another quote or a backslash.
    char escape = 0;
};

/// R's write.table writes "5\" pipe". Only R quotes cells between spaces; elsewhere the backslash is an
/// escape just where RFC 4180 has no reading, so that "C:\claims\" keeps its own.
bool isEscapedByBackslash(const char* quote, char separator, char escapeSoFar) {
    if (escapeSoFar != 0)
        return escapeSoFar == '\\';
    return separator == alignedSpaces || (quote[1] != '"' && !endsCell(quote + 1, separator));
}

/// Follows a cell from just after its opening quote.
inline QuotedCell followQuote(std::string_view text, char separator, SyntaxCursor& cursor) {
    QuotedCell cell;
    bool spansSyntax = false;
    for (std::uint32_t at = cursor.next(); at < text.size(); at = cursor.next()) {
        const char* const byte = text.data() + at;
        if (*byte != '"') {
            spansSyntax = true;
            cell.lineEnds += *byte == '\n' || (*byte == '\r' && byte[1] != '\n');
        } else if (byte[-1] == '\\' && isEscapedByBackslash(byte, separator, cell.escape)) {
            cell.escape = '\\';
        } else if (byte[1] == '"' && cell.escape != '\\') {
            cell.escape = '"';
            cursor.next();
        } else {
            cell.closingQuote = at;
            // In "Big" Al the quotes are only part of the text.
            cell.end = endsCell(byte + 1, separator) ? QuotedCell::End::Closed
                       : spansSyntax                 ? QuotedCell::End::Broken
                                                     : QuotedCell::End::NotQuoted;
            break;
        }
    }
    return cell;
}

class Tokenizer {
public:
    Tokenizer(std::string_view text, const TextChunk& chunk, char separator, Tokens& tokens)
        : text_(text), separator_(separator), isLast_(chunk.isLast), line_(chunk.firstLine), tokens_(tokens) {
    }

    /// Returns the text of cells that had quotes inside, which belongs after the chunk's own.
    std::string run() {
        const std::vector<std::uint64_t> syntax = findSyntaxBytes(text_, separator_);
        SyntaxCursor cursor(syntax.data());
        std::vector<RowBlock::Cell>& cells = tokens_.block.cells;
        std::uint32_t cellCount = 0;
        for (std::uint32_t start = 0; start < text_.size();) {
            // No row has more cells than the limit and one, so this is the only check for room.
            if (cells.size() <= cellCount + std::min(maxColumns, text_.size()))
                cells.resize(cellCount + std::min(maxColumns, text_.size()) + text_.size() / 16 + 1);
            RowBlock::Row row{cellCount, 0, line_};
            if (!readRow(cursor, start, row))
                break;
            tokens_.block.rows.push_back(row);
            cellCount += row.cellCount;
            ++line_;
        }
        cells.resize(cellCount);
        return std::move(unquoted_);
    }

private:
    Q_NEVER_INLINE bool readRow(SyntaxCursor& sharedCursor, std::uint32_t& rowStart, RowBlock::Row& row) {
        // Local copies stay in registers.
        SyntaxCursor cursor = sharedCursor;
        const char* const text = text_.data();
        const char separator = separator_;
        RowBlock::Cell* const cells = tokens_.block.cells.data() + row.firstCell;
        const std::uint32_t plainCells = separator == alignedSpaces ? 0 : maxColumns;
        std::uint32_t count = 0;
        std::uint32_t start = rowStart;
        for (bool isRowEnd = false; !isRowEnd;) {
            std::uint32_t at = cursor.next();
            // The usual cell, with nothing to check but the limits.
            for (; text[at] == separator && count < plainCells && at - start <= maxCellBytes;
                 at = cursor.next()) {
                cells[count++] = {start, at - start};
                start = at + 1;
            }
            RowBlock::Cell cell{start, at - start};
            if (text[at] == '"') {
                if (!startsCell(start, at))
                    continue;
                const QuotedCell quoted = followQuote(text_, separator, cursor);
                if (quoted.end == QuotedCell::End::NotQuoted)
                    continue;
                if (quoted.end != QuotedCell::End::Closed)
                    return stopAtQuote(quoted, at, rowStart, row.line, count);
                cell = {at + 1, quoted.closingQuote - at - 1};
                if (quoted.escape != 0)
                    cell = unescape(cell, quoted.escape);
                line_ += quoted.lineEnds;
                at = cursor.next();
            }
            if (cell.size > maxCellBytes)
                return fail(count, LineFault::Kind::LongCell);
            cells[count] = cell;
            count += separator != alignedSpaces || at > start;
            if (count > maxColumns)
                return fail(maxColumns, LineFault::Kind::ManyColumns);
            isRowEnd = text[at] != separator;
            if (isRowEnd && text[at] == '\r' && text[at + 1] == '\n')
                at = cursor.next();
            start = at + 1;
        }
        row.cellCount = count;
        rowStart = start;
        sharedCursor = cursor;
        return true;
    }

    bool startsCell(std::uint32_t start, std::uint32_t quote) const {
        while (quote > start && text_[quote - 1] == ' ')
            --quote;
        return quote == start;
    }

    RowBlock::Cell unescape(RowBlock::Cell cell, char escape) {
        // RowBlock::isQuoted looks for this.
        unquoted_ += '"';
        const std::size_t begin = unquoted_.size();
        for (std::uint32_t at = cell.begin; at < cell.begin + cell.size; ++at) {
            at += text_[at] == escape && text_[at + 1] == '"';
            unquoted_ += text_[at];
        }
        return {static_cast<std::uint32_t>(text_.size() + begin),
                static_cast<std::uint32_t>(unquoted_.size() - begin)};
    }

    bool stopAtQuote(QuotedCell quoted, std::uint32_t quote, std::uint32_t rowStart, LineNumber rowLine,
                     std::size_t column) {
        const bool isOpen = quoted.end == QuotedCell::End::Open;
        if (!isOpen && quoted.lineEnds == 0)
            return fail(column, LineFault::Kind::QuoteNotDoubled);
        if (!isOpen || isLast_ || text_.size() - quote > maxCellBytes ||
            text_.size() - rowStart > maxRowBytes)
            return fail(column, LineFault::Kind::QuoteNeverClosed);
        tokens_.unfinished = {std::string(text_.substr(rowStart)), rowLine, false};
        return false;
    }

    bool fail(std::size_t column, LineFault::Kind kind) {
        tokens_.fault = LineFault{kind, line_, column};
        return false;
    }

    std::string_view text_;
    char separator_;
    bool isLast_;
    LineNumber line_;
    Tokens& tokens_;
    std::string unquoted_;
};

} // namespace

std::vector<std::string_view> splitLines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        lines.push_back(text.substr(0, end));
        text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
    }
    return lines;
}

Tokens tokenize(TextChunk chunk, const Dialect& dialect, RowBlock spare) {
    if (!chunk.text.empty() && !isLineEnd(chunk.text.back()))
        chunk.text += '\n';
    Tokens tokens;
    if (!dialect.columnStarts.empty()) {
        cutAlignedColumns(chunk, dialect.columnStarts, tokens.block);
    } else {
        tokens.block = std::move(spare);
        tokens.block.rows.clear();
        if (dialect.separator == alignedSpaces ||
            !splitPlainRows(chunk.text, dialect.separator, chunk.firstLine, tokens.block))
            chunk.text += Tokenizer(chunk.text, chunk, dialect.separator, tokens).run();
    }
    tokens.block.text = std::move(chunk.text.append(cellPadding, '\0'));
    return tokens;
}

} // namespace claimlens::reading
