#include "engine/pipeline/capacity_gate.h"

namespace claimlens {

void CapacityGate::rank(const JudgedClaims& claims) {
    std::vector<ReviewQueue::Place> places;
    for (RowIndex row = 0; row < claims.decided.size(); ++row)
        if (claims.decided[row] == 1)
            places.push_back(ReviewQueue::placeOf(claims.worth[row], ranked_ + row));
    queue_.add(places);
    ranked_ += static_cast<RowIndex>(claims.decided.size());
}

void CapacityGate::close(std::size_t capacity, const JobControl& job) {
    firstOut_ = queue_.firstLeftOut(capacity, job);
}

void CapacityGate::apply(JudgedClaims& claims) {
    if (!firstOut_)
        return;
    for (RowIndex row = 0; row < claims.decided.size(); ++row) {
        if (claims.decided[row] != 1)
            continue;
        const ReviewQueue::Place place = ReviewQueue::placeOf(claims.worth[row], applied_ + row);
        claims.decided[row] = place < *firstOut_ ? 1 : 0;
        if (ReviewQueue::areTied(place, *firstOut_)) {
            ++tie_.tied;
            tie_.fitted += claims.decided[row];
        }
    }
    applied_ += static_cast<RowIndex>(claims.decided.size());
}

} // namespace claimlens
