#pragma once

#include "engine/pipeline/fitted_pipeline.h"
#include "engine/pipeline/review_queue.h"

namespace claimlens {

/// Keeps a file's flagged claims within a capacity. It is shown all the batches twice, in the same order:
/// first to rank them and then, once closed, to pass the claims that do not fit.
class CapacityGate {
public:
    void rank(const JudgedClaims& claims);
    void close(std::size_t capacity, const JobControl& job);
    void apply(JudgedClaims& claims);

    std::optional<CapacityTie> tie() const { return tie_.fitted > 0 ? std::optional(tie_) : std::nullopt; }

private:
    ReviewQueue queue_;
    std::optional<ReviewQueue::Place> firstOut_;
    RowIndex ranked_ = 0;
    RowIndex applied_ = 0;
    CapacityTie tie_;
};

} // namespace claimlens
