#include "engine/prepare/copies.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/prepare/value_sets.h"

#include <algorithm>

// A *pattern* is one combination of the compared columns and the outcome, and its *size* is the number of
// rows that have it. Rows are taken for copies when many more patterns repeat than would by chance.

namespace claimlens {
namespace {

using Hashes = std::vector<std::uint64_t>;

/// A row's hash is the sum of its cells', so that a column can be taken out of it again.
struct HashedColumn {
    const Column* column;
    std::uint64_t salt;

    std::uint64_t hashOf(std::uint64_t key) const { return Random(key ^ salt).next(); }
    std::uint64_t hashAt(RowIndex row) const { return hashOf(cellKey(*column, row)); }
};

/// A copy may have been given a new number, under any name and in any column.
bool numbersEachRow(const Column& column, const Rows& rows) {
    constexpr double mostRowsPerNumber = 1.01;
    constexpr std::size_t firstRows = 200;
    const auto start = std::span(rows).first(std::min(firstRows, rows.size()));
    const auto hardlyRepeats = [&](std::span<const RowIndex> part, double rowsPerNumber) {
        const ValueSets sets = ValueSets::of(column, part);
        return sets.size() > 0 && sets.meanSize() <= rowsPerNumber;
    };
    // The first rows rule out most columns at little cost.
    return holdsWholeNumbers(column, start) && hardlyRepeats(start, 2) &&
           hardlyRepeats(rows, mostRowsPerNumber);
}

std::vector<HashedColumn> comparedColumns(const Table& table, const Rows& rows, const ColumnUses& uses,
                                          const JobControl& job) {
    std::vector<HashedColumn> columns(uses.size());
    parallelFor(uses.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        const bool isSeen = uses[index].role == Role::Predictor || uses[index].role == Role::Score;
        if (isSeen && !numbersEachRow(table.column(index), rows))
            columns[index] = {&table.column(index), Random(index).next()};
    });
    std::erase_if(columns, [](const HashedColumn& each) { return each.column == nullptr; });
    return columns;
}

Hashes hashRows(std::span<const HashedColumn> columns, const Rows& rows, const JobControl& job) {
    constexpr std::size_t rowsAtOnce = 4096;
    Hashes hashes = largeVector<std::uint64_t>(rows.size());
    parallelBlocks(rows.size(), rowsAtOnce, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        for (const HashedColumn column : columns)
            forEachCellKey(
                *column.column, std::span(rows).subspan(begin, end - begin),
                [&](std::size_t place, std::uint64_t key) { hashes[begin + place] += column.hashOf(key); });
    });
    return hashes;
}

std::size_t countFirsts(const Rows& firsts) {
    std::size_t count = 0;
    for (RowIndex place = 0; place < firsts.size(); ++place)
        count += firsts[place] == place ? 1 : 0;
    return count;
}

/// The rows that are equal but for the outcome, at the place of the first of them.
struct EqualRows {
    std::uint32_t size = 0;
    bool outcomesDiffer = false;
};

std::vector<EqualRows> tallyEqualRows(const Rows& firsts, const Labels& labels) {
    std::vector<EqualRows> sets(firsts.size());
    for (std::size_t place = 0; place < firsts.size(); ++place) {
        EqualRows& set = sets[firsts[place]];
        ++set.size;
        set.outcomesDiffer |= labels[place] != labels[firsts[place]];
    }
    return sets;
}

/// Copies share their outcome. Rows that only happen to be equal differ in it nearly as often as any rows do.
bool outcomesDifferAsUsual(std::span<const EqualRows> sets, const Labels& labels,
                           std::span<const std::size_t> classSizes) {
    const auto commonest = static_cast<ClassIndex>(std::ranges::max_element(classSizes) - classSizes.begin());
    const auto chanceOfAll = [&](std::size_t classSize, const EqualRows& set) {
        return std::pow(static_cast<double>(classSize) / static_cast<double>(sets.size()), set.size);
    };
    double differing = 0;
    double expectedDiffering = 0;
    // Sets with a row outside the commonest class. Equal rows may be low risks, which agree for that reason.
    double telling = 0;
    double expectedTelling = 0;
    for (std::size_t place = 0; place < sets.size(); ++place) {
        const EqualRows& set = sets[place];
        if (set.size < 2)
            continue;
        differing += set.outcomesDiffer ? 1 : 0;
        telling += set.outcomesDiffer || labels[place] != commonest ? 1 : 0;
        expectedTelling += 1 - chanceOfAll(classSizes[commonest], set);
        expectedDiffering += 1;
        for (const std::size_t size : classSizes)
            expectedDiffering -= chanceOfAll(size, set);
    }
    constexpr double usualShare = 0.7;
    constexpr double leastShare = 0.1;
    return differing >= leastShare * expectedDiffering &&
           differing * expectedTelling >= usualShare * expectedDiffering * telling;
}

