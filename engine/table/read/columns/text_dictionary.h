#pragma once

#include "engine/table/read/source/row_block.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace claimlens::reading {

/// Numbers distinct texts from 0, in order of arrival. Every cell of a category passes through here, so texts
/// are hashed and compared sixteen bytes at a time, and must be followed by `cellPadding` readable bytes.
class TextDictionary {
public:
    std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }

    /// Padded, and valid until the next new text.
    std::string_view operator[](std::uint32_t index) const {
        const Entry& entry = entries_[index];
        return {entry.size <= sizeof(Piece) ? reinterpret_cast<const char*>(&entry)
                                            : &longTexts_[entry.begin],
                entry.size};
    }
    /// How often the text has been interned.
    std::uint32_t uses(std::uint32_t index) const { return entries_[index].uses; }

    std::uint32_t intern(std::string_view text) { return findOrAdd(text, hashOf(text, pieceOf(text, 0))); }

    /// Interns each, quickly where few are distinct. `text` is that of the cells' block.
    void internCells(const char* text, std::span<const RowBlock::Cell> cells, std::int32_t* indexes);

    /// Interns each, quickly where the dictionary is too large for the cache.
    std::vector<std::uint32_t> internAll(const std::vector<std::string_view>& texts);

private:
    struct Piece {
        std::uint64_t low = 0;
        std::uint64_t high = 0;
    };
    struct Entry {
        Piece start;
        /// In `longTexts_`, for a text that is longer than its start.
        std::uint64_t begin = 0;
        std::uint32_t size = 0;
        std::uint32_t uses = 0;
    };
    static_assert(sizeof(Entry) >= sizeof(Piece) + cellPadding);
    struct Slot {
        /// 0 if the slot is empty.
        std::uint32_t hash = 0;
        std::uint32_t index = 0;
    };

    /// Sixteen bytes from `offset`, with zeros past the text's end.
    static Piece pieceOf(std::string_view text, std::size_t offset) {
        static constexpr std::uint64_t onesThenZeros[] = {~0ULL, ~0ULL, 0, 0};
        Piece piece;
        Piece mask;
        std::memcpy(&piece, text.data() + offset, sizeof piece);
        std::memcpy(&mask,
                    reinterpret_cast<const char*>(onesThenZeros) + sizeof mask -
                        std::min(text.size() - offset, sizeof mask),
                    sizeof mask);
        return {piece.low & mask.low, piece.high & mask.high};
    }

    /// Never 0.
    static std::uint32_t hashOf(std::string_view text, Piece start) {
        const auto mix = [](std::uint64_t state, Piece piece) {
            state = (state ^ piece.low) * 0x9E37'79B9'7F4A'7C15 + piece.high * 0xD6E8'FEB8'6659'FD93;
            return (state ^ (state >> 32)) * 0x9E37'79B9'7F4A'7C15;
        };
        std::uint64_t state = mix(0, start);
        for (std::size_t offset = sizeof(Piece); offset < text.size(); offset += sizeof(Piece))
            state = mix(state, pieceOf(text, offset));
        return static_cast<std::uint32_t>(state >> 32) | 0x8000'0000U;
    }

    bool holds(const Entry& entry, std::string_view text, Piece start) const {
        if (((entry.start.low ^ start.low) | (entry.start.high ^ start.high) | (entry.size ^ text.size())) !=
            0)
            return false;
        return text.size() <= sizeof(Piece) ||
               std::memcmp(&longTexts_[entry.begin], text.data(), text.size()) == 0;
    }

    std::uint32_t findOrAdd(std::string_view text, std::uint32_t hash);
    void growSlots();

    std::vector<Entry> entries_;
    /// Ends with padding.
    std::vector<char> longTexts_;
    /// One empty slot at first, so that a column that needs no dictionary pays little for it.
    std::vector<Slot> slots_{Slot()};
    std::size_t mask_ = 0;
};

} // namespace claimlens::reading
