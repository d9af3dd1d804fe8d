#pragma once

#include "engine/table/table.h"

#include <array>

namespace claimlens {

enum class SecondFileUse : std::uint8_t { Validation, Test };

constexpr auto savedNames(SecondFileUse) {
    return std::array{"validation", "test"};
}

/// The rows of both tables, with a new last column to split by: train for the first, and `use` for the
/// second. Throws DataError if the second lacks a column of the first.
Table withSecondFile(const Table& first, const Table& second, SecondFileUse use);

} // namespace claimlens
