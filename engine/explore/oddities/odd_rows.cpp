#include "engine/explore/oddities/searches.h"
#include "engine/prepare/copies.h"
#include "engine/prepare/value_sets.h"

#include <algorithm>

// Oddities that only several columns together show.

namespace claimlens {
namespace {

bool hasSealedCells(const Exploration& exploration, std::size_t column) {
    return !exploration.sealed.rows.empty() && exploration.sealed.columns[column];
}

/// The chance that two of these rows, all different, have the same value.
double chanceOfSameValue(const Column& column, const Rows& rows) {
    std::vector<std::uint64_t> keys;
    keys.reserve(rows.size());
    for (const RowIndex row : rows)
        keys.push_back(cellKey(column, row));
    std::ranges::sort(keys);
    // One pair is added, since seeing none does not show that none could be.
    double pairs = 1;
    double equalBefore = 0;
    for (std::size_t place = 1; place < keys.size(); ++place) {
        equalBefore = keys[place] == keys[place - 1] ? equalBefore + 1 : 0;
        pairs += equalBefore;
    }
    const auto count = static_cast<double>(rows.size());
    return pairs / (1 + count * (count - 1) / 2);
}

using ComparedColumns = std::vector<std::size_t>;

/// Those of `rows` that repeat an earlier one of them.
Rows repeatsAmong(const Table& table, const ComparedColumns& columns, const Rows& rows,
                  const JobControl& job) {
    const Rows firsts = firstEqualRows(table, columns, rows, job);
    return gather(rows, rowsWhere(rows.size(), [&](RowIndex place) { return firsts[place] != place; }));
}

Rows withoutThese(const Rows& rows, const Rows& unwanted) {
    Rows rest;
    std::ranges::set_difference(rows, unwanted, std::back_inserter(rest));
    return rest;
}

bool areFarBeyondChance(const Table& table, const ComparedColumns& columns, const Rows& repeats,
                        const JobControl& job) {
    // Columns go together, so equal rows are much commoner than they would be were each column drawn apart.
    constexpr double margin = 1000;
    constexpr std::size_t sampleSize = 5000;
    const Rows originals = withoutThese(allRows(table.rowCount()), repeats);
    const Rows sample = gather(originals, sampleRows(originals.size(), sampleSize, 1));
    double byChance = std::pow(static_cast<double>(table.rowCount()), 2) / 2;
    for (const std::size_t column : columns) {
        job.throwIfCancelled();
        byChance *= chanceOfSameValue(table.column(column), sample);
    }
    return static_cast<double>(repeats.size()) > margin * byChance;
}

/// Of the rows that repeat in `open` columns, those that repeat in the outcome and its like too. Where a seal
/// hides that, a row is taken for a copy if nearly all the others turned out to be.
Rows withEqualOutcomes(const Exploration& exploration, const ComparedColumns& open, const Rows& repeats,
                       const JobControl& job) {
    constexpr double nearlyAll = 0.9;
    const Table& table = exploration.table();
    const SealedCells& sealed = exploration.sealed;
    if (sealed.rows.empty())
        return repeats;
    ComparedColumns all = open;
    for (std::size_t index = 0; index < table.columnCount(); ++index)
        if (sealed.columns[index] && !sealed.hidesWhole(index))
            all.push_back(index);
    const Rows unsealed = rowsWhere(table.rowCount(), [&](RowIndex row) { return !sealed.rows[row]; });
    const Rows judged = repeatsAmong(table, open, unsealed, job);
    const Rows confirmed = repeatsAmong(table, all, unsealed, job);
    const bool nearlyAllAgree =
        static_cast<double>(confirmed.size()) >= nearlyAll * static_cast<double>(judged.size());
    return nearlyAllAgree ? withoutThese(repeats, withoutThese(judged, confirmed)) : confirmed;
}

/// A customer's number or a description, which many rows share, tells rows apart. A row's own number does
/// not.
bool isEachRowsOwn(const Exploration& exploration, std::size_t column, const JobControl& job) {
    constexpr std::size_t rowsForEachRepeat = 10;
    const Table& table = exploration.table();
    return exploration.plan->uses[column].role == Role::Identifier &&
           repeatsAmong(table, {column}, allRows(table.rowCount()), job).size() * rowsForEachRepeat <=
               table.rowCount();
}

std::optional<Oddity> datesOutOfOrder(const Exploration& exploration, std::size_t later,
                                      std::size_t earlier) {
    constexpr std::size_t orderlyRowsForEachOdd = 50;
    const Column& column = exploration.table().column(later);
    const Column& other = exploration.table().column(earlier);
    Oddity found{.kind = Oddity::Kind::DateOrder,
                 .column = column.name(),
                 .type = ColumnType::Date,
                 .other = other.name()};
    std::size_t orderly = 0;
    for (RowIndex row = 0; row < column.size(); ++row) {
        if (exploration.sealed.contains(row, later) || exploration.sealed.contains(row, earlier))
            continue;
        // One may have a time of day that the other lacks.
        const double days = std::floor(column.numbers()[row]) - std::floor(other.numbers()[row]);
        orderly += days > 0 ? 1 : 0;
        if (days < 0)
            found.rows.push_back(row);
    }
    if (found.rows.empty() || found.rows.size() * orderlyRowsForEachOdd > orderly)
        return std::nullopt;
    return found;
}

} // namespace

std::optional<Oddity> findCopiedRows(const Exploration& exploration, const JobControl& job) {
    const StudyPlan& plan = *exploration.plan;
    ComparedColumns open;
    ComparedColumns unnumbered;
    QStringList rowNumbers;
    for (std::size_t index = 0; index < plan.uses.size(); ++index) {
        if (hasSealedCells(exploration, index))
            continue;
        open.push_back(index);
        if (isEachRowsOwn(exploration, index, job))
            rowNumbers << plan.table.column(index).name();
        else
            unnumbered.push_back(index);
    }
    // A copy may have been given a new number. Where the other columns are too few to tell, the same number
    // still does.
    for (const bool ignoresNumbers : {true, false}) {
        const ComparedColumns& columns = ignoresNumbers ? unnumbered : open;
        if (columns.size() < 2)
            continue;
        const Rows repeats = repeatsAmong(plan.table, columns, allRows(plan.table.rowCount()), job);
        if (repeats.empty())
            break;
        const bool areCopies =
            areFarBeyondChance(plan.table, columns, repeats, job) ||
            (ignoresNumbers && exploration.hasOutcome() &&
             !findCopies(plan.table, plan.outcome, exploration.rows, plan.uses, job).empty());
        if (Rows copies = areCopies ? withEqualOutcomes(exploration, columns, repeats, job) : Rows();
            !copies.empty())
            return Oddity{.rows = std::move(copies), .ignored = ignoresNumbers ? rowNumbers : QStringList()};
    }
    return std::nullopt;
}

std::vector<Oddity> findDatesOutOfOrder(const Exploration& exploration, const JobControl& job) {
    constexpr std::size_t mostDates = 8;
    std::vector<std::size_t> dates = exploration.tellingColumns();
    std::erase_if(dates, [&](std::size_t column) {
        return exploration.table().column(column).type() != ColumnType::Date;
    });
    dates.resize(std::min(dates.size(), mostDates));
    std::vector<Oddity> found;
    for (const std::size_t later : dates) {
        for (const std::size_t earlier : dates) {
            job.throwIfCancelled();
            if (auto oddity = later == earlier ? std::nullopt : datesOutOfOrder(exploration, later, earlier))
                found.push_back(std::move(*oddity));
        }
    }
    return found;
}

} // namespace claimlens
