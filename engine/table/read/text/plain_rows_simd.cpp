#include "engine/table/read/text/plain_rows.h"

#include "engine/table/read/source/limits.h"

#include <algorithm>
#include <array>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/table/read/text/plain_rows_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

// The text is taken a stretch of 64 bytes at a time. A mask has a bit for each byte, the first in its lowest.

HWY_BEFORE_NAMESPACE();
namespace claimlens::reading::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Mask = std::uint64_t;
constexpr std::uint32_t stretchBytes = 64;

HWY_INLINE Mask maskOf(const char* stretch, char wanted) {
    const hn::CappedTag<std::uint8_t, stretchBytes> tag;
    Mask mask = 0;
    for (std::size_t at = 0; at < stretchBytes; at += hn::Lanes(tag)) {
        const auto bytes = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(stretch) + at);
        Mask bits = 0;
        hn::StoreMaskBits(tag, hn::Eq(bytes, hn::Set(tag, static_cast<std::uint8_t>(wanted))),
                          reinterpret_cast<std::uint8_t*>(&bits));
        mask |= bits << at;
    }
    return mask;
}

/// Moves a mask on by one byte, and `carry` brings in the last bit of the stretch before.
HWY_INLINE Mask following(Mask mask, Mask& carry) {
    return (mask << 1) | std::exchange(carry, mask >> (stretchBytes - 1));
}

/// The bytes that have an odd number of set bits up to and including their own.
HWY_INLINE Mask afterOddCount(Mask mask) {
    for (std::uint32_t shift = 1; shift < stretchBytes; shift *= 2)
        mask ^= mask << shift;
    return mask;
}

/// Finds what ends each cell and row, and checks that the text is plain.
class StretchReader {
public:
    explicit StretchReader(char separator) : separator_(separator) {}

    bool isPlain() const { return faults_ == 0; }
    bool hasQuotes() const { return allQuotes_ != 0; }

    /// Returns the ends of cells, among which are the line feeds.
    HWY_INLINE Mask read(const char* stretch, Mask& lineFeeds) {
        lineFeeds = maskOf(stretch, '\n');
        const Mask returns = maskOf(stretch, '\r');
        const Mask quotes = maskOf(stretch, '"');
        Mask ends = maskOf(stretch, separator_) | lineFeeds;
        faults_ |= following(returns, wasReturn_) & ~lineFeeds;
        allQuotes_ |= quotes;
        if (!hasQuotes()) {
            wasEnd_ = ends >> (stretchBytes - 1);
            return ends;
        }
        // From each opening quote to just before its closing one.
        const Mask quoted = afterOddCount(quotes) ^ (Mask{0} - wasQuoted_);
        wasQuoted_ = quoted >> (stretchBytes - 1);
        ends &= ~quoted;
        faults_ |= quoted & (lineFeeds | returns);
        faults_ |= quotes & quoted & ~following(ends, wasEnd_);
        faults_ |= following(quotes & ~quoted, wasClosingQuote_) & ~(ends | returns);
        return ends;
    }

private:
    char separator_;
    Mask faults_ = 0;
    Mask allQuotes_ = 0;
    /// 1 if so of the last byte that was read.
    Mask wasEnd_ = 1;
    Mask wasReturn_ = 0;
    Mask wasQuoted_ = 0;
    Mask wasClosingQuote_ = 0;
};

/// For each pattern of eight bits, the places of those that are set.
alignas(64) constexpr auto setBitPlaces = [] {
    std::array<std::array<std::uint32_t, 8>, 256> table{};
    for (std::uint32_t bits = 0; bits < table.size(); ++bits)
        for (std::uint32_t place = 0, count = 0; place < 8; ++place)
            if (((bits >> place) & 1U) != 0)
                table[bits][count++] = place;
    return table;
}();

/// Lists the places of the set bits with no branch to mispredict, and may write up to eight places too many.
HWY_INLINE void listPlaces(Mask mask, std::uint32_t first, std::uint32_t* places) {
    const hn::CappedTag<std::uint32_t, 8> tag;
    auto base = hn::Set(tag, first);
    for (std::uint32_t shift = 0; shift < stretchBytes; shift += 8) {
        const auto bits = static_cast<std::uint8_t>(mask >> shift);
        for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(tag))
            hn::StoreU(hn::Add(hn::LoadU(tag, &setBitPlaces[bits][lane]), base), tag, places + lane);
        places += hwy::PopCount(bits);
        base = hn::Add(base, hn::Set(tag, 8));
    }
}

