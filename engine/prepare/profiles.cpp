#include "engine/prepare/profiles.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/prepare/agreement.h"
#include "engine/prepare/value_sets.h"

#include <algorithm>

// A *profile* is a set of columns, and a *match* is a pair of rows that are equal in all of them. Adding one
// of a person's traits to a profile ends matches by chance and keeps the person's own. Adding any other
// column ends both kinds alike.

namespace claimlens {
namespace {

using ProfileHashes = std::vector<std::uint64_t>;

constexpr std::size_t mostRowsOfProfile = 50;

/// `hashes` are of the same rows, or empty.
ProfileHashes hashedWith(ProfileHashes hashes, const Column& column, const Rows& rows) {
    hashes.resize(rows.size());
    forEachCellKey(column, rows, [&](std::size_t place, std::uint64_t key) {
        hashes[place] = Random(hashes[place] ^ key).next();
    });
    return hashes;
}

double countMatchingPairs(const ProfileHashes& hashes) {
    Rows seen(hashes.size());
    std::uint64_t matches = 0;
    for (const RowIndex first : firstEqualPlaces(hashes))
        matches += seen[first]++;
    return static_cast<double>(matches);
}

/// For each row, how many rows have the same first.
Rows sizesOfMatchingSets(const Rows& firsts) {
    Rows sizes(firsts.size());
    for (const RowIndex first : firsts)
        ++sizes[first];
    return gather(sizes, firsts);
}

double pairsAmong(const Rows& rows) {
    const auto count = static_cast<double>(rows.size());
    return count * (count - 1) / 2;
}

struct ProfileColumn {
    RowIndex index = 0;
    /// The chance that any two rows have the same value.
    double matchRate = 0;
};

/// The columns that best tell rows apart, the best first. One whose values never repeat is no trait.
std::vector<ProfileColumn> richestColumns(const Table& table, const Rows& rows, const ColumnUses& uses,
                                          const JobControl& job) {
    constexpr std::size_t rowsLookedAt = 1000;
    constexpr double fewestMatches = 5;
    constexpr double mostMatchRate = 0.8;
    constexpr std::size_t mostColumns = 16;
    const Rows sampled = gather(rows, sampleRows(rows.size(), rowsLookedAt, 1));
    const double pairs = pairsAmong(sampled);
    std::vector<ProfileColumn> columns(uses.size());
    parallelFor(uses.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        if (uses[index].role == Role::Predictor || uses[index].role == Role::Date)
            columns[index] = {static_cast<RowIndex>(index),
                              countMatchingPairs(hashedWith({}, table.column(index), sampled)) / pairs};
    });
    std::erase_if(columns, [&](const ProfileColumn& column) {
        return column.matchRate * pairs < fewestMatches || column.matchRate > mostMatchRate;
    });
    std::ranges::stable_sort(columns, {}, &ProfileColumn::matchRate);
    columns.resize(std::min(columns.size(), mostColumns));
    return columns;
}

struct GrownProfile {
    Rows columns{};
    /// The rows that may still be in a match, and their hashes.
    Rows rows{};
    ProfileHashes hashes{};
    double matches = 0;
    /// Were the columns independent.
    double matchesByChance = 0;

    /// A row that matches no other will not do so in more columns.
    void dropSingleRows() {
        const Rows sizes = sizesOfMatchingSets(firstEqualPlaces(hashes));
        const Rows places = rowsWhere(sizes.size(), [&](RowIndex place) { return sizes[place] > 1; });
        rows = gather(rows, places);
        hashes = gather(hashes, places);
    }

