#include "engine/table/read/columns/text_dictionary.h"

#include "engine/core/memory.h"

#include <array>
#include <hwy/cache_control.h>

namespace claimlens::reading {
namespace {

constexpr std::size_t manySlots = 4096;

/// A small table is kept sparse, since each collision is a mispredicted branch in every row.
std::size_t mostEntries(std::size_t slotCount) {
    return slotCount / (slotCount < manySlots ? 8 : 2);
}

} // namespace

void TextDictionary::internCells(const char* text, std::span<const RowBlock::Cell> cells,
                                 std::int32_t* indexes) {
    for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
        // Nearly always, the text is short and in the first slot that it could have. With no call in that
        // loop, all that it needs stays in registers.
        const Slot* const table = slots_.data();
        Entry* const entries = entries_.data();
        const std::size_t mask = mask_;
        while (entries != nullptr && cell->size <= sizeof(Piece)) {
            const std::string_view known(text + cell->begin, cell->size);
            const Piece start = pieceOf(known, 0);
            const std::uint32_t index = table[hashOf(known, start) & mask].index;
            if (!holds(entries[index], known, start))
                break;
            ++entries[index].uses;
            *indexes++ = static_cast<std::int32_t>(index);
            if (++cell == cells.end())
                return;
        }
        *indexes++ = static_cast<std::int32_t>(intern({text + cell->begin, cell->size}));
    }
}

std::vector<std::uint32_t> TextDictionary::internAll(const std::vector<std::string_view>& texts) {
    constexpr std::size_t textsAtATime = 32;
    std::vector<std::uint32_t> indexes(texts.size());
    std::array<std::uint32_t, textsAtATime> hashes{};
    for (std::size_t first = 0; first < texts.size(); first += textsAtATime) {
        const std::size_t count = std::min(textsAtATime, texts.size() - first);
        for (std::size_t at = 0; at < count; ++at) {
            hashes[at] = hashOf(texts[first + at], pieceOf(texts[first + at], 0));
            hwy::Prefetch(&slots_[hashes[at] & mask_]);
        }
        for (std::size_t at = 0; at < count; ++at)
            hwy::Prefetch(entries_.data() + slots_[hashes[at] & mask_].index);
        for (std::size_t at = 0; at < count; ++at)
            indexes[first + at] = findOrAdd(texts[first + at], hashes[at]);
    }
    return indexes;
}

std::uint32_t TextDictionary::findOrAdd(std::string_view text, std::uint32_t hash) {
    const Piece start = pieceOf(text, 0);
    if (entries_.size() == mostEntries(slots_.size()))
        growSlots();
    std::size_t at = hash & mask_;
    for (; slots_[at].hash != 0; at = (at + 1) & mask_) {
        if (const Slot slot = slots_[at]; slot.hash == hash && holds(entries_[slot.index], text, start)) {
            ++entries_[slot.index].uses;
            return slot.index;
        }
    }
    slots_[at] = {hash, size()};
    entries_.push_back({start, 0, static_cast<std::uint32_t>(text.size()), 1});
    if (text.size() > sizeof(Piece)) {
        entries_.back().begin = longTexts_.empty() ? 0 : longTexts_.size() - cellPadding;
        longTexts_.resize(entries_.back().begin + text.size() + cellPadding);
        std::memcpy(&longTexts_[entries_.back().begin], text.data(), text.size());
    }
    return slots_[at].index;
}

void TextDictionary::growSlots() {
    constexpr std::size_t fewestSlots = 128;
    const std::size_t count = std::max(fewestSlots, slots_.size() * (slots_.size() < manySlots ? 4 : 2));
    std::vector<Slot> larger = largeVector<Slot>(count);
    mask_ = count - 1;
    for (const Slot& moving : slots_) {
        if (moving.hash == 0)
            continue;
        std::size_t at = moving.hash & mask_;
        while (larger[at].hash != 0)
            at = (at + 1) & mask_;
        larger[at] = moving;
    }
    slots_ = std::move(larger);
    reserveLarge(entries_, mostEntries(count));
}

} // namespace claimlens::reading
