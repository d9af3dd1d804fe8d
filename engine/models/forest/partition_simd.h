#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace claimlens {

/// How many places after the end of each list must exist. Those of `items` are left as they were.
inline constexpr std::size_t partitionPadding = 16;

/// Moves to the front the items whose key has at most `lastLeft` in its byte `byte`, counting from the
/// lowest, and returns how many they are. Each side keeps its order. `keys` is spoiled.
std::size_t partitionByByte(std::span<std::uint32_t> items, std::uint32_t* keys, std::size_t byte,
                            std::uint8_t lastLeft);

} // namespace claimlens