/// Each cell lies between one of `ends` and the next.
HWY_INLINE void writeCells(const char* text, const std::uint32_t* ends, std::size_t count, bool hasQuotes,
                           RowBlock::Cell* cells) {
    for (std::size_t index = 0; index < count; ++index)
        cells[index] = {ends[index] + 1, ends[index + 1] - ends[index] - 1};
    for (std::size_t index = 0; hasQuotes && index < count; ++index) {
        const std::uint32_t quotes = text[cells[index].begin] == '"' ? 1 : 0;
        cells[index] = {cells[index].begin + quotes, cells[index].size - 2 * quotes};
    }
}

/// Takes each row's CR off its last cell. False if a row is near a limit.
bool finishRows(std::string_view text, RowBlock& block) {
    for (const RowBlock::Row& row : block.rows) {
        RowBlock::Cell& last = block.cells[row.firstCell + row.cellCount - 1];
        const std::uint32_t end = last.begin + last.size;
        if (row.cellCount > maxColumns || end - block.cells[row.firstCell].begin > maxCellBytes)
            return false;
        // A quoted cell has lost its CR and still has its closing quote.
        last.size -= last.size > 0 && (text[end - 1] == '\r' || text[end - 1] == '"') ? 1 : 0;
    }
    return true;
}

bool splitPlainText(std::string_view text, char separator, LineNumber line, RowBlock& block) {
    // The ends of cells are listed for this much of the text at a time, so that they stay in the cache.
    constexpr std::uint32_t bytesAtATime = 64 * stretchBytes;
    std::array<std::uint32_t, 1 + bytesAtATime + 8> ends;
    // As if a cell had ended just before the text.
    ends[0] = ~std::uint32_t{0};
    StretchReader reader(separator);
    std::array<char, stretchBytes> lastStretch;
    lastStretch.fill(' ');
    const std::size_t wholeStretches = text.size() / stretchBytes * stretchBytes;
    text.copy(lastStretch.data(), stretchBytes, wholeStretches);
    std::uint32_t cellCount = 0;
    std::uint32_t firstInRow = 0;
    for (std::uint32_t first = 0; first < text.size(); first += bytesAtATime) {
        std::uint32_t listed = 0;
        const std::size_t last = std::min<std::size_t>(text.size(), first + bytesAtATime);
        for (std::uint32_t at = first; at < last; at += stretchBytes) {
            Mask lineFeeds = 0;
            const Mask found = reader.read(at < wholeStretches ? &text[at] : lastStretch.data(), lineFeeds);
            listPlaces(found, at, &ends[1 + listed]);
            for (; lineFeeds != 0; lineFeeds &= lineFeeds - 1) {
                const Mask upToLineFeed = lineFeeds ^ (lineFeeds - 1);
                const auto next =
                    static_cast<std::uint32_t>(cellCount + listed + hwy::PopCount(found & upToLineFeed));
                RowBlock::Row& row = block.rows.emplace_back();
                row.firstCell = firstInRow;
                row.cellCount = next - firstInRow;
                row.line = line++;
                firstInRow = next;
            }
            listed += static_cast<std::uint32_t>(hwy::PopCount(found));
        }
        if (!reader.isPlain())
            return false;
        if (block.cells.size() < cellCount + listed)
            block.cells.resize(cellCount + listed);
        writeCells(text.data(), ends.data(), listed, reader.hasQuotes(), block.cells.data() + cellCount);
        ends[0] = ends[listed];
        cellCount += listed;
    }
    block.cells.resize(cellCount);
    return finishRows(text, block);
}

} // namespace claimlens::reading::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace claimlens::reading {

HWY_EXPORT(splitPlainText);

bool splitPlainRows(std::string_view text, char separator, LineNumber firstLine, RowBlock& block) {
    if (text.ends_with('\n') && HWY_DYNAMIC_DISPATCH(splitPlainText)(text, separator, firstLine, block))
        return true;
    block.rows.clear();
    return false;
}

} // namespace claimlens::reading
#endif
