#pragma once

#include "engine/study/comparison.h"

namespace claimlens {

/// Which of the assessed claims to list. Left empty, a side takes any class.
struct ClaimFilter {
    std::optional<ClassIndex> actual{};
    std::optional<ClassIndex> decided{};

    static ClaimFilter flagged() { return {.decided = 1}; }
    bool operator==(const ClaimFilter&) const = default;
};

/// Claims by expected saving, highest first.
struct ClaimList {
    static constexpr std::size_t probabilityColumn = 1;
    static constexpr std::size_t savingColumn = 2;

    /// The row number, the model's figures, then the claim's own columns.
    Table table;

    /// For each row, its place among the assessed claims.
    Rows claims;
};

ClaimList listClaims(const Comparison& comparison, std::size_t model, const ClaimFilter& filter,
                     const JobControl& job = {});

} // namespace claimlens
