#include "widgets/charts/chart_spec.h"

#include "engine/core/text.h"

namespace claimlens {
namespace {

QString exportedValue(const Axis& axis, double value) {
    if (std::isnan(value))
        return {};
    return axis.categories.isEmpty() ? formatExact(value) : axis.categories.value(qRound(value));
}

} // namespace

Table ChartSpec::points() const {
    QString detailName;
    std::array<QStringList, 6> cells;
    for (const Series& each : series) {
        detailName = each.detailName.isEmpty() ? detailName : each.detailName;
        for (std::size_t point = 0; point < each.x.size(); ++point) {
            cells[0] << each.name;
            cells[1] << exportedValue(x, each.x[point]);
            cells[2] << exportedValue(y, each.y[point]);
            cells[3] << (each.details.empty() ? QString() : formatExact(each.details[point]));
            cells[4] << (each.xIntervals.empty() ? QString() : formatExact(each.xIntervals[point].low));
            cells[5] << (each.xIntervals.empty() ? QString() : formatExact(each.xIntervals[point].high));
        }
    }
    const QStringList names{
        "Series", x.label.isEmpty() ? "x" : x.label, y.label.isEmpty() ? "y" : y.label, detailName, "Low",
        "High"};
    std::vector<Column> columns;
    for (int index = 0; index < names.size(); ++index)
        if (index < 3 || cells[index].count(QString()) < cells[index].size())
            columns.push_back(Column::ofTexts(names[index], cells[index]));
    return Table(std::move(columns));
}

} // namespace claimlens
