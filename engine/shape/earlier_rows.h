#pragma once

#include "engine/table/table.h"

#include <map>

namespace claimlens {

/// What a study's history steps saw of its own rows, kept so that those count as earlier when new claims are
/// scored. It is filled by applying the steps to the study's table.
class EarlierRows {
public:
    /// A step's index, and a call such as EARLIER_COUNT as written there.
    using Call = std::pair<std::size_t, QString>;

    /// Until `recalling`, keeps `events`, whose rows have these origins, and gives nothing. After, gives what
    /// was kept.
    Table exchange(const Call& call, const Table& events, const Rows& origins);

    /// Without the rows that `isLeftOut` marks, by origin.
    EarlierRows recalling(const std::vector<bool>& isLeftOut) const;

    void forget(std::size_t step);
    bool isEmpty() const { return kept_.empty(); }

private:
    struct Kept {
        Table events;
        /// As Shaping::origins.
        Rows origins;
    };

    std::map<Call, Kept> kept_;
    bool isRecalling_ = false;
};

} // namespace claimlens
