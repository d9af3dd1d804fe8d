#include "engine/table/distinct.h"

#include <QHash>

#include <algorithm>

namespace claimlens {
namespace {

/// Numbers the values in order of first appearance, given where to keep each row's number.
template <class SlotOf>
DistinctValues inOrderOfAppearance(const Column& column, SlotOf slotOf) {
    DistinctValues distinct{std::vector<LevelCode>(column.size(), missingCode), {}, {}};
    for (RowIndex row = 0; row < distinct.codes.size(); ++row) {
        if (column.isMissing(row))
            continue;
        LevelCode& numberFromOne = slotOf(row);
        if (numberFromOne == 0) {
            distinct.firstRows.push_back(row);
            distinct.counts.push_back(0);
            numberFromOne = static_cast<LevelCode>(distinct.size());
        }
        distinct.codes[row] = numberFromOne - 1;
        ++distinct.counts[numberFromOne - 1];
    }
    return distinct;
}

} // namespace

QStringList DistinctValues::texts(const Column& column) const {
    QStringList all;
    for (const RowIndex row : firstRows)
        all << column.text(row);
    return all;
}

DistinctValues distinctValues(const Column& column) {
    DistinctValues distinct;
    Rows order;
    if (column.isCategory()) {
        std::vector<LevelCode> ofLevel(column.levels().size());
        distinct = inOrderOfAppearance(
            column, [&](RowIndex row) -> LevelCode& { return ofLevel[column.codes()[row]]; });
        const auto name = [&](RowIndex value) -> const QString& {
            return column.levels()[column.codes()[distinct.firstRows[value]]];
        };
        order = allRows(distinct.size());
        std::ranges::stable_sort(
            order, [&](RowIndex a, RowIndex b) { return name(a).compare(name(b), Qt::CaseInsensitive) < 0; });
    } else {
        QHash<double, LevelCode> ofNumber;
        distinct = inOrderOfAppearance(
            column, [&](RowIndex row) -> LevelCode& { return ofNumber[column.numbers()[row]]; });
        const std::vector<double> values = gather(column.numbers(), distinct.firstRows);
        order = allRows(distinct.size());
        std::ranges::sort(order, {}, [&](RowIndex value) { return values[value]; });
    }

    std::vector<LevelCode> placeOf(order.size());
    for (std::size_t place = 0; place < order.size(); ++place)
        placeOf[order[place]] = static_cast<LevelCode>(place);
    for (LevelCode& code : distinct.codes)
        code = code == missingCode ? code : placeOf[code];
    distinct.counts = gather(distinct.counts, order);
    distinct.firstRows = gather(distinct.firstRows, order);
    return distinct;
}

} // namespace claimlens
