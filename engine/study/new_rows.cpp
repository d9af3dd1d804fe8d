#include "engine/study/new_rows.h"

#include "engine/core/random.h"
#include "engine/core/text.h"
#include "engine/prepare/value_sets.h"

#include <QHash>

#include <cmath>

namespace claimlens {
namespace {

void mixCellsInto(std::span<std::uint64_t> hashes, const Column& column, const Rows& rows) {
    std::vector<std::uint64_t> ofLevel;
    for (const QString& level : column.levels())
        ofLevel.push_back(qHash(levelKey(level)));
    const auto hashOf = [&](RowIndex row) {
        return column.isCategory() && !column.isMissing(row) ? ofLevel[column.codes()[row]]
                                                             : cellKey(column, row);
    };
    for (std::size_t place = 0; place < rows.size(); ++place)
        hashes[place] = Random(hashes[place] ^ hashOf(rows[place])).next();
}

} // namespace

Rows rowsNewToStudy(const StudyPlan& plan, const Table& later, const QStringList& columns) {
    const Rows own =
        rowsWhere(plan.table.rowCount(), [&](RowIndex row) { return plan.outcome.labels[row] != noClass; });
    Rows laterRows = allRows(later.rowCount());
    std::vector<std::uint64_t> hashes(own.size() + laterRows.size());
    for (const QString& name : columns) {
        if (name.isEmpty() || !plan.table.find(name) || !later.find(name))
            continue;
        mixCellsInto(std::span(hashes).first(own.size()), plan.table.column(name), own);
        mixCellsInto(std::span(hashes).subspan(own.size()), later.column(name), laterRows);
    }
    const Rows firstEqual = firstEqualPlaces(hashes);
    Rows fresh =
        rowsWhere(later.rowCount(), [&](RowIndex row) { return firstEqual[own.size() + row] >= own.size(); });

    // A new row matches one of the study's about as often as one of the study's matches another.
    std::vector<bool> hasTwin(own.size());
    for (std::size_t place = 0; place < own.size(); ++place)
        if (firstEqual[place] != place)
            hasTwin[place] = hasTwin[firstEqual[place]] = true;
    const double byChance = static_cast<double>(std::count(hasTwin.begin(), hasTwin.end(), true)) /
                            static_cast<double>(own.size()) * static_cast<double>(later.rowCount());
    constexpr double timesChance = 2;
    constexpr double standardErrors = 3;
    const auto matches = static_cast<double>(later.rowCount() - fresh.size());
    return matches > timesChance * byChance + standardErrors * std::sqrt(byChance) ? std::move(fresh)
                                                                                   : std::move(laterRows);
}

} // namespace claimlens
