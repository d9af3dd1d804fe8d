#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace claimlens::reading {

/// A bit for each byte, set at separators, quotes and line ends, and at the position just past the text.
std::vector<std::uint64_t> findSyntaxBytes(std::string_view text, char separator);

/// LF, CR LF and a lone CR each count once.
std::size_t countLineEnds(std::string_view text);

/// The text's size if it is all ASCII.
std::size_t firstNonAscii(std::string_view text);

} // namespace claimlens::reading
