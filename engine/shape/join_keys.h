#pragma once

#include "engine/shape/key_codes.h"
#include "engine/shape/step.h"
#include "engine/shape/step_effect.h"

namespace claimlens {

struct KeyMatching {
    /// The key columns.
    Table here;
    Table there;
    /// `own` are the rows there, and `other` those here.
    KeyCodes codes{};
    /// None for a gap, and then how many have each key.
    Rows rowsThere{};
    JoinCounts counts{};
};

/// Throws DataError for keys that are unknown or of different types.
KeyMatching matchKeys(const Table& here, const Table& there, const std::vector<JoinKey>& keys);

} // namespace claimlens
