#include "engine/shape/earlier_rows.h"

namespace claimlens {

Table EarlierRows::exchange(const Call& call, const Table& events, const Rows& origins) {
    if (isRecalling_)
        return kept_.at(call).events;
    kept_[call] = {events, origins};
    return {};
}

EarlierRows EarlierRows::recalling(const std::vector<bool>& isLeftOut) const {
    EarlierRows recalled;
    recalled.isRecalling_ = true;
    for (const auto& [call, kept] : kept_) {
        const Rows& origins = kept.origins;
        const Rows rows = rowsWhere(kept.events.rowCount(),
                                    [&](RowIndex row) { return !isLeftOut[origins.empty() ? row : origins[row]]; });
        recalled.kept_[call].events = kept.events.select(rows);
    }
    return recalled;
}

} // namespace claimlens
