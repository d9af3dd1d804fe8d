#include "widgets/charts/chart_spec.h"

#include "engine/core/text.h"

#include <algorithm>

namespace claimlens {
namespace {

QString exportedValue(const Axis& axis, double value) {
    if (std::isnan(value))
        return {};
    if (axis.ticks == Axis::Ticks::Date)
        return formatDate(std::floor(value));
    return axis.categories.isEmpty() ? formatExact(value) : axis.categories.value(qRound(value));
}

} // namespace

QString Series::legendText() const {
    QStringList words{name, part, remark};
    words.removeAll(QString());
    return words.join(", ");
}

bool ChartSpec::shows(const Marker& marker) const {
    const auto owner = std::ranges::find(series, marker.ink, &Series::ink);
    return owner == series.end() || shows(*owner);
}

void ChartSpec::settleEqualCostLine() {
    const auto line = std::ranges::find(guides, equalCostKey, &Guide::key);
    if (line == guides.end())
        return;
    const QPointF along = line->through - line->from;
    // Cost falls towards the top left, at right angles to the line.
    const auto cheapness = [&](const QPointF& at) { return along.x() * at.y() - along.y() * at.x(); };
    std::optional<QPointF> cheapest;
    for (const Marker& marker : markers)
        if (shows(marker) && !std::isnan(cheapness(marker.at)) &&
            (!cheapest || cheapness(marker.at) > cheapness(*cheapest)))
            cheapest = marker.at;
    line->from = cheapest.value_or(line->from);
    line->through = line->from + along;
}

bool ChartSpec::zooms() const {
    return x.categories.isEmpty() && y.categories.isEmpty() && std::ranges::none_of(series, &Series::isSolid);
}

std::vector<Curve> curvesOf(const ChartSpec& spec) {
    std::vector<Curve> curves;
    const auto add = [&](const QString& key, const QString& name) {
        if (!key.isEmpty() && !name.isEmpty() && std::ranges::count(curves, key, &Curve::key) == 0)
            curves.push_back({key, name});
    };
    for (const Series& series : spec.series)
        add(series.keyOrName(), series.name);
    for (const Guide& guide : spec.guides)
        add(guide.key, guide.meaning);
    return curves;
}

Table ChartSpec::points() const {
    QString detailName;
    std::array<QStringList, 8> cells;
    for (const Series& each : series) {
        if (!shows(each))
            continue;
        const std::vector<Range>& intervals = each.xIntervals.empty() ? each.yIntervals : each.xIntervals;
        detailName = each.detailName.isEmpty() ? detailName : each.detailName;
        for (std::size_t point = 0; point < each.x.size(); ++point) {
            cells[0] << each.legendText();
            cells[1] << exportedValue(x, each.x[point]);
            cells[2] << exportedValue(y, each.y[point]);
            cells[3] << (each.details.empty() ? QString() : formatExact(each.details[point]));
            cells[4] << (intervals.empty() ? QString() : formatExact(intervals[point].low));
            cells[5] << (intervals.empty() ? QString() : formatExact(intervals[point].high));
            cells[6] << (each.boxes.empty() ? QString() : formatExact(each.boxes[point].low));
            cells[7] << (each.boxes.empty() ? QString() : formatExact(each.boxes[point].high));
        }
    }
    const QStringList names{"Series",
                            x.label.isEmpty() ? "x" : x.label,
                            y.label.isEmpty() ? "y" : y.label,
                            detailName,
                            "Low",
                            "High",
                            "Lower quartile",
                            "Upper quartile"};
    std::vector<Column> columns;
    for (int index = 0; index < names.size(); ++index)
        if (index < 3 || cells[index].count(QString()) < cells[index].size())
            columns.push_back(Column::ofTexts(names[index], cells[index]));
    return Table(std::move(columns));
}

} // namespace claimlens
