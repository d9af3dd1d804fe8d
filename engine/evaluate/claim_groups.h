#pragma once

#include "engine/core/rows.h"

namespace claimlens {

/// Which claims go together, such as the rows of one policy. Intervals count each group once, since alike
/// claims say little more than one of them does.
class ClaimGroups {
public:
    /// Every claim stands alone.
    ClaimGroups() = default;
    /// Claims with the same number are one group.
    explicit ClaimGroups(Rows groupOfClaim);

    bool areIndependent() const { return groupOf_.empty(); }
    /// The groups of some of the claims, which are then known by their place among `claims`.
    ClaimGroups among(std::span<const RowIndex> claims) const;
    /// How many groups have a claim of each class.
    std::vector<std::size_t> countWithClass(std::span<const ClassIndex> labels, std::size_t classCount) const;

    /// Calls `visit` with the claims of each group in turn.
    template <class Visit>
    void forEach(std::size_t claimCount, Visit visit) const {
        for (RowIndex claim = 0; areIndependent() && claim < claimCount; ++claim)
            visit(std::span<const RowIndex>(&claim, 1));
        RowIndex begin = 0;
        for (const RowIndex end : ends_) {
            visit(std::span<const RowIndex>(members_).subspan(begin, end - begin));
            begin = end;
        }
    }

private:
    Rows groupOf_;
    /// The claims group by group, and where each group ends among them.
    Rows members_;
    Rows ends_;
};

} // namespace claimlens
