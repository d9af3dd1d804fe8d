#include "engine/table/row_query.h"

#include "engine/core/text.h"
#include "engine/table/distinct.h"

#include <QRegularExpression>

#include <algorithm>

namespace claimlens {
namespace {

Rows matchingRows(const Table& table, const QString& search, const SealedCells& sealed,
                  const JobControl& job) {
    static const QRegularExpression numberLike(R"(^[\d.,:\- ]+$)");
    const bool couldBeNumber = numberLike.match(search).hasMatch();
    const QString digits = QString(search).remove(',');
    std::vector<bool> matches(table.rowCount());
    for (std::size_t index = 0; index < table.columnCount(); ++index) {
        const Column& column = table.column(index);
        if (!column.isCategory() && (!couldBeNumber || digits.isEmpty()))
            continue;
        std::vector<bool> levelMatches;
        for (const QString& level : column.levels())
            levelMatches.push_back(level.contains(search, Qt::CaseInsensitive));
        for (std::size_t row = 0; row < matches.size(); ++row) {
            job.throwIfCancelled();
            if (!matches[row] && !column.isMissing(row) && !sealed.contains(row, index))
                matches[row] = column.isCategory() ? levelMatches[column.codes()[row]]
                                                   : column.text(row).contains(digits);
        }
    }
    return rowsWhere(matches.size(), [&](RowIndex row) -> bool { return matches[row]; });
}

} // namespace

Rows queryRows(const Table& table, const RowQuery& query, const SealedCells& sealed, const JobControl& job) {
    Rows rows =
        query.search.isEmpty() ? allRows(table.rowCount()) : matchingRows(table, query.search, sealed, job);
    if (query.among) {
        Rows both;
        std::ranges::set_intersection(rows, *query.among, std::back_inserter(both));
        rows = std::move(both);
    }
    if (!query.sortColumn)
        return rows;
    std::vector<LevelCode> ranks = distinctValues(table.column(*query.sortColumn)).codes;
    job.throwIfCancelled();
    for (std::size_t row = 0; row < ranks.size(); ++row) {
        const bool sortsLast = ranks[row] == missingCode || sealed.contains(row, *query.sortColumn);
        ranks[row] = sortsLast          ? std::numeric_limits<LevelCode>::max()
                     : query.descending ? -ranks[row]
                                        : ranks[row];
    }
    std::ranges::stable_sort(rows, {}, [&](RowIndex row) { return ranks[row]; });
    return rows;
}

} // namespace claimlens
