#include "engine/table/read/text/notation.h"

#include "engine/table/read/cells/cell_text.h"

#include <QRegularExpression>

#include <algorithm>

namespace claimlens::reading {
namespace {

void appendInQuotes(std::string& text, std::string_view cell) {
    text += '"';
    for (const char byte : cell)
        text.append(byte == '"' ? 2 : 1, byte);
    text += '"';
}

class LineRewriter : public NotationRewriter {
public:
    void rewrite(TextChunk& chunk) override {
        std::string text;
        LineNumber line = chunk.firstLine;
        for (const std::string_view written : splitLines(chunk.text)) {
            rewriteLine(written, line++, text);
            // Leading lines that give nothing are dropped, however many there are.
            if (text.empty() && !hasBegun_)
                ++chunk.firstLine;
            else
                text += '\n';
            hasBegun_ |= !text.empty();
        }
        if (chunk.isLast)
            text.erase(text.find_last_not_of('\n') + 1);
        chunk.text = std::move(text);
    }

private:
    virtual void rewriteLine(std::string_view written, LineNumber line, std::string& text) = 0;

    bool hasBegun_ = false;
};

/// Turns 'it''s' or 'it\'s' into "it's". A cell may go on in the next line.
class QuoteChanger {
public:
    QuoteChanger(char separator, bool hasBackslashes)
        : separator_(separator), hasBackslashes_(hasBackslashes) {}

    void append(std::string_view line, std::string& text) {
        bool isCellStart = quote_ == 0;
        for (std::size_t at = 0; at < line.size(); ++at) {
            const char byte = line[at];
            const char next = at + 1 < line.size() ? line[at + 1] : '\0';
            if (quote_ == 0) {
                quote_ = isCellStart && (byte == '\'' || byte == '"') ? byte : '\0';
                text += quote_ == 0 ? byte : '"';
                isCellStart = byte == separator_ || (isCellStart && byte == ' ');
            } else if (byte == quote_ && next != quote_) {
                quote_ = 0;
                text += '"';
            } else {
                const bool isEscape = byte == quote_ || (hasBackslashes_ && byte == '\\' && next != 0);
                at += isEscape;
                const bool isSpacing = isEscape && (next == 'n' || next == 'r' || next == 't');
                text.append(line[at] == '"' ? 2 : 1, isSpacing ? ' ' : line[at]);
            }
        }
    }

private:
    char separator_;
    bool hasBackslashes_;
    char quote_ = 0;
};

/// As in sqlite3's quote mode.
class SingleQuoteRewriter : public LineRewriter {
public:
    explicit SingleQuoteRewriter(char separator) : quotes_(separator, false) {}
    Notation notation() const override { return Notation::Separated; }

private:
    void rewriteLine(std::string_view written, LineNumber /*line*/, std::string& text) override {
        quotes_.append(written, text);
    }

    QuoteChanger quotes_;
};

/// Weka's format, where a line for each column comes before the rows. The names go on the @data line.
class ArffRewriter : public LineRewriter {
public:
    Notation notation() const override { return Notation::Arff; }
    Declarations declarations() const override { return declared_; }

    void rewrite(TextChunk& chunk) override {
        LineRewriter::rewrite(chunk);
        if (chunk.isLast && !declared_.headerLine)
            throw DataError(ReadingFault::ArffWithoutData);
    }

private:
    void rewriteLine(std::string_view written, LineNumber line, std::string& text) override {
        written.remove_prefix(std::min(written.find_first_not_of(" \t"), written.size()));
        if (written.starts_with('%'))
            return;
        if (declared_.headerLine && written.starts_with('{'))
            throw DataError(LineFault{LineFault::Kind::SparseRow, line});
        if (declared_.headerLine) {
            quotes_.append(written, text);
        } else if (equalsIgnoringCase(written.substr(0, 5), "@data")) {
            declared_.headerLine = line;
            quotes_.append(names_.join(',').toStdString(), text);
        } else {
            addAttribute(cellText(written));
        }
    }

