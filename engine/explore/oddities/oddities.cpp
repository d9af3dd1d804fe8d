#include "engine/explore/oddities/oddities.h"

#include "engine/core/parallel.h"
#include "engine/explore/oddities/searches.h"

#include <algorithm>

namespace claimlens {
namespace {

std::vector<Oddity> odditiesOfColumn(const Exploration& exploration, std::size_t index) {
    const Rows open = exploration.openRows(index);
    const Column cells = exploration.table().column(index).select(open);
    const Role role = exploration.plan->uses[index].role;
    std::vector<Oddity> found;
    if (!cells.isCategory())
        found = findOddValues(cells, role == Role::Predictor);
    // The outcome's spellings are matched when it is defined.
    else if (auto spellings = role == Role::Outcome ? std::nullopt : findOtherSpellings(cells))
        found.push_back(std::move(*spellings));
    for (Oddity& oddity : found) {
        oddity.column = cells.name();
        oddity.type = cells.type();
        oddity.rows = gather(open, oddity.rows);
    }
    return found;
}

} // namespace

std::vector<Oddity> findOddities(const Exploration& exploration, const JobControl& job) {
    const std::vector<std::size_t> columns = exploration.tellingColumns();
    std::vector<std::vector<Oddity>> lists(columns.size());
    parallelFor(columns.size(), [&](std::size_t index) {
        job.throwIfCancelled();
        lists[index] = odditiesOfColumn(exploration, columns[index]);
    });
    lists.push_back(findDatesOutOfOrder(exploration, job));
    lists.push_back(findDrifts(exploration, job));
    std::vector<Oddity> all;
    if (auto copies = findCopiedRows(exploration, job))
        all.push_back(std::move(*copies));
    for (std::vector<Oddity>& list : lists)
        std::ranges::move(list, std::back_inserter(all));
    std::ranges::stable_sort(all, {}, &Oddity::kind);
    return all;
}

} // namespace claimlens