struct Patterns {
    /// The first row of each.
    Rows rows;
    /// Of the compared columns alone.
    Hashes hashes;
    Labels labels;
    std::vector<double> sizes;
    std::span<const std::size_t> classSizes;
};

Hashes withOutcomes(Hashes hashes, const Labels& labels) {
    for (std::size_t place = 0; place < hashes.size(); ++place)
        hashes[place] += Random(labels[place]).next();
    return hashes;
}

/// For each item, the summed size of those with its hash, its own included.
std::vector<double> sizesOfEquals(const Hashes& hashes, std::span<const double> sizes) {
    const Rows firsts = firstEqualPlaces(hashes);
    std::vector<double> totals(hashes.size());
    for (std::size_t place = 0; place < hashes.size(); ++place)
        totals[firsts[place]] += sizes[place];
    return gather(totals, firsts);
}

Patterns patternsOf(const Rows& rows, const Hashes& hashes, const Labels& labels,
                    std::span<const std::size_t> classSizes) {
    const Rows firsts = firstEqualPlaces(withOutcomes(hashes, labels));
    std::vector<double> sizes(rows.size());
    for (const RowIndex first : firsts)
        ++sizes[first];
    const Rows places = rowsWhere(rows.size(), [&](RowIndex place) { return firsts[place] == place; });
    return {gather(rows, places), gather(hashes, places), gather(labels, places), gather(sizes, places),
            classSizes};
}

/// For each pattern, the share of its class's other rows that have its value of this column.
std::vector<double> sharesOfValues(const HashedColumn& column, const Patterns& patterns) {
    std::vector<double> shares = sizesOfEquals(
        withOutcomes(hashRows({&column, 1}, patterns.rows, {}), patterns.labels), patterns.sizes);
    for (std::size_t index = 0; index < shares.size(); ++index) {
        const double others =
            static_cast<double>(patterns.classSizes[patterns.labels[index]]) - patterns.sizes[index];
        shares[index] = others > 0 ? (shares[index] - patterns.sizes[index]) / others : 1;
    }
    return shares;
}

/// The size that each pattern would have by chance, judging by the rows that differ from it in just one
/// column. That is the richest column that tells any patterns apart, and not one that follows from the
/// others, as a premium does from its rating factors.
std::vector<double> sizesFromNearMisses(std::span<const HashedColumn> richestFirst, const Patterns& patterns,
                                        const JobControl& job) {
    Hashes hashes = patterns.hashes;
    const std::size_t distinct = countFirsts(firstEqualPlaces(hashes));
    for (const HashedColumn& column : richestFirst) {
        job.throwIfCancelled();
        for (std::size_t index = 0; index < hashes.size(); ++index)
            hashes[index] -= column.hashAt(patterns.rows[index]);
        if (countFirsts(firstEqualPlaces(hashes)) == distinct)
            continue;
        const std::vector<double> shares = sharesOfValues(column, patterns);
        std::vector<double> sizes = sizesOfEquals(withOutcomes(hashes, patterns.labels), patterns.sizes);
        for (std::size_t index = 0; index < sizes.size(); ++index) {
            const double nearMisses = sizes[index] - patterns.sizes[index];
            sizes[index] = nearMisses > 0 ? nearMisses * shares[index] / (1 - shares[index]) : 0;
        }
        return sizes;
    }
    return patterns.sizes;
}

/// The greater of two estimates: from near misses, and as if the columns were independent.
std::vector<double> sizesByChance(std::span<const HashedColumn> columns, const Patterns& patterns,
                                  const JobControl& job) {
    std::vector<double> sizes;
    for (const ClassIndex label : patterns.labels)
        sizes.push_back(static_cast<double>(patterns.classSizes[label]));
    std::vector<double> commonness;
    Rows varyingColumns(sizes.size());
    for (const HashedColumn& column : columns) {
        job.throwIfCancelled();
        const std::vector<double> shares = sharesOfValues(column, patterns);
        commonness.push_back(std::reduce(shares.begin(), shares.end()));
        for (std::size_t index = 0; index < sizes.size(); ++index) {
            sizes[index] *= shares[index];
            varyingColumns[index] += shares[index] < 1 ? 1 : 0;
        }
    }
    Rows order = allRows(columns.size());
    std::ranges::stable_sort(order, {}, [&](RowIndex index) { return commonness[index]; });
    const std::vector<double> near = sizesFromNearMisses(gather(columns, order), patterns, job);
    // Nothing shows how often one column's values should repeat, so alone it is no evidence.
    for (std::size_t index = 0; index < sizes.size(); ++index)
        sizes[index] = varyingColumns[index] < 2 ? std::numeric_limits<double>::infinity()
                                                 : std::max(sizes[index], near[index]);
    return sizes;
}

