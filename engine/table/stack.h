#pragma once

#include "engine/table/table.h"

namespace claimlens {

/// The rows of all, under the first's names. Their columns agree in order and type.
Table stackTables(std::span<const Table> tables);

} // namespace claimlens
