#pragma once

#include "engine/prepare/roles.h"

namespace claimlens {

/// Which rows are not independent of each other, as the data show it.
struct Dependence {
    /// For each row of the table, the first row of its group. Empty where rows are independent.
    Rows groups{};
    /// The rows that repeat an earlier one, outcome and all. Ascending.
    Rows copies{};
    /// Columns that name a person or a policy.
    QStringList people{};
    /// Quantities that only one person's rows share, where no column names the person.
    QStringList personalAmounts{};
    /// Columns that only together tell one person from another, where nothing else does.
    QStringList profile{};
    /// Predictors that number things such as repair shops, which could also be people.
    QStringList numberedThings{};

    /// The columns that rows are grouped by.
    QStringList keys() const { return people + personalAmounts + profile; }
    Rows withoutCopies(const Rows& rows) const;
    /// Those of `rows` that share no group with any of `others`.
    Rows unrelated(const Rows& rows, const Rows& others) const;

    static void fields(auto& self, auto& archive) {
        archive("groups", self.groups);
        archive("copies", self.copies);
        archive("people", self.people);
        archive("personalAmounts", self.personalAmounts);
        archive("profile", self.profile);
        archive("numberedThings", self.numberedThings);
    }
};

/// Looks at `rows` alone, which all have an outcome. `uses` are the roles before any leak check.
Dependence findDependence(const Table& table, const Outcome& outcome, const Rows& rows,
                          const ColumnUses& uses, const JobControl& job = {});

} // namespace claimlens
