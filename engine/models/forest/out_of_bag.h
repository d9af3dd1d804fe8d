#pragma once

#include "engine/core/rows.h"

namespace claimlens {

/// Which of some training rows each tree of a forest never saw.
struct OutOfBag {
    static constexpr std::size_t rowsPerWord = 64;

    /// Ascending.
    Rows rows{};
    /// By tree, a bit for each of `rows`, set where it is out of that tree's bag.
    std::vector<std::vector<std::uint64_t>> words{};

    std::span<const std::uint64_t> of(std::size_t tree) const { return words[tree]; }
    std::size_t wordsPerTree() const { return (rows.size() + rowsPerWord - 1) / rowsPerWord; }

    bool operator==(const OutOfBag&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("rows", self.rows);
        archive("words", self.words);
    }
};

} // namespace claimlens
