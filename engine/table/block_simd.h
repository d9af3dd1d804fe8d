#pragma once

#include "engine/table/column.h"

// The loops over a block of rows that most steps spend their time in, with the processor's widest vectors.

namespace claimlens::block_simd {

enum class Work : std::uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    If,
    And,
    Or
};

/// As a formula does, with truths as 1 and 0. If takes three arguments, And and Or any number, and the rest
/// two.
void apply(Work work, std::span<const double* const> arguments, std::span<double> results);

/// `values` has one for a gap, and then one for each code.
void lookUp(const LevelCode* codes, std::span<const double> values, std::span<double> results);

std::size_t countGaps(std::span<const double> values);

/// Sets a bit in `words` for each value that is neither 0 nor a gap.
void markTruths(std::span<const double> values, std::uint64_t* words);

inline constexpr std::size_t packedLanes = 8;

/// Copies the values whose bits are set, and counts them. `packed` has room for them and packedLanes more.
std::size_t pack(std::span<const double> values, const std::uint64_t* words, double* packed);
std::size_t pack(std::span<const LevelCode> values, const std::uint64_t* words, LevelCode* packed);
std::size_t pack(std::span<const RowIndex> values, const std::uint64_t* words, RowIndex* packed);

} // namespace claimlens::block_simd