/// The chance that a Poisson count of this mean is above one, given that it is above zero.
double chanceOfRepeating(double mean) {
    constexpr double certainFrom = 40;
    return mean > 0 ? 1 - std::min(mean, certainFrom) / std::expm1(std::min(mean, certainFrom)) : 0;
}

/// The patterns of one class. Oversampling copies only the rare one, so each is judged apart.
struct Repeats {
    double patterns = 0;
    double observed = 0;
    double expected = 0;

    bool areBeyondChance() const {
        // Fewer than this cannot move a figure, and are not worth another split.
        constexpr double leastShare = 0.01;
        constexpr double fewest = 4;
        const double excess = observed - expected;
        if (excess < std::max(fewest, leastShare * patterns))
            return false;
        const bool farMoreRepeat = observed >= 3 * (expected + std::sqrt(expected));
        // Where chance repeats many patterns, copying shows in the lack of single rows.
        const double expectedSingles = patterns - expected;
        const bool singlesAreGone = expectedSingles >= 30 && excess >= 0.8 * expectedSingles;
        return farMoreRepeat || singlesAreGone;
    }
};

bool repeatBeyondChance(std::span<const HashedColumn> columns, const Patterns& patterns,
                        const JobControl& job) {
    std::vector<Repeats> byClass(patterns.classSizes.size());
    for (std::size_t index = 0; index < patterns.rows.size(); ++index) {
        ++byClass[patterns.labels[index]].patterns;
        byClass[patterns.labels[index]].observed += patterns.sizes[index] > 1 ? 1 : 0;
    }
    // With too few repeats even if chance gave none, the slow estimate is not needed.
    if (std::ranges::none_of(byClass, &Repeats::areBeyondChance))
        return false;
    const std::vector<double> sizes = sizesByChance(columns, patterns, job);
    for (std::size_t index = 0; index < sizes.size(); ++index)
        byClass[patterns.labels[index]].expected += chanceOfRepeating(sizes[index]);
    return std::ranges::any_of(byClass, &Repeats::areBeyondChance);
}

/// A very common row, such as one of all zeros, is a kind of case and not one case copied.
bool isCommonCase(const EqualRows& set, std::size_t rowCount) {
    constexpr std::size_t many = 20;
    constexpr std::size_t partOfTable = 10;
    return set.size > many && set.size * partOfTable > rowCount;
}

} // namespace

Rows firstEqualRows(const Table& table, std::span<const std::size_t> columns, const Rows& rows,
                    const JobControl& job) {
    std::vector<HashedColumn> hashed;
    for (const std::size_t index : columns)
        hashed.push_back({&table.column(index), Random(index).next()});
    return firstEqualPlaces(hashRows(hashed, rows, job));
}

Rows findCopies(const Table& table, const Outcome& outcome, const Rows& rows, const ColumnUses& uses,
                const JobControl& job) {
    const std::vector<HashedColumn> columns = comparedColumns(table, rows, uses, job);
    if (columns.empty())
        return {};
    const Hashes hashes = hashRows(columns, rows, job);
    Rows firsts = firstEqualPlaces(hashes);
    // So few different rows are kinds of case, however they came to repeat.
    constexpr std::size_t fewestCases = 40;
    if (const std::size_t cases = countFirsts(firsts); cases == rows.size() || cases < fewestCases)
        return {};
    const Labels labels = gather(outcome.labels, rows);
    const std::vector<std::size_t> classSizes = countClasses(labels, outcome.classCount());
    const std::vector<EqualRows> sets = tallyEqualRows(firsts, labels);
    if (outcomesDifferAsUsual(sets, labels, classSizes) ||
        !repeatBeyondChance(columns, patternsOf(rows, hashes, labels, classSizes), job))
        return {};
    for (RowIndex place = 0; place < firsts.size(); ++place)
        if (isCommonCase(sets[firsts[place]], rows.size()))
            firsts[place] = place;
    return firsts;
}

} // namespace claimlens
