#pragma once

#include "engine/table/table.h"

#include <set>

namespace claimlens {

/// The columns that scoring or a review list added to a table, from which no model may learn.
/// They are known by standing together: a probability or score, and a decision just after it.
std::set<std::size_t> ownColumnsOf(const Table& table);

} // namespace claimlens
