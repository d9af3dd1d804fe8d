#pragma once

#include "engine/prepare/roles.h"

namespace claimlens {

/// Columns that together tell one person from another, as age, postcode and car do, though none does alone.
/// Ascending. Empty unless the rows that agree in them also share their outcome.
Rows findProfile(const Table& table, const Outcome& outcome, const Rows& rows, const ColumnUses& uses,
                 const JobControl& job = {});

/// For each of `rows`, the place of the first that equals it in all of `columns`. A combination that is too
/// common to be one person's ties no rows together.
Rows firstsWithProfile(const Table& table, const Rows& columns, const Rows& rows);

} // namespace claimlens