    void addAttribute(const QString& line) {
        static const QRegularExpression attribute(
            R"((?i)^@attribute\s+('(?:[^'\\]|\\.)*'|"[^"]*"|[^\s{]+)\s*(\{|string)?)");
        const QRegularExpressionMatch match = attribute.match(line);
        if (!match.hasMatch())
            return;
        if (!match.captured(2).isEmpty())
            declared_.categories.insert(names_.size());
        names_ << match.captured(1);
    }

    QuoteChanger quotes_{',', true};
    QStringList names_;
    Declarations declared_;
};

/// Cells between upright bars, with rules above and below, as database shells print them.
class BoxRewriter : public LineRewriter {
public:
    explicit BoxRewriter(std::string bar) : bar_(std::move(bar)) {}
    Notation notation() const override { return Notation::Boxed; }

private:
    void rewriteLine(std::string_view written, LineNumber line, std::string& text) override {
        static const QRegularExpression rule(R"(^[\x{2500}-\x{257F}+=:-]+$)");
        written = trimCell(written);
        if (!written.starts_with(bar_)) {
            const bool isRule = cellText(written).contains(rule);
            rules_ += isRule;
            rowsSinceRule_ = 0;
            if (!isRule && !written.empty())
                appendInQuotes(text, written);
            return;
        }
        // Rules between the rows mean that a row may take several lines.
        hasLongStretch_ |= ++rowsSinceRule_ > 1;
        if (constexpr int rulesAboveRows = 2; rules_ > rulesAboveRows && hasLongStretch_)
            throw DataError(LineFault{LineFault::Kind::WrappedCells, line});
        written.remove_prefix(bar_.size());
        // Cells are padded, so a bar straight after a letter is part of its cell.
        const std::string wall =
            written.ends_with(' ' + bar_) && written.starts_with(' ') ? ' ' + bar_ : bar_;
        std::size_t cells = 0;
        for (; !written.empty(); ++cells) {
            const std::size_t end = std::min(written.find(wall), written.size());
            text += cells == 0 ? "" : ",";
            appendInQuotes(text, written.substr(0, end));
            written.remove_prefix(std::min(end + wall.size(), written.size()));
        }
        if (width_ > 1 && cells > width_)
            throw DataError(LineFault{LineFault::Kind::BarInsideCell, line});
        width_ = std::max(width_, cells);
    }

    std::string bar_;
    std::size_t width_ = 0;
    int rules_ = 0;
    std::size_t rowsSinceRule_ = 0;
    bool hasLongStretch_ = false;
};

} // namespace

std::unique_ptr<NotationRewriter> rewriterFor(std::string_view start) {
    static const QRegularExpression arff(R"((?i)\A(?:\s++|%[^\r\n]*+)*+@relation\s)");
    static const QRegularExpression boxed(
        R"(\A\s*(?:[\x{2500}-\x{257F}]{3,}|\+[-+=]+\+) *\R *([|\x{2502}\x{2503}\x{2551}]))");
    // Two lines in which each cell is in single quotes, a number or NULL.
    static const QRegularExpression singleQuoted(
        R"(\A(?=[^\r\n]*')('(?:[^']|'')*+'|[-+.\deE]++|NULL)([,;\t|])(?1)(?:\2(?1))*+\R(?1)?(?:\2(?1)?)++(?:\R|\z))");
    constexpr std::size_t enoughBytes = 4 << 10;
    const std::string_view first = trimCell(start.substr(0, enoughBytes));
    // Most files start with a name, and need no closer look.
    if (first.empty() || (isAscii(first.front()) && isLetter(first.front())) || first.front() == '"')
        return nullptr;
    const QString text = cellText(start);
    if (text.contains(arff))
        return std::make_unique<ArffRewriter>();
    if (const QRegularExpressionMatch match = boxed.match(text); match.hasMatch())
        return std::make_unique<BoxRewriter>(match.captured(1).toStdString());
    if (const QRegularExpressionMatch match = singleQuoted.match(text); match.hasMatch())
        return std::make_unique<SingleQuoteRewriter>(match.captured(2).front().toLatin1());
    return nullptr;
}

} // namespace claimlens::reading
