#include "engine/models/neighbours/reference_rows.h"

#include "engine/core/archive.h"
#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"

#include <algorithm>
#include <array>
#include <bit>

namespace claimlens {
namespace {

constexpr std::size_t rowsPerCopy = 1024;

std::size_t countCategories(const Schema& schema) {
    return static_cast<std::size_t>(std::ranges::count_if(schema, &Feature::isCategory));
}

struct HashedRow {
    std::uint64_t hash;
    RowIndex row;
};

/// Quick, and good enough for a hash that is mixed well at the end.
std::uint64_t stirred(std::uint64_t hash, std::uint64_t bits) {
    constexpr std::uint64_t oddMultiplier = 0x9E3779B97F4A7C15U;
    constexpr int turn = 27;
    return std::rotl((hash ^ bits) * oddMultiplier, turn);
}

/// Equal rows end up next to each other.
std::vector<HashedRow> sortedByHash(const Features& features, std::span<const RowIndex> rows,
                                    const JobControl& job) {
    std::vector<HashedRow> hashed(rows.size());
    parallelBlocks(rows.size(), rowsPerCopy, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        const std::span<HashedRow> some = std::span(hashed).subspan(begin, end - begin);
        for (std::size_t index = begin; index < end; ++index)
            hashed[index].row = rows[index];
        for (const FeatureColumn& column : features.columns) {
            if (column.levels.empty())
                for (auto& [hash, row] : some)
                    hash = stirred(hash, std::bit_cast<std::uint64_t>(column.numbers[row]));
            else
                for (auto& [hash, row] : some)
                    hash = stirred(hash, column.levels[row]);
        }
        for (HashedRow& each : some)
            each.hash = Random(each.hash).next();
    });
    std::ranges::sort(hashed, [](const HashedRow& a, const HashedRow& b) {
        return a.hash != b.hash ? a.hash < b.hash : a.row < b.row;
    });
    return hashed;
}

bool rowsAreEqual(const Features& features, RowIndex a, RowIndex b) {
    return std::ranges::all_of(features.columns, [&](const FeatureColumn& column) {
        return column.levels.empty() ? column.numbers[a] == column.numbers[b]
                                     : column.levels[a] == column.levels[b];
    });
}

/// Fresh pages cost more than the copy that fills them, so all cores fetch them.
std::vector<double> zerosOnAllCores(std::size_t count) {
    constexpr std::size_t valuesPerFetch = std::size_t{1} << 18U;
    std::vector<double> values;
    values.reserve(count);
    parallelFor(count / valuesPerFetch, [&](std::size_t part) {
        fetchPages(values.data() + part * valuesPerFetch, valuesPerFetch * sizeof(double));
    });
    values.resize(count);
    return values;
}

/// Columns are copied a few at a time, so that each line of the target is written whole.
template <class Value>
void copyColumns(std::span<const Value* const> columns, std::span<const RowIndex> rows, Value* target) {
    constexpr std::size_t columnsAtOnce = 8;
    for (std::size_t first = 0; first < columns.size(); first += columnsAtOnce) {
        const std::size_t end = std::min(columns.size(), first + columnsAtOnce);
        for (std::size_t index = 0; index < rows.size(); ++index)
            for (std::size_t column = first; column < end; ++column)
                target[index * columns.size() + column] = columns[column][rows[index]];
    }
}

} // namespace

Points Points::of(const Features& features, std::span<const RowIndex> rows) {
    std::vector<const double*> numbers;
    std::vector<const Level*> levels;
    for (std::size_t index = 0; index < features.schema.size(); ++index) {
        if (features.schema[index].isCategory())
            levels.push_back(features.columns[index].levels.data());
        else
            numbers.push_back(features.columns[index].numbers.data());
    }
    Points points{numbers.size(), levels.size(), zerosOnAllCores(rows.size() * numbers.size()),
                  std::vector<Level>(rows.size() * levels.size())};
    // Rows come in any order, so each block reads most of every column, and should be long.
    parallelBlocks(rows.size(), 4 * rowsPerCopy, [&](std::size_t begin, std::size_t end) {
        const std::span<const RowIndex> some = rows.subspan(begin, end - begin);
        copyColumns<double>(numbers, some, points.numbers.data() + begin * numbers.size());
        copyColumns<Level>(levels, some, points.levels.data() + begin * levels.size());
    });
    return points;
}

double scaledSquaredDistance(std::span<const double> a, std::span<const double> b,
                             std::span<const double> scales) {
    const auto squareAt = [&](std::size_t number) {
        const double step = (a[number] - b[number]) * scales[number];
        return step * step;
    };
    // Several sums, so that no addition waits for the one before.
    std::array<double, 4> sums{};
    std::size_t number = 0;
    for (; number + sums.size() <= a.size(); number += sums.size())
        for (std::size_t part = 0; part < sums.size(); ++part)
            sums[part] += squareAt(number + part);
    for (; number < a.size(); ++number)
        sums[0] += squareAt(number);
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

ReferenceRows ReferenceRows::of(const Sample& sample, std::span<const RowIndex> chosen,
                                const JobControl& job) {
    ReferenceRows reference;
    Rows distinct;
    std::uint64_t lastHash = 0;
    for (const auto& [hash, row] : sortedByHash(sample.features, chosen, job)) {
        job.throwIfCancelled();
        if (distinct.empty() || hash != lastHash || !rowsAreEqual(sample.features, distinct.back(), row)) {
            distinct.push_back(row);
            reference.firstRow.push_back(static_cast<std::uint32_t>(reference.rows.size()));
            lastHash = hash;
        }
        reference.rows.push_back(row);
        reference.labels.push_back(sample.labels[row]);
    }
    reference.firstRow.push_back(static_cast<std::uint32_t>(chosen.size()));
    reference.points = Points::of(sample.features, distinct);
    return reference;
}

ReferenceRows ReferenceRows::load(const ArchiveReader& archive, const Schema& schema,
                                  std::size_t classCount) {
    auto reference = archive.take<ReferenceRows>();
    const auto& [points, firstRow, rows, labels] = reference;
    ArchiveReader::require(firstRow.size() >= 2 && firstRow.front() == 0 && firstRow.back() == rows.size() &&
                           std::ranges::adjacent_find(firstRow, std::greater_equal()) == firstRow.end());
    ArchiveReader::require(labels.size() == rows.size() && std::ranges::max(labels) < classCount);
    ArchiveReader::require(points.categoryCount == countCategories(schema) &&
                           points.numberCount == schema.size() - points.categoryCount &&
                           points.numbers.size() == reference.pointCount() * points.numberCount &&
                           points.levels.size() == reference.pointCount() * points.categoryCount);
    ArchiveReader::require(std::ranges::all_of(points.numbers, [](double x) { return std::isfinite(x); }));
    auto level = points.levels.begin();
    while (level != points.levels.end())
        for (const Feature& feature : schema)
            if (feature.isCategory())
                ArchiveReader::require(*level++ < feature.levels.size());
    return reference;
}

} // namespace claimlens