    /// The log-likelihood ratio of a Poisson count.
    double surprise() const {
        return matches > matchesByChance
                   ? matches * std::log(matches / matchesByChance) - (matches - matchesByChance)
                   : 0;
    }
};

/// Adds, one at a time, the column that makes the matches most surprising.
GrownProfile growProfile(const Table& table, RowIndex start, std::span<const ProfileColumn> candidates,
                         const Rows& rows, const JobControl& job) {
    constexpr double leastGain = 5;
    GrownProfile profile{{start}, rows, hashedWith({}, table.column(start), rows)};
    profile.matches = countMatchingPairs(profile.hashes);
    profile.matchesByChance = profile.matches;
    for (;;) {
        job.throwIfCancelled();
        profile.dropSingleRows();
        GrownProfile best;
        for (const auto& [index, matchRate] : candidates) {
            if (std::ranges::count(profile.columns, index) > 0)
                continue;
            GrownProfile wider{
                profile.columns, {}, hashedWith(profile.hashes, table.column(index), profile.rows)};
            wider.columns.push_back(index);
            wider.matches = countMatchingPairs(wider.hashes);
            wider.matchesByChance = profile.matchesByChance * matchRate;
            if (wider.surprise() > best.surprise())
                best = std::move(wider);
        }
        if (best.surprise() < profile.surprise() + leastGain)
            return profile;
        best.rows = std::move(profile.rows);
        profile = std::move(best);
    }
}

double sortKeyOf(const Column& column, RowIndex row) {
    if (column.isMissing(row))
        return -HUGE_VAL;
    return column.isCategory() ? column.codes()[row] : column.numbers()[row];
}

/// How much more often matching rows share their outcome than a row does with the next in the order of
/// `columns`, which differs from it little. What the columns honestly predict, that one shares too.
double outcomeSharedBeyondNext(const Table& table, const Outcome& outcome, const Rows& columns, Rows rows) {
    const auto precedes = [&](RowIndex one, RowIndex other) {
        for (const RowIndex index : columns) {
            const double own = sortKeyOf(table.column(index), one);
            const double others = sortKeyOf(table.column(index), other);
            if (own != others)
                return own < others;
        }
        return false;
    };
    // Neighbours in a sorted file are alike whatever the profile.
    Random(1).shuffle(rows);
    std::ranges::stable_sort(rows, precedes);
    Agreement agreement;
    for (std::size_t begin = 0, end = 0; begin < rows.size(); begin = end) {
        while (end < rows.size() && !precedes(rows[begin], rows[end]))
            ++end;
        if (end - begin > mostRowsOfProfile)
            continue;
        // One trio for each combination, since its rows are not independent.
        if (const ClassIndex label = outcome.labels[rows[begin]]; end - begin > 1 && end < rows.size())
            agreement.add(label == outcome.labels[rows[begin + 1]], label == outcome.labels[rows[end]]);
    }
    return agreement.strength();
}

/// Many columns can be combined in many ways, so a few matches are not worth another split.
bool manyRowsRepeat(const ProfileHashes& hashes, std::size_t rowCount) {
    constexpr double leastShare = 0.35;
    const Rows sizes = sizesOfMatchingSets(firstEqualPlaces(hashes));
    const auto isShared = [](RowIndex size) { return size > 1 && size <= mostRowsOfProfile; };
    return static_cast<double>(std::ranges::count_if(sizes, isShared)) >=
           leastShare * static_cast<double>(rowCount);
}

bool describesPeople(const GrownProfile& profile, const Table& table, const Outcome& outcome,
                     const Rows& rows) {
    constexpr double leastExcess = 1.5;
    constexpr double leastStrength = 0.5;
    if (profile.columns.size() < 2 || profile.matches < leastExcess * profile.matchesByChance)
        return false;
    if (!manyRowsRepeat(profile.hashes, rows.size()))
        return false;
    // Each column takes its turn as the one in which the next row differs.
    Rows columns = profile.columns;
    for (std::size_t turn = 0; turn < columns.size(); ++turn) {
        if (outcomeSharedBeyondNext(table, outcome, columns, rows) < leastStrength)
            return false;
        std::rotate(columns.begin(), columns.begin() + 1, columns.end());
    }
    return true;
}

} // namespace

Rows findProfile(const Table& table, const Outcome& outcome, const Rows& rows, const ColumnUses& uses,
                 const JobControl& job) {
    constexpr std::size_t mostStarts = 6;
    constexpr std::size_t mostRows = 20'000;
    const std::vector<ProfileColumn> candidates = richestColumns(table, rows, uses, job);
    std::vector<Rows> found(std::min(candidates.size(), mostStarts));
    parallelFor(found.size(), [&](std::size_t place) {
        const RowIndex start = candidates[place].index;
        // A sample of values with all their rows keeps a person's rows together.
        Rows sampled = ValueSets::of(table.column(start), rows).rows;
        sampled.resize(std::min(sampled.size(), mostRows));
        const GrownProfile profile = growProfile(table, start, candidates, sampled, job);
        if (describesPeople(profile, table, outcome, sampled))
            found[place] = profile.columns;
    });
    std::erase(found, Rows());
    // A start that is no trait gives the right columns and itself, which would part one person's rows.
    Rows columns = found.empty() ? Rows() : std::ranges::min(found, {}, &Rows::size);
    std::ranges::sort(columns);
    return columns;
}

Rows firstsWithProfile(const Table& table, const Rows& columns, const Rows& rows) {
    ProfileHashes hashes;
    for (const RowIndex index : columns)
        hashes = hashedWith(std::move(hashes), table.column(index), rows);
    Rows firsts = firstEqualPlaces(hashes);
    const Rows sizes = sizesOfMatchingSets(firsts);
    for (RowIndex place = 0; place < firsts.size(); ++place)
        if (sizes[place] > mostRowsOfProfile)
            firsts[place] = place;
    return firsts;
}

} // namespace claimlens
