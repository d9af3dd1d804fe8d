#include "engine/evaluate/claim_groups.h"

#include <algorithm>
#include <bitset>

namespace claimlens {

ClaimGroups::ClaimGroups(Rows groupOfClaim)
    : groupOf_(std::move(groupOfClaim)), members_(allRows(groupOf_.size())) {
    std::ranges::stable_sort(members_, {}, [&](RowIndex claim) { return groupOf_[claim]; });
    for (RowIndex end = 1; end <= members_.size(); ++end)
        if (end == members_.size() || groupOf_[members_[end]] != groupOf_[members_[end - 1]])
            ends_.push_back(end);
    if (ends_.size() == members_.size())
        *this = ClaimGroups();
}

ClaimGroups ClaimGroups::among(std::span<const RowIndex> claims) const {
    return areIndependent() ? ClaimGroups() : ClaimGroups(gather(groupOf_, claims));
}

std::vector<std::size_t> ClaimGroups::countWithClass(std::span<const ClassIndex> labels,
                                                     std::size_t classCount) const {
    std::vector<std::size_t> counts(classCount);
    forEach(labels.size(), [&](std::span<const RowIndex> members) {
        std::bitset<maxClasses> seen;
        for (const RowIndex claim : members) {
            counts[labels[claim]] += seen[labels[claim]] ? 0 : 1;
            seen.set(labels[claim]);
        }
    });
    return counts;
}

} // namespace claimlens
