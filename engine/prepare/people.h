#pragma once

#include "engine/prepare/roles.h"

namespace claimlens {

/// What the rows that share a value of one column have in common.
struct SharedValues {
    enum class Reading : std::uint8_t {
        /// Numbered things, such as repair shops, that bear on the outcome and could also be people.
        Unsure,
        /// A quantity, such as a premium, that only one person's rows have in common.
        PersonalAmount,
        /// It names a person or a policy.
        Person,
    };

    std::size_t column = 0;
    Reading reading = Reading::Unsure;
    /// How many other columns keep one value within each of its values.
    std::size_t traitCount = 0;
};

/// The columns whose values tie some of `rows` together, the surest first. Rows that are in one of `groups`
/// already, which is empty or numbers every row of the table, count once.
std::vector<SharedValues> findSharedValues(const Table& table, const Outcome& outcome, const Rows& rows,
                                           const ColumnUses& uses, const Rows& groups,
                                           const JobControl& job = {});

} // namespace claimlens
