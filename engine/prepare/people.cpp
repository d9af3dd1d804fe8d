#include "engine/prepare/people.h"

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/prepare/agreement.h"
#include "engine/prepare/value_sets.h"

#include <algorithm>

// The column under study is the *key*. Each sampled row is set beside a *relative*, which has the same value
// of the key, and a *stranger*, which has another. A *trait* is a column in which relatives agree and
// strangers do not, as one person's rows agree in the year of birth.

namespace claimlens {
namespace {

constexpr std::size_t fewestPeople = 20;

struct Trio {
    RowIndex row;
    RowIndex relative;
    RowIndex stranger;
};

/// Rules out, from a few rows, a column with few values or with one that fills much of it.
bool hasManyValues(const Column& column, const Rows& sampled) {
    const ValueSets sets = ValueSets::of(column, sampled);
    std::size_t largest = 0;
    for (std::size_t index = 0; index < sets.size(); ++index)
        largest = std::max(largest, sets.set(index).size());
    return sets.size() >= fewestPeople && largest * 4 <= sets.rows.size();
}

/// With `byNearValues` a stranger has the next value up, so that what merely goes with a quantity, as an age
/// band goes with age, is no trait.
std::vector<Trio> triosOf(const ValueSets& sets, const Rows& groups, bool byNearValues) {
    Random random(1);
    Rows order = allRows(sets.size());
    if (!byNearValues)
        random.shuffle(order);
    Rows rows;
    std::vector<std::size_t> ends;
    rows.reserve(sets.rows.size());
    ends.reserve(sets.size());
    Rows members;
    for (const RowIndex index : order) {
        members.assign(sets.set(index).begin(), sets.set(index).end());
        if (!groups.empty()) {
            const auto groupOf = [&](RowIndex row) { return groups[row]; };
            std::ranges::stable_sort(members, {}, groupOf);
            const auto areTogether = [&](RowIndex one, RowIndex other) {
                return groups[one] == groups[other];
            };
            members.erase(std::unique(members.begin(), members.end(), areTogether), members.end());
        }
        // Neighbours in a sorted file are alike whatever the key.
        random.shuffle(members);
        rows.insert(rows.end(), members.begin(), members.end());
        ends.push_back(rows.size());
    }
    std::vector<Trio> trios;
    trios.reserve(rows.size());
    std::size_t begin = 0;
    for (const std::size_t end : ends) {
        for (std::size_t place = begin + 1; place < end; ++place)
            trios.push_back({rows[place], rows[place - 1], rows[(place + end - begin - 1) % rows.size()]});
        begin = end;
    }
    random.shuffle(trios);
    return trios;
}

/// Whole numbers that fill their range, or that are all long and equally long.
bool looksNumbered(const Column& column, const ValueSets& sets) {
    constexpr double mostRangePerValue = 1.5;
    constexpr double shortestLongNumber = 10'000;
    if (!holdsWholeNumbers(column, sets.rows))
        return false;
    const double lowest = column.numbers()[sets.rows.front()];
    const double highest = column.numbers()[sets.rows.back()];
    return highest - lowest <= mostRangePerValue * sets.valueCount() ||
           (lowest >= shortestLongNumber &&
            std::floor(std::log10(lowest)) == std::floor(std::log10(highest)));
}

bool isMostlyPhrases(const Column& column, std::span<const Trio> trios) {
    const auto isPhrase = [&](const Trio& trio) { return column.text(trio.row).contains(' '); };
    return column.isCategory() && 3 * std::ranges::count_if(trios, isPhrase) > std::ssize(trios);
}

struct Key {
    std::size_t column = 0;
    std::vector<Trio> trios{};
    double valueCount = 0;
    double meanSize = 0;
    /// A name or a serial number, and not a quantity.
    bool isCode = false;
    double sharedOutcome = 0;
};

std::optional<Key> keyOf(const Table& table, std::size_t index, Role role, const Outcome& outcome,
                         const Rows& rows, const Rows& groups) {
    constexpr std::size_t fewestTrios = 20;
    constexpr std::size_t triosForTraits = 1000;
    const Column& column = table.column(index);
    const ValueSets sets = ValueSets::of(column, rows);
    if (sets.rows.size() < sets.size() + fewestTrios)
        return std::nullopt;
    const bool isName = column.isCategory() || role == Role::Identifier;
    Key key{index, triosOf(sets, groups, !isName), sets.valueCount(), sets.meanSize(),
            isName || looksNumbered(column, sets)};
    Agreement agreement;
    for (const auto& [row, relative, stranger] : key.trios)
        agreement.add(outcome.labels[row] == outcome.labels[relative],
                      outcome.labels[row] == outcome.labels[stranger]);
    key.sharedOutcome = agreement.strength();
    if (key.trios.size() < fewestTrios || (!key.isCode && key.sharedOutcome == 0))
        return std::nullopt;
    key.trios.resize(std::min(key.trios.size(), triosForTraits));
    return key;
}

/// The key over again: its name beside its code, or a number that rises and falls with it.
bool restatesKey(const Column& column, const Column& key, std::span<const Trio> trios) {
    constexpr double steadyShare = 0.9;
    if (column.isCategory())
        return std::ranges::none_of(trios, [&](const Trio& trio) {
            return column.codes()[trio.row] == column.codes()[trio.stranger];
        });
    if (key.isCategory())
        return false;
    double together = 0;
    double opposed = 0;
    for (const Trio& trio : trios) {
        const double product = (column.numbers()[trio.stranger] - column.numbers()[trio.row]) *
                               (key.numbers()[trio.stranger] - key.numbers()[trio.row]);
        together += product > 0 ? 1 : 0;
        opposed += product < 0 ? 1 : 0;
    }
    return std::max(together, opposed) > steadyShare * (together + opposed);
}

bool isTrait(const Column& column, const Column& key, std::span<const Trio> trios) {
    constexpr double leastStrength = 0.8;
    constexpr double giveUpAfter = 16;
    Agreement agreement;
    for (const auto& [row, relative, stranger] : trios) {
        const std::uint64_t own = cellKey(column, row);
        agreement.add(own == cellKey(column, relative), own == cellKey(column, stranger));
        if (agreement.neither + agreement.onlyStranger > agreement.onlyRelative + giveUpAfter)
            return false;
    }
    return agreement.strength() >= leastStrength && !restatesKey(column, key, trios);
}

struct Traits {
    std::size_t count = 0;
    /// Together they seldom fit a stranger, so a model could know a person by them without the key.
    bool identify = false;
    bool areMostPredictors = false;
};

Traits traitsOf(const Key& key, const Table& table, const ColumnUses& uses) {
    constexpr double mostLookalikes = 0.05;
    std::vector<Trio> lookalikes = key.trios;
    std::size_t count = 0;
    std::size_t tried = 0;
    // Thousands of keys cannot each be tried against thousands of columns. One with nothing else to speak for
    // it needs most columns as traits, which a few will show.
    const bool isLikely = key.sharedOutcome > 0 || uses[key.column].role == Role::Identifier;
    const std::size_t mostTried = isLikely ? 500 : 50;
    const std::size_t step = 1 + uses.size() / mostTried;
    for (std::size_t index = 0; index < uses.size(); index += step) {
        if (index == key.column || uses[index].role != Role::Predictor)
            continue;
        ++tried;
        const Column& column = table.column(index);
        if (!isTrait(column, table.column(key.column), key.trios))
            continue;
        ++count;
        std::erase_if(lookalikes, [&](const Trio& trio) {
            return cellKey(column, trio.row) != cellKey(column, trio.stranger);
        });
    }
    return {count,
            static_cast<double>(lookalikes.size()) <= mostLookalikes * static_cast<double>(key.trios.size()),
            count >= 3 && 2 * count >= tried};
}

// Strengths of a shared outcome.
constexpr double slightlyShared = 0.1;
constexpr double plainlyShared = 0.3;
constexpr double nearlyAlwaysShared = 0.8;

/// A column that could be a predictor is lost as one if it is taken for a person, so it needs more evidence
/// than an identifier does.
bool predictorNamesPeople(const Key& key, const Traits& traits) {
    constexpr double mostRowsEach = 50;
    const bool hasFewRowsEach = key.meanSize <= mostRowsEach;
    if (traits.identify && key.sharedOutcome >= plainlyShared)
        return true;
    if (traits.identify && hasFewRowsEach && traits.count >= 2)
        return traits.areMostPredictors || key.sharedOutcome >= slightlyShared;
    // Values that each cover many rows and fix the outcome are a leak, which is for the leak check.
    return key.sharedOutcome >= nearlyAlwaysShared && hasFewRowsEach && key.valueCount > key.meanSize;
}

std::optional<SharedValues> readKey(const Key& key, const Table& table, const ColumnUses& uses) {
    using enum SharedValues::Reading;
    const Column& column = table.column(key.column);
    const Traits traits = traitsOf(key, table, uses);
    const auto when = [&](bool holds, SharedValues::Reading reading) {
        return holds ? std::optional(SharedValues{key.column, reading, traits.count}) : std::nullopt;
    };
    if (!key.isCode)
        return when(traits.identify && key.sharedOutcome >= plainlyShared, PersonalAmount);
    if (uses[key.column].role == Role::Identifier) {
        // Free text repeats too, and its rows share an outcome for honest reasons.
        const bool sharesOutcome = key.sharedOutcome >= slightlyShared && !isMostlyPhrases(column, key.trios);
        return when(traits.identify || sharesOutcome, Person);
    }
    if (predictorNamesPeople(key, traits))
        return when(true, Person);
    return when(!column.isCategory() && key.sharedOutcome > 0, Unsure);
}

} // namespace

std::vector<SharedValues> findSharedValues(const Table& table, const Outcome& outcome, const Rows& rows,
                                           const ColumnUses& uses, const Rows& groups,
                                           const JobControl& job) {
    constexpr std::size_t rowsForFirstLook = 500;
    const Rows sampled = gather(rows, sampleRows(rows.size(), rowsForFirstLook, 1));
    std::vector<std::optional<SharedValues>> readings(uses.size());
    parallelFor(uses.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        const Column& column = table.column(index);
        const Role role = uses[index].role;
        const bool mayBeKey = role == Role::Predictor || role == Role::Identifier || role == Role::Excluded;
        if (!mayBeKey || column.type() == ColumnType::Date || !hasManyValues(column, sampled))
            return;
        if (const std::optional<Key> key = keyOf(table, index, role, outcome, rows, groups))
            readings[index] = readKey(*key, table, uses);
    });
    std::vector<SharedValues> found;
    for (const std::optional<SharedValues>& reading : readings)
        if (reading)
            found.push_back(*reading);
    std::ranges::stable_sort(found, std::greater(), [&](const SharedValues& shared) {
        const bool isName =
            table.column(shared.column).isCategory() || uses[shared.column].role == Role::Identifier;
        return std::tuple(shared.reading, isName, shared.traitCount);
    });
    return found;
}

} // namespace claimlens
