#pragma once

#include "engine/models/neighbours/neighbour_votes.h"

// Trying several values of k on training rows, for tuning and for the chart of errors.

namespace claimlens {

inline constexpr std::array<std::size_t, 16> triedKs{1,  3,  5,   7,   10,  15,  20,  30,
                                                     45, 65, 100, 150, 220, 330, 500, 750};
/// Each is tried only while held-out AUC is still rising, since the time to search grows with k.
inline constexpr std::array<std::size_t, 5> furtherKs{1200, 2000, 3200, 5000, 8000};
inline constexpr std::size_t fewestTuningRows = 10'000;

std::size_t searchedRowLimit(const Settings& settings);

/// The rows of a sample that are searched, and their votes.
struct Electorate {
    Rows rows;
    std::shared_ptr<const NeighbourVotes> votes;

    Electorate(const Sample& sample, const Settings& settings, std::uint64_t seed, const JobControl& job);
};

/// Those of triedKs that suit so many rows.
std::vector<std::size_t> ksToTry(std::size_t rows);

/// For each k: leave-one-out, or out of fold where that would not be honest.
std::vector<HeldOutScores> heldOutVotes(const FitRequest& request, const Electorate& whole,
                                        std::span<const std::size_t> ks);

} // namespace claimlens
