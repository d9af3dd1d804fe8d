#pragma once

#include "engine/core/job_control.h"
#include "engine/models/scores.h"

namespace claimlens {

/// Both lists ascend, and all that are wanted were scored.
Scores scoresOfRows(const Rows& scoredRows, const Scores& scores, const Rows& wanted);

struct BlendShare {
    /// A place among the candidates.
    std::size_t candidate = 0;
    std::uint32_t percent = 0;

    bool operator==(const BlendShare&) const = default;
};

struct BlendWeights {
    /// The heaviest first.
    std::vector<BlendShare> shares{};
    /// The blend's, of the rows that all its members scored.
    HeldOutScores heldOut{};
};

/// Starts from the candidate with the least log loss, and adds others while one clearly lowers it. Any two
/// choices are compared on the rows that both scored. Each candidate's rows ascend, and index `labels`.
BlendWeights weighCandidates(std::span<const HeldOutScores> candidates, const Labels& labels,
                             std::size_t mostMembers, const JobControl& job);

} // namespace claimlens
