#pragma once

#include "engine/table/table.h"

namespace claimlens {

enum class SecondFileUse : std::uint8_t { Validation, Test };

/// The rows of both tables, with a new last column to split by: train for the first, and `use` for the
/// second. Throws DataError if the second lacks a column of the first.
Table withSecondFile(const Table& first, const Table& second, SecondFileUse use);

} // namespace claimlens
