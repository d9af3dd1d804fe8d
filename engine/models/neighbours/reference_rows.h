#pragma once

#include "engine/core/job_control.h"
#include "engine/prepare/sample.h"

namespace claimlens {

class ArchiveReader;

/// Rows as the distance sees them, row by row: the numbers in their own units, and the levels.
struct Points {
    std::uint64_t numberCount = 0;
    std::uint64_t categoryCount = 0;
    std::vector<double> numbers{};
    std::vector<Level> levels{};

    static Points of(const Features& features, std::span<const RowIndex> rows);

    std::span<const double> numbersOf(std::size_t point) const {
        return {numbers.data() + point * numberCount, numberCount};
    }
    std::span<const Level> levelsOf(std::size_t point) const {
        return {levels.data() + point * categoryCount, categoryCount};
    }

    static void fields(auto& self, auto& archive) {
        archive("numberCount", self.numberCount);
        archive("categoryCount", self.categoryCount);
        archive("numbers", self.numbers);
        archive("levels", self.levels);
    }
};

/// The sum of the squares of (a - b) * scale, which is the same on every processor.
double scaledSquaredDistance(std::span<const double> a, std::span<const double> b,
                             std::span<const double> scales);

/// The training rows among which neighbours are sought. Equal rows share one point, so that thousands of them
/// cost no more than one, and the points stand in a scrambled order.
struct ReferenceRows {
    Points points{};
    /// Point i has the rows from firstRow[i] to just before firstRow[i + 1].
    std::vector<std::uint32_t> firstRow{};
    /// As indexes into the sample.
    Rows rows{};
    Labels labels{};

    /// `chosen` are rows of the sample, and there is at least one.
    static ReferenceRows of(const Sample& sample, std::span<const RowIndex> chosen, const JobControl& job);
    static ReferenceRows load(const ArchiveReader& archive, const Schema& schema, std::size_t classCount);

    std::size_t pointCount() const { return firstRow.size() - 1; }
    bool hasEqualRows() const { return pointCount() < rows.size(); }
    std::uint32_t rowsAt(std::size_t point) const { return firstRow[point + 1] - firstRow[point]; }

    static void fields(auto& self, auto& archive) {
        archive("points", self.points);
        archive("firstRow", self.firstRow);
        archive("rows", self.rows);
        archive("labels", self.labels);
    }
};

} // namespace claimlens
