#include "engine/prepare/dependence.h"

#include "engine/prepare/copies.h"
#include "engine/prepare/people.h"
#include "engine/prepare/profiles.h"
#include "engine/prepare/value_sets.h"

#include <algorithm>

namespace claimlens {
namespace {

/// `groups` with each of `rows` joined to the one at its place in `partners`.
Rows joinGroups(Rows groups, const Rows& rows, const Rows& partners) {
    const auto firstOf = [&](RowIndex row) {
        while (groups[row] != row) {
            groups[row] = groups[groups[row]];
            row = groups[row];
        }
        return row;
    };
    for (std::size_t place = 0; place < rows.size(); ++place) {
        const RowIndex one = firstOf(rows[place]);
        const RowIndex other = firstOf(rows[partners[place]]);
        groups[std::max(one, other)] = std::min(one, other);
    }
    for (RowIndex row = 0; row < groups.size(); ++row)
        groups[row] = groups[groups[row]];
    return groups;
}

/// Two keys that cross, such as drivers and cars, can chain most rows into one group.
bool canBeSplit(const Rows& groups, const Rows& rows) {
    Rows sizes(groups.size());
    for (const RowIndex row : rows)
        ++sizes[groups[row]];
    return std::size_t{3} * std::ranges::max(sizes) <= rows.size();
}

/// Joins `partners` to what has been found, unless no split would then be possible.
bool tryToJoin(Dependence& found, const Table& table, const Rows& rows, const Rows& partners) {
    Rows groups = joinGroups(found.groups.empty() ? allRows(table.rowCount()) : found.groups, rows, partners);
    if (!canBeSplit(groups, rows))
        return false;
    found.groups = std::move(groups);
    return true;
}

} // namespace

Rows Dependence::withoutCopies(const Rows& rows) const {
    Rows originals;
    std::ranges::set_difference(rows, copies, std::back_inserter(originals));
    return originals;
}

Rows Dependence::unrelated(const Rows& rows, const Rows& others) const {
    if (groups.empty())
        return rows;
    std::vector<bool> isTaken(groups.size());
    for (const RowIndex row : others)
        isTaken[groups[row]] = true;
    Rows apart = rows;
    std::erase_if(apart, [&](RowIndex row) { return isTaken[groups[row]]; });
    return apart;
}

Dependence findDependence(const Table& table, const Outcome& outcome, const Rows& rows,
                          const ColumnUses& uses, const JobControl& job) {
    using enum SharedValues::Reading;
    constexpr qsizetype mostKeys = 3;
    Dependence found;
    if (const Rows firsts = findCopies(table, outcome, rows, uses, job); !firsts.empty()) {
        found.groups = joinGroups(allRows(table.rowCount()), rows, firsts);
        // A bit for each class that these equal rows have shown so far.
        static_assert(maxClasses <= 32);
        std::vector<std::uint32_t> classesSeen(rows.size());
        for (std::size_t place = 0; place < rows.size(); ++place) {
            const std::uint32_t bit = 1U << outcome.labels[rows[place]];
            if ((classesSeen[firsts[place]] & bit) != 0)
                found.copies.push_back(rows[place]);
            classesSeen[firsts[place]] |= bit;
        }
    }
    // One key at a time, since a person's postcode looks like a person until the person is allowed for.
    while (found.keys().size() < mostKeys) {
        const std::vector<SharedValues> shared =
            findSharedValues(table, outcome, rows, uses, found.groups, job);
        found.numberedThings.clear();
        for (const SharedValues& each : shared)
            if (each.reading == Unsure)
                found.numberedThings << table.column(each.column).name();
        if (shared.empty() || shared.front().reading == Unsure)
            break;
        const Column& key = table.column(shared.front().column);
        if (!tryToJoin(found, table, rows, firstsWithValue(key, rows)))
            break;
        (shared.front().reading == Person ? found.people : found.personalAmounts) << key.name();
    }
    if (!found.keys().isEmpty())
        return found;
    const Rows profile = findProfile(table, outcome, found.withoutCopies(rows), uses, job);
    if (!profile.empty() && tryToJoin(found, table, rows, firstsWithProfile(table, profile, rows)))
        for (const RowIndex index : profile)
            found.profile << table.column(index).name();
    return found;
}

} // namespace claimlens
