#include "engine/shape/earlier_rows.h"

namespace claimlens {

Table EarlierRows::exchange(const Call& call, const Table& events, const Rows& origins) {
    if (isRecalling_)
        return kept_[call].events;
    kept_[call] = {events, origins};
    return {};
}

void EarlierRows::forget(std::size_t step) {
    std::erase_if(kept_, [&](const auto& entry) { return entry.first.first == step; });
}

EarlierRows EarlierRows::recalling(const std::vector<bool>& isLeftOut) const {
    EarlierRows recalled;
    recalled.isRecalling_ = true;
    for (const auto& [call, kept] : kept_) {
        const Rows& origins = kept.origins;
        const Rows rows = rowsWhere(kept.events.rowCount(), [&](RowIndex row) {
            return !isLeftOut[origins.empty() ? row : origins[row]];
        });
        recalled.kept_[call].events = kept.events.select(rows);
    }
    return recalled;
}

} // namespace claimlens
