#pragma once

#include "engine/table/table.h"

#include <array>

namespace claimlens {

enum class SecondFileUse : std::uint8_t { Validation, Test };

constexpr auto savedNames(SecondFileUse) {
    return std::array{"validation", "test"};
}

/// The rows of both files, with a new last column to split by: train for the first, and `use` for the second.
/// The second comes in one or more parts, with the first's names, types and spellings of levels. It may lack
/// the columns that are empty in the first.
Table withSecondFile(const Table& first, std::span<const Table> second, SecondFileUse use);

/// Whether withSecondFile made it. Its first level is the first file's.
bool isPartColumn(const Column& column);

} // namespace claimlens
