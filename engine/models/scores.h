#pragma once

#include "engine/core/rows.h"

namespace claimlens {

/// A probability for each class of each row, row by row.
struct Scores {
    std::uint32_t classCount = 2;
    std::vector<double> values{};

    static Scores zeros(std::size_t rows, std::size_t classes) {
        return {static_cast<std::uint32_t>(classes), std::vector<double>(rows * classes)};
    }

    std::size_t rowCount() const { return values.size() / classCount; }
    std::span<double> row(std::size_t index) { return {values.data() + index * classCount, classCount}; }
    std::span<const double> row(std::size_t index) const {
        return {values.data() + index * classCount, classCount};
    }

    std::vector<double> ofClass(std::size_t classIndex) const {
        std::vector<double> column(rowCount());
        for (std::size_t index = 0; index < column.size(); ++index)
            column[index] = values[index * classCount + classIndex];
        return column;
    }

    bool operator==(const Scores&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("classCount", self.classCount);
        archive("values", self.values);
    }
};

/// Scores of training rows, each from a model that was fitted without that row: out of fold, out of bag or
/// leave-one-out. They may cover only a sample of the rows.
struct HeldOutScores {
    /// As indexes into the training set.
    Rows rows{};
    Scores scores{};

    bool operator==(const HeldOutScores&) const = default;
    static void fields(auto& self, auto& archive) {
        archive("rows", self.rows);
        archive("scores", self.scores);
    }
};

} // namespace claimlens
