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
    /// The row number, the model's figures, then the claim's own columns.
    Table table;
    std::size_t addedColumns = 0;
    /// For each row, its place among the assessed claims.
    Rows claims;
};

ClaimList listClaims(const Comparison& comparison, std::size_t model, const ClaimFilter& filter,
                     const JobControl& job = {});

/// `name`, or a variation on it that `taken` lacks.
QString unusedName(QString name, const QStringList& taken);

} // namespace claimlens
