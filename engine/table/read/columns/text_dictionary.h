#pragma once

#include "engine/table/read/source/row_block.h"

#include <cstring>

namespace claimlens::reading {

/// Numbers distinct texts from 0, in order of arrival. Every cell of a category passes through here, so texts
/// are hashed and compared sixteen bytes at a time, and must be followed by `cellPadding` readable bytes.
class TextDictionary {
public:
    std::uint32_t size() const { return static_cast<std::uint32_t>(ends_.size() - 1); }

    /// Padded, and valid until the next new text.
    std::string_view operator[](std::uint32_t index) const {
        return {bytes_.data() + ends_[index], ends_[index + 1] - ends_[index]};
    }

    std::uint32_t intern(std::string_view text) {
        const Piece first = pieceOf(text, 0);
        const std::uint32_t hash = hashOf(text, first);
        for (std::size_t at = hash & mask_;; at = (at + 1) & mask_) {
            const Slot slot = slots_[at];
            if (slot.index == emptySlot)
                return add(text, hash, at);
            if (slot.hash != hash)
                continue;
            const std::string_view known = (*this)[slot.index];
            if (known.size() == text.size() && pieceOf(known, 0) == first &&
                (text.size() <= sizeof(Piece) || known == text))
                return slot.index;
        }
    }

    /// Starts to fetch the place where `text` will be looked up, which in a large dictionary is not in the
    /// cache.
    void prefetch(std::string_view text) const;

private:
    struct Piece {
        std::uint64_t low = 0;
        std::uint64_t high = 0;
        bool operator==(const Piece&) const = default;
    };
    static constexpr std::uint32_t emptySlot = ~std::uint32_t{0};
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t index = emptySlot;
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

    static std::uint32_t hashOf(std::string_view text, Piece first) {
        const auto mix = [](std::uint64_t state, Piece piece) {
            state = (state ^ piece.low) * 0x9E37'79B9'7F4A'7C15;
            state = (state ^ (state >> 32) ^ piece.high) * 0xD6E8'FEB8'6659'FD93;
            return state ^ (state >> 32);
        };
        std::uint64_t state = mix(text.size(), first);
        for (std::size_t offset = sizeof(Piece); offset < text.size(); offset += sizeof(Piece))
            state = mix(state, pieceOf(text, offset));
        return static_cast<std::uint32_t>((state * 0x9E37'79B9'7F4A'7C15) >> 32);
    }

    std::uint32_t add(std::string_view text, std::uint32_t hash, std::size_t slot);

    std::vector<char> bytes_;
    std::vector<std::size_t> ends_{0};
    /// One empty slot at first, so that a column that needs no dictionary pays little for it.
    std::vector<Slot> slots_{Slot()};
    std::size_t mask_ = 0;
};

} // namespace claimlens::reading
