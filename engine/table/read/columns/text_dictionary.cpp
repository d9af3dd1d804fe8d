#include "engine/table/read/columns/text_dictionary.h"

#include <hwy/cache_control.h>

namespace claimlens::reading {

void TextDictionary::prefetch(std::string_view text) const {
    hwy::Prefetch(&slots_[hashOf(text, pieceOf(text, 0)) & mask_]);
}

std::uint32_t TextDictionary::add(std::string_view text, std::uint32_t hash, std::size_t slot) {
    const std::uint32_t index = size();
    const std::size_t end = ends_.back() + text.size();
    if (end + cellPadding > bytes_.size())
        bytes_.resize(end + std::clamp<std::size_t>(end, 256, 1 << 16));
    std::memcpy(bytes_.data() + ends_.back(), text.data(), text.size());
    ends_.push_back(end);
    slots_[slot] = {hash, index};

    // A small table is kept sparse, since each collision is a mispredicted branch in every row.
    constexpr std::size_t smallTable = 4096;
    if (size() * (slots_.size() < smallTable ? 8 : 2) > slots_.size()) {
        std::vector<Slot> larger(
            std::max<std::size_t>(128, slots_.size() * (slots_.size() < smallTable ? 4 : 2)));
        mask_ = larger.size() - 1;
        for (const Slot& moving : slots_) {
            if (moving.index == emptySlot)
                continue;
            std::size_t at = moving.hash & mask_;
            while (larger[at].index != emptySlot)
                at = (at + 1) & mask_;
            larger[at] = moving;
        }
        slots_ = std::move(larger);
    }
    return index;
}

} // namespace claimlens::reading
